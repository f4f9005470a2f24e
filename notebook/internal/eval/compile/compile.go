// Package compile turns a cell into one checked Go file in which nothing is
// special any more: every name is declared once and for all, every variable is
// a package-level one without an initialiser, and the statements are a function.
//
//	n := n + 1          func _cell9() {
//	s.At(n)        =>       n = n + 1
//	                        Echo(true, s__4.At(n))
//	                    }
//
// The stages are [Parse], [Check], adding what its redefinitions affect (draft.go), and lowering
// (lower.go). That edits the source as it was typed, as does plain.go for the real compiler.
package compile

import (
	"errors"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/scope"
)

// A Compiler compiles the cells of one interpreter.
type Compiler struct {
	Fset *token.FileSet
	// Scope is changed only by the caller, once the interpreter has accepted a Unit.
	Scope *scope.Scope

	taken  map[string]bool
	serial int
}

// A Unit is a compiled cell.
type Unit struct {
	Fset     *token.FileSet
	File     *ast.File
	Info     *types.Info
	Entry    string // the function that runs the cell
	Program  bool
	Change   scope.Change
	Replaced []string // the IDs of the functions whose names the cell takes over
	Warnings []string

	steps []step
}

// Defined returns the variables that have a value once the first steps of the cell have finished.
func (u *Unit) Defined(steps int) (names []string) {
	for _, step := range u.steps[:steps] {
		names = append(names, step.defines...)
	}
	return names
}

// New returns a compiler that has seen no cell.
func New() *Compiler {
	return &Compiler{Fset: token.NewFileSet(), Scope: scope.New(), taken: map[string]bool{}}
}

// Compile compiles a cell.
func (c *Compiler) Compile(source ipc.Cell) (*Unit, error) {
	parsed, err := Parse(c.Fset, source.Name, source.Code)
	if err != nil {
		return nil, err
	}
	earlier := c.Scope
	if parsed.Program {
		earlier = scope.New() // a program means the same whatever came before
	}
	d := settle(c.Fset, earlier, parsed)
	if len(d.Errors) == 0 && !source.Redeclared {
		d.refuseUnset()
		d.warnOfStaleValues()
	}
	if len(d.Errors) > 0 {
		return nil, errorOf(d.Errors)
	}
	return c.lower(d, source)
}

// mostErrors is as many as the compiler prints.
const mostErrors = 10

// errorOf lists the problems, a line for each.
func errorOf[E error](problems []E) error {
	var lines []string
	for _, problem := range problems {
		lines = append(lines, problem.Error())
	}
	if len(lines) > mostErrors {
		lines = append(lines[:mostErrors], "too many errors")
	}
	return errors.New(strings.Join(lines, "\n"))
}

// newID returns the interpreter's name for a new version of name. yaegi ignores
// or mishandles a second declaration, so only the first keeps the name as typed.
func (c *Compiler) newID(name string) string {
	special := name == "main" || name == "init" || strings.HasPrefix(name, "_") || strings.Contains(name, "__")
	if c.taken[name] || special || types.Universe.Lookup(name) != nil {
		return c.newName(name + "__")
	}
	c.taken[name] = true
	return name
}

func (c *Compiler) newName(prefix string) string {
	c.serial++
	return fmt.Sprint(prefix, c.serial)
}

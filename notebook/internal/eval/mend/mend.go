// Package mend rewrites type-checked Go into the part of Go that yaegi v0.16.3
// runs as the compiler would.
//
// The rewrite is a list of small passes over each function, in passes.go. Each
// says which fault it avoids. What comes out has only functions and variables: no
// methods, generics, constants or declared types. A type is written as its layout,
// which is the type without names: int for `type Dir int`. Whatever needs more than
// a layout at run time is a call into package native. What cannot be made right is refused.
package mend

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"io"
	"reflect"
	"sync"

	"github.com/traefik/yaegi/interp"
	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/native"
)

// Path is the import path of the run-time support in mended code.
const Path = "snakelab/mend"

const exportPath = Path + "/mend"

// Host is what mended code needs from the worker.
type Host struct {
	// Display gives the name as typed for the name that a type was checked under.
	Display func(name string) string
	// Go stands in for a go statement.
	Go func(func())
	// Select does all the waiting on channels.
	Select native.Selector
	// Stderr takes the output of print and println.
	Stderr io.Writer
	// Forwards reports whether the first statement of a function only passes the call on to a later version of it.
	Forwards func(ast.Stmt) bool
}

// A Mender rewrites the cells of one interpreter, one at a time. It identifies
// a package-level type or function by its name, and remembers generic
// declarations and the helpers that it has declared.
type Mender struct {
	host        Host
	interpreter *interp.Interpreter
	types       *native.Types
	builtins    map[string]native.Func // those that yaegi never gets right
	defers      native.Defers
	links       sync.Map // serial number to func(reflect.Value), until the cell's init calls it

	serial      int
	declared    map[string]string // the name of each helper, by what it does
	templates   map[string]*template
	boxed       map[string]*types.Named // the instances of generic types that may be in an interface, by key
	versions    map[string]string       // the latest name of each function, by its name as typed
	inTemplates map[string]bool         // the names that templates use, which later copies will need

	structs     map[string]reflect.Type // layouts, by the key of the struct
	structNames map[reflect.Type]string
}

// New returns a Mender for the interpreter, and gives that the package at Path.
func New(interpreter *interp.Interpreter, host Host) (*Mender, error) {
	if errTree != nil {
		return nil, errTree
	}
	m := &Mender{
		host: host, interpreter: interpreter, types: native.NewTypes(host.Display),
		declared: map[string]string{}, templates: map[string]*template{}, boxed: map[string]*types.Named{},
		versions: map[string]string{}, inTemplates: map[string]bool{},
		builtins: map[string]native.Func{
			"min": native.Min, "max": native.Max, "clear": native.Clear, "panic": native.Panic,
			"print": native.Print(host.Stderr, "", ""), "println": native.Print(host.Stderr, " ", "\n"),
		},
		structs: map[string]reflect.Type{}, structNames: map[reflect.Type]string{},
	}
	return m, interpreter.Use(interp.Exports{exportPath: {"Link": reflect.ValueOf(m.link), "Go": reflect.ValueOf(host.Go)}})
}

func (m *Mender) link(serial int, x any) {
	if use, ok := m.links.LoadAndDelete(serial); ok {
		use.(func(reflect.Value))(reflect.ValueOf(x))
	}
}

// A Cell is a type-checked file of package main, as package compile leaves it. It has no initialiser of a package-level
// variable, empty loop or else if. A label is on a loop, a switch, a select or an empty block.
type Cell struct {
	Fset *token.FileSet // the same for all cells
	File *ast.File
	Info *types.Info // with the maps of compile.NewInfo
	// Qualifier gives the interpreter the symbols of a package, and returns the
	// name under which it will be imported.
	Qualifier func(*types.Package) string
}

// A problem is a construct that cannot be mended, with its position and what to write instead.
type problem struct{ error }

// Output is a mended cell.
type Output struct {
	// Decls are for go/printer, and need the imports that went through Qualifier.
	// Statements have the position of the statement that they came from.
	Decls []ast.Decl

	replaced []string // the earlier versions of the functions in Decls
	undo     []func()
}

// Forget tells the Mender that the interpreter did not take Decls.
func (o *Output) Forget() {
	for i := len(o.undo) - 1; i >= 0; i-- {
		o.undo[i]()
	}
	o.undo = nil
}

// A unit is the work on one cell.
type unit struct {
	*Mender
	Cell
	out *Output

	queue []function // still to be mended
	setup []ast.Stmt // the calls of Link
	names map[types.Object]string
	typed map[ast.Expr]bool // the type expressions made here

	// Where the current pass is.
	root  function
	sig   *types.Signature // of the innermost function
	at    *astutil.Cursor
	label types.Object // of the current statement, or nil
	pos   token.Pos
}

// A function is a declared function, or a method with its receiver as the first parameter.
type function struct {
	*ast.FuncDecl
	sig  *types.Signature
	from *substitution // nil unless it was made from a template
}

// Mend rewrites a cell. It changes the cell's File and Info, which are of no use afterwards.
// An error leaves the Mender as it was.
func (m *Mender) Mend(cell Cell) (out *Output, err error) {
	u := &unit{Mender: m, Cell: cell, out: &Output{}, names: map[types.Object]string{}, typed: map[ast.Expr]bool{}}
	defer func() {
		m.types.Release()
		if p := recover(); p != nil {
			u.out.Forget()
			if _, ok := p.(problem); !ok {
				p = u.problem("cannot prepare this for the interpreter (%v): try it in simpler steps", p)
			}
			out, err = nil, p.(problem)
		}
	}()
	u.declarations()
	var functions []ast.Decl
	for i := 0; i < len(u.queue); i++ {
		u.root = u.queue[i]
		for _, pass := range passes {
			u.sig, u.pos = u.root.sig, u.root.Name.Pos()
			pass(u)
		}
		functions = append(functions, u.root.FuncDecl)
	}
	if len(u.setup) > 0 {
		u.out.Decls = append(u.out.Decls, &ast.FuncDecl{
			Name: ast.NewIdent("init"), Type: &ast.FuncType{Params: &ast.FieldList{}}, Body: block(u.setup...),
		})
	}
	u.out.Decls = append(u.out.Decls, functions...)
	return u.out, nil
}

func (u *unit) problem(format string, args ...any) problem {
	return problem{fmt.Errorf("%s: %s", u.Fset.Position(u.pos), fmt.Sprintf(format, args...))}
}

// refuse ends Mend with an error at the current node. The message says what to write instead.
func (u *unit) refuse(format string, args ...any) { panic(u.problem(format+native.OrCompile, args...)) }

// remember sets m[key] until the Output is forgotten.
func remember[V any](u *unit, m map[string]V, key string, value V) {
	old, had := m[key]
	m[key] = value
	u.out.undo = append(u.out.undo, func() {
		if m[key] = old; !had {
			delete(m, key)
		}
	})
}

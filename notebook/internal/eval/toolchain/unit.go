// Package toolchain builds a session's code with the user's own Go compiler, and runs it.
//
// A [Unit] is some code and the declarations that it needs, as they now stand. Each keeps the cell
// and line at which it was typed. No statement of a cell runs again: the variables start from a
// snapshot of the values that they have in the worker.
//
// The binary carries the source of snakelab's packages, so a build needs no checkout and no network.
package toolchain

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"regexp"
	"slices"
	"strings"

	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// A Unit is a Go package but for its name, and the values that its variables start from.
type Unit struct {
	source    string   // what follows the package clause
	verbatim  bool     // whether the source has a package clause of its own
	variables []string // in the order of the snapshot
	values    ipc.Snapshot
	typed     []string // the declarations as they were typed, each with its position
}

// A Session is what a unit is assembled from.
type Session struct {
	Scope *scope.Scope
	// Snapshot asks the worker for the values of some variables.
	Snapshot func(variables []string) (*ipc.Snapshot, error)
}

// entry is the function that generated code calls.
const entry = "Entry" + ownSuffix

// Statement returns the unit whose entry runs a statement.
func (s Session) Statement(statement string) (*Unit, error) {
	return s.assemble("func _() { "+statement+"\n}", nil)
}

// Function returns the unit whose entry returns a func(Scenario) int, by its name.
func (s Session) Function(name string) (*Unit, error) {
	return s.assemble(fmt.Sprintf("func _() func(%s.Scenario) int { return %s }", scope.Alias(library.Core), name), &scope.Symbol{Uses: []string{name}})
}

// Program returns the unit whose entry runs a package main. Like a cell, it may leave out imports
// and leave variables unused. If it is not valid as a cell, the compiler gets it as it is.
func Program(name, code string) *Unit {
	a := newAssembler(Session{Scope: scope.New()})
	header := compile.At(token.Position{Filename: name, Line: 1, Column: 1})
	source := header + strings.TrimPrefix(code, "\uFEFF")
	file, err := parser.ParseFile(a.fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		return &Unit{source: source, verbatim: true}
	}
	cell := &compile.Cell{Program: true, Imports: file.Imports}
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); !ok || group.Tok != token.IMPORT {
			cell.Decls = append(cell.Decls, &compile.Decl{Node: decl})
		}
	}
	checked := compile.Check(a.fset, a.Scope, cell)
	if len(checked.Errors) > 0 || checked.Pkg.Scope().Lookup("main") == nil {
		return &Unit{source: source, verbatim: true}
	}
	edits := []edit{{file.FileStart + token.Pos(len(header)), file.Name.End(), ""}}
	for _, spec := range file.Imports {
		edits = append(edits, edit{spec.Pos(), spec.Path.Pos(), "_ "}) // its users get an alias
	}
	for _, decl := range cell.Decls {
		edits = append(edits, a.edits(decl, checked, nil)...)
	}
	a.decls = []string{a.apply(source, file.Package, edits), "var " + entry + " = " + safeName("main")}
	return a.finish()
}

// An assembler gathers one unit.
type assembler struct {
	Session
	unit    Unit
	fset    *token.FileSet
	imports map[string]bool
	decls   []string
	needed  []string        // the names that the declarations mention, some of which are yet to be added
	added   map[string]bool // names, and the sources of constants, which a group shares
	terms   []string        // the source and the uses of each that has been declared
}

func newAssembler(s Session) *assembler {
	return &assembler{Session: s, fset: token.NewFileSet(), imports: map[string]bool{}, added: map[string]bool{}}
}

// assemble goes round until the values are complete, since a function or a type in one may need more variables.
func (s Session) assemble(function string, symbol *scope.Symbol) (*Unit, error) {
	a := newAssembler(s)
	if err := a.declare(entry, function, symbol); err != nil {
		return nil, err
	}
	for taken := 0; ; {
		if err := a.addNeeded(); err != nil {
			return nil, err
		}
		if taken == len(a.unit.variables) {
			return a.finish(), nil
		}
		values, err := s.Snapshot(a.unit.variables)
		if err != nil {
			return nil, err
		}
		a.unit.values, taken = *values, len(a.unit.variables)
		for i := range values.Terms {
			if err := a.addTerm(&values.Terms[i]); err != nil {
				return nil, err
			}
		}
	}
}

func (a *assembler) addNeeded() error {
	for ; len(a.needed) > 0; a.needed = a.needed[1:] {
		symbol := a.Scope.Lookup(a.needed[0])
		if symbol == nil || a.added[symbol.Name] || a.added[symbol.Source] {
			continue
		}
		a.added[symbol.Name] = true
		var err error
		if symbol.Kind == scope.Var {
			err = a.addVariable(symbol)
		} else {
			a.added[symbol.Source] = true
			err = a.declare("_", symbol.Source, symbol)
		}
		if err != nil {
			return err
		}
		if symbol.Kind == scope.Type { // an interface or fmt may call any of its methods
			for _, method := range a.Scope.Select(func(m *scope.Symbol) bool { return strings.HasPrefix(m.Name, symbol.Name+".") }) {
				a.needed = append(a.needed, method.Name)
			}
		}
	}
	return nil
}

func (a *assembler) addVariable(v *scope.Symbol) error {
	if v.Unset != "" {
		return fmt.Errorf("%s has no value: %s", v.Name, v.Unset)
	}
	term := ipc.Term{Variable: v.Name, Uses: map[string]string{}}
	for _, id := range v.Stub.Types() {
		term.Uses[compile.Typed(id)] = id
	}
	a.unit.variables = append(a.unit.variables, v.Name)
	return a.declareCurrent(safeName(v.Name), "var _ "+v.Stub.Spell(compile.Typed), &term)
}

// addTerm declares a variable for a term, unless an earlier snapshot had it too, and makes that its Source.
func (a *assembler) addTerm(term *ipc.Term) error {
	source := "var _ = " + term.Source
	key := fmt.Sprint(source, term.Uses)
	i := slices.Index(a.terms, key)
	if i >= 0 {
		term.Source = fmt.Sprint("_term", i)
		return nil
	}
	term.Source, a.terms = fmt.Sprint("_term", len(a.terms)), append(a.terms, key)
	return a.declareCurrent(term.Source, source, term)
}

// declareCurrent is declare for a value's type or function, which the session does not bring up to date.
func (a *assembler) declareCurrent(name, source string, term *ipc.Term) error {
	uses := slices.Sorted(maps.Keys(term.Uses))
	for _, used := range uses {
		if a.Scope.Lookup(used).Identity() != term.Uses[used] {
			return text.Errorf("%s cannot be carried into compiled code: it was made with an earlier %s\n  Define it again.", term.Variable, used)
		}
	}
	return a.declare(name, source, &scope.Symbol{Uses: uses, Packages: term.Packages})
}

func (a *assembler) finish() *Unit {
	var b strings.Builder
	for _, path := range slices.Sorted(maps.Keys(a.imports)) {
		fmt.Fprintf(&b, "import %s %q\n", scope.Alias(path), strings.Replace(path, library.Runtime, guestPath, 1))
	}
	a.unit.source = b.String() + strings.Join(a.decls, "\n") + "\n"
	return &a.unit
}

var lineDirective = regexp.MustCompile(`(?m)^//line .*$|/\*line :\d+:\d+\*/`)

// Equal reports whether two units have the same code and values, whichever cells they were typed in.
func (u *Unit) Equal(other *Unit) bool {
	return lineDirective.ReplaceAllString(u.source, "") == lineDirective.ReplaceAllString(other.source, "") &&
		bytes.Equal(u.values.Data, other.values.Data)
}

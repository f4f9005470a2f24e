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
	"cmp"
	"fmt"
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
	typed     []string // the functions as they were typed, each with its position
}

// entry is the function that generated code calls.
const entry = "Entry" + compile.OwnSuffix

// Statement returns the unit whose entry runs a statement of plain Go, which uses the given names.
func (job Job) Statement(statement string, uses []string) (*Unit, error) {
	return job.assemble("func "+entry+"() { "+statement+" }", uses)
}

// Function returns the unit whose entry returns a func(Scenario) int, by its name.
func (job Job) Function(name string) (*Unit, error) {
	return job.assemble(fmt.Sprintf("func %s() func(%s.Scenario) int { return %s }", entry, scope.Alias(library.Core), compile.PlainName(name)), []string{name})
}

// Program returns the unit whose entry runs a package main. If that is not valid as a cell, the compiler gets it as it is.
func Program(name, code string) *Unit {
	source := compile.At(token.Position{Filename: name, Line: 1, Column: 1}) + strings.TrimPrefix(code, "\uFEFF")
	if plain := compile.PlainProgram(name, code); plain != "" {
		return &Unit{source: withImports(plain + "\nvar " + entry + " = " + compile.PlainName("main"))}
	}
	return &Unit{source: source, verbatim: true}
}

// An assembler gathers one unit.
type assembler struct {
	Unit
	scope *scope.Scope
	added map[*scope.Symbol]bool
	err   error // the first
}

// assemble goes round until the values are complete, since a function or a type in one may need more variables.
func (job Job) assemble(function string, uses []string) (*Unit, error) {
	a := &assembler{Unit: Unit{source: function}, scope: job.Scope, added: map[*scope.Symbol]bool{nil: true}}
	a.addNames(uses)
	for taken := 0; taken < len(a.variables) && a.err == nil; {
		state, err := job.State(a.variables...)
		if err != nil {
			return nil, err
		}
		a.values, taken = state.Snapshot, len(a.variables)
		for _, term := range a.values.Terms {
			if !slices.Contains(a.typed, term.Typed) {
				a.typed = append(a.typed, term.Typed)
			}
			a.addUses(term.Variable, term)
		}
	}
	var pointers, terms strings.Builder
	for _, variable := range a.variables {
		fmt.Fprintf(&pointers, "&%s, ", compile.PlainName(variable))
	}
	for _, term := range a.values.Terms {
		fmt.Fprintf(&terms, "%s, ", term.Source)
	}
	a.source = withImports(fmt.Sprintf("%s\nvar _variables, _terms = []any{%s}, []any{%s}\n", a.source, &pointers, &terms))
	return &a.Unit, a.err
}

func (a *assembler) addNames(names []string) {
	for _, name := range names {
		a.add(a.scope.Lookup(name))
	}
}

// add declares a symbol and all that it needs. Only a function needs its source, since any other's stub says all.
func (a *assembler) add(symbol *scope.Symbol) {
	if a.added[symbol] {
		return
	}
	a.added[symbol] = true
	switch {
	case symbol.Unset != "":
		a.err = cmp.Or(a.err, fmt.Errorf("%s has no value: %s", symbol.Name, symbol.Unset))
	case symbol.Kind == scope.Var:
		a.variables = append(a.variables, symbol.Name)
	case symbol.Kind == scope.Func:
		a.source, a.typed = a.source+symbol.Plain, append(a.typed, symbol.Source)
		a.addNames(symbol.Uses)
		return
	}
	stub := compile.PlainType(symbol.Stub)
	a.source += fmt.Sprintf("\n%s %s %s", symbol.Kind, compile.PlainName(symbol.Name), stub.Source)
	a.addUses(symbol.Name, stub)
	for _, method := range a.scope.Methods(symbol) { // an interface or fmt may call any of them
		a.add(method)
	}
}

// addUses adds what a type or a stored function uses. The session does not bring those up to date, so it must not have changed.
func (a *assembler) addUses(owner string, term ipc.Term) {
	for _, name := range slices.Sorted(maps.Keys(term.Uses)) {
		if a.scope.Lookup(name).Identity() != term.Uses[name] {
			a.err = cmp.Or(a.err, text.Errorf("%s cannot be carried into compiled code: it was made with an earlier %s\n  Define it again.", owner, name))
		}
		a.add(a.scope.Lookup(name))
	}
}

// withImports puts the imports in front of plain Go.
func withImports(source string) (imports string) {
	for _, path := range compile.PlainImports(source) {
		imports += fmt.Sprintf("import %s %q\n", scope.Alias(path), strings.Replace(path, library.Runtime, guestPath, 1))
	}
	return imports + source
}

var lineDirective = regexp.MustCompile(`(?m)^//line .*$|/\*line :\d+:\d+\*/`)

// Equal reports whether two units have the same code and values, whichever cells they were typed in.
func (u *Unit) Equal(other *Unit) bool {
	return lineDirective.ReplaceAllString(u.source, "") == lineDirective.ReplaceAllString(other.source, "") &&
		bytes.Equal(u.values.Data, other.values.Data)
}

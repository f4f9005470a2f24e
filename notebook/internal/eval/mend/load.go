package mend

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"reflect"
	"strings"
	"unsafe"

	"github.com/traefik/yaegi/interp"
)

// load gives the interpreter the mended declarations. They go through text, since yaegi wants a tree with positions of its own.
func (u *unit) load() {
	mended := &ast.File{Name: ast.NewIdent("main"), Decls: u.globals}
	for _, fn := range u.queue {
		mended.Decls = append(mended.Decls, fn.FuncDecl)
	}
	var source strings.Builder
	must(printer.Fprint(&source, token.NewFileSet(), mended))
	parsed, err := parser.ParseFile(u.interpreter.FileSet(), interp.DefaultSourceName, source.String(), parser.SkipObjectResolution)
	must(err)
	program, err := u.interpreter.CompileAST(parsed)
	must(err)
	adjust(rootOf(program), u.origins(parsed), &routine{Host: &u.host}, nil)
	_, err = u.interpreter.Execute(program)
	must(err)
	for _, link := range u.links {
		link()
	}
}

func must(err error) {
	if err != nil {
		panic(problem{fmt.Errorf("the interpreter cannot run this valid Go; please report it: %w", err)})
	}
}

// eval returns the value of an expression in the interpreter.
func (m *Mender) eval(expression string) reflect.Value {
	value, err := m.interpreter.Eval(expression)
	must(err)
	return value
}

func (m *Mender) yaegi() *private     { return (*private)(unsafe.Pointer(m.interpreter)) }
func (m *Mender) mainScope() *private { return (*packageScopes.of(m.yaegi()))["main"] }

// variable returns a global variable that has been loaded. It is many times quicker than eval.
func (m *Mender) variable(name string) reflect.Value {
	symbol := (*scopeSymbols.of(m.mainScope()))[name]
	return (*frameValues.of(*globalFrame.of(m.yaegi())))[*symbolIndex.of(symbol)]
}

// prune lets go of functions that no later cell can name. They stay in memory as long as other code calls them.
//
// yaegi would keep the tree of every cell for its debugger, which is some 50 KB for a small function.
func (m *Mender) prune(functions []string) {
	for _, root := range *allTrees.of(m.yaegi()) {
		*nodeChildren.of(root) = nil // or each variable would lead to the functions of its cell
	}
	*allTrees.of(m.yaegi()), *scopeChildren.of(m.mainScope()) = nil, nil
	for _, name := range functions {
		if !m.inTemplates[name] {
			delete(*scopeSymbols.of(m.mainScope()), name)
		}
	}
}

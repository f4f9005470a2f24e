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
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"io"
	"reflect"
	"runtime/debug"
	"slices"

	"github.com/traefik/yaegi/interp"
	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/native"
)

// Host is what mended code needs from the worker.
type Host struct {
	// Qualifier gives the interpreter the symbols of a package, and returns the name under which it has been imported.
	Qualifier types.Qualifier
	// Go stands in for a go statement.
	Go func(func())
	// Select does all the waiting on channels.
	Select native.Selector
	// Stderr takes the output of print and println.
	Stderr io.Writer
	// Tick may end the goroutine. It is called in each round of a loop, and at the start of each function but a deferred literal.
	Tick func()
	// Unwound is told of each call that a panic leaves. The place has no file name if the user did not write that code.
	Unwound func(Place)
	// Recovering is told of each call of recover.
	Recovering func()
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

	serial      int
	declared    map[string]string // the name of each helper, by what it does
	templates   map[string]*template
	boxed       map[string]*types.Named // the instances of generic types that may be in an interface, by key
	inTemplates map[string]bool         // the names that templates use, which later copies will need

	structs map[string]string       // the name of the layout of each struct, by its key
	layouts map[string]reflect.Type // by how they are spelt
}

// New returns a Mender for the interpreter.
func New(interpreter *interp.Interpreter, host Host) (*Mender, error) {
	build, _ := debug.ReadBuildInfo()
	if err := checkInternals(cmp.Or(build, &debug.BuildInfo{})); err != nil {
		return nil, err
	}
	return &Mender{
		host: host, interpreter: interpreter, types: native.NewTypes(),
		declared: map[string]string{}, templates: map[string]*template{}, boxed: map[string]*types.Named{},
		inTemplates: map[string]bool{},
		builtins: map[string]native.Func{
			"min": native.Min, "max": native.Max, "clear": native.Clear, "panic": native.Panic,
			"print": native.Print(host.Stderr, "", ""), "println": native.Print(host.Stderr, " ", "\n"),
		},
		structs: map[string]string{}, layouts: map[string]reflect.Type{},
	}, nil
}

// A problem is a construct that cannot be mended, with its position and what to write instead.
type problem struct{ error }

// A unit is the work on one cell.
type unit struct {
	*Mender
	*compile.Unit

	globals []ast.Decl
	queue   []function // mended, or still to be
	links   []func()   // what to do once those are loaded
	undo    []func()   // what to do if they cannot be

	names    map[types.Object]string
	typed    map[ast.Expr]bool // the type expressions made here
	ticking  map[ast.Node]bool // the bodies of the functions that start with a tick
	untraced map[ast.Node]bool // code that only passes a call on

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
	id    string // of its scope.Symbol
	typed string // its name in a trace
	sig   *types.Signature
	from  *substitution // nil unless it was made from a template
}

// Load mends a cell, has the interpreter declare it, and returns its entry. It changes the cell's
// File and Info, which are of no use afterwards. An error leaves the Mender as it was.
func (m *Mender) Load(cell *compile.Unit) (entry func(), err error) {
	u := &unit{
		Mender: m, Unit: cell, names: map[types.Object]string{},
		typed: map[ast.Expr]bool{}, ticking: map[ast.Node]bool{}, untraced: map[ast.Node]bool{},
	}
	defer func() {
		m.types.Release()
		if p := recover(); p != nil {
			for _, undo := range slices.Backward(u.undo) {
				undo()
			}
			if _, ok := p.(problem); !ok {
				p = u.problem("cannot prepare this for the interpreter (%v): try it in simpler steps", p)
			}
			err = p.(problem)
		}
	}()
	u.declarations()
	for i := 0; i < len(u.queue); i++ {
		u.root = u.queue[i]
		for _, pass := range passes {
			u.sig, u.pos = u.root.sig, u.root.Name.Pos()
			pass(u)
		}
	}
	u.load()
	entry = m.eval(cell.Entry).Interface().(func())
	m.prune(append(cell.Replaced, cell.Entry))
	return entry, nil
}

func (u *unit) problem(format string, args ...any) problem {
	return problem{fmt.Errorf("%s: %s", u.Fset.Position(u.pos), fmt.Sprintf(format, args...))}
}

// refuse ends Load with an error at the current node. The message says what to write instead.
func (u *unit) refuse(format string, args ...any) { panic(u.problem(format+native.OrCompile, args...)) }

// remember sets m[key] for good, unless the cell cannot be loaded.
func remember[V any](u *unit, m map[string]V, key string, value V) {
	old, had := m[key]
	m[key] = value
	u.undo = append(u.undo, func() {
		if m[key] = old; !had {
			delete(m, key)
		}
	})
}

package worker

import (
	"fmt"
	"go/ast"
	"go/types"
	"io"
	"slices"

	"github.com/traefik/yaegi/interp"

	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/mend"
	cellos "snakelab/notebook/internal/eval/os"
	"snakelab/notebook/internal/eval/scope"
)

// interpreter is yaegi, with the library's packages loaded as cells come to need them.
type interpreter struct {
	yaegi    *interp.Interpreter
	mender   *mend.Mender
	runtime  *cellRuntime
	used     map[string]bool // the packages whose values yaegi has
	imported map[string]bool // those that it has imported, which it will do only once
}

func newInterpreter(runtime *cellRuntime) (*interpreter, error) {
	in := &interpreter{runtime: runtime, used: map[string]bool{}, imported: map[string]bool{}}
	in.yaegi = interp.New(interp.Options{Stdout: runtime.streams.Stderr(), Stderr: io.Discard})
	var err error
	in.mender, err = mend.New(in.yaegi, mend.Host{
		Qualifier: in.qualifier, Go: runtime.goroutine, Select: runtime.Select, Stderr: runtime.streams.Stderr(),
		Tick: runtime.poll, Unwound: runtime.unwound, Recovering: runtime.trace.reset,
	})
	return in, err
}

// provide gives yaegi a package, and those in its API, where it looks for the wrappers of interfaces.
func (in *interpreter) provide(pkg *types.Package) error {
	if in.used[pkg.Path()] {
		return nil
	}
	in.used[pkg.Path()] = true
	for _, imported := range pkg.Imports() {
		if err := in.provide(imported); err != nil {
			return err
		}
	}
	symbols := library.Values(pkg)
	in.runtime.adaptLibrary(pkg.Path(), symbols)
	// The package's name is hidden, because on seeing "fmt/fmt" yaegi would swap in streams and generics of its own.
	return in.yaegi.Use(interp.Exports{pkg.Path() + "/_": symbols})
}

// qualifier imports a package the first time that mended code needs it. Load turns its panic into an error.
func (in *interpreter) qualifier(pkg *types.Package) string {
	alias := scope.Alias(pkg.Path())
	if in.imported[pkg.Path()] {
		return alias
	}
	if err := in.provide(pkg); err != nil {
		panic(err)
	}
	if _, err := in.yaegi.Eval(fmt.Sprintf("import %s %q", alias, pkg.Path())); err != nil {
		panic("package " + pkg.Path() + " is not available in cells")
	}
	in.imported[pkg.Path()] = true
	return alias
}

// load declares a unit and returns its entry.
func (in *interpreter) load(unit *compile.Unit) (body func(), err error) {
	for n := range ast.Preorder(unit.File) {
		ident, _ := n.(*ast.Ident)
		if obj := unit.Info.Uses[ident]; obj != nil && obj.Pkg() != nil && slices.Contains(cellos.Lacking, obj.Pkg().Name()+"."+obj.Name()) {
			return nil, fmt.Errorf("%s: cells lack %s: compile the code with :go or go run", unit.Fset.Position(n.Pos()), obj.Name())
		}
	}
	return in.mender.Load(unit)
}

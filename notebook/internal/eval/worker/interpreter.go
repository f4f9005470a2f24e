package worker

import (
	"fmt"
	"go/ast"
	"go/types"
	"io"
	"log"
	"reflect"
	"slices"

	"github.com/traefik/yaegi/interp"

	"snakelab/core/lab"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/mend"
	"snakelab/notebook/internal/eval/native"
	cellos "snakelab/notebook/internal/eval/os"
	"snakelab/notebook/internal/eval/os/exec"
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
	if err != nil {
		return nil, err
	}
	return in, in.use(library.Runtime, runtime.symbols())
}

// use hides the package's name, because on seeing "fmt/fmt" yaegi would swap in streams and generics of its own.
func (in *interpreter) use(path string, symbols library.Symbols) error {
	return in.yaegi.Use(interp.Exports{path + "/_": symbols})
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
	if symbols == nil {
		return nil
	}
	in.runtime.adaptLibrary(pkg.Path(), symbols)
	return in.use(pkg.Path(), symbols)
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

// slow are the packages whose functions may compute for long, and change nothing. An interrupt does not wait for them.
var slow = []string{"snakelab/core/lab", "snakelab/core/draw"}

// adaptLibrary fits the values of a library package to life in a cell: nothing in it
// may end the worker, outlast an interrupt, or use the worker's own standard streams.
func (r *cellRuntime) adaptLibrary(path string, symbols library.Symbols) {
	for _, replacements := range []map[string]any{r.streams.Replacements()[path], r.replacements(path)} {
		for name, value := range replacements {
			isVariable := symbols[name].CanAddr()
			if symbols[name] = reflect.ValueOf(value); isVariable {
				symbols[name] = symbols[name].Elem()
			}
		}
	}
	for name, value := range symbols {
		if value.Kind() != reflect.Func || value.CanAddr() {
			continue
		}
		callsBack := slices.ContainsFunc(slices.Collect(value.Type().Ins()), func(t reflect.Type) bool { return t.Kind() == reflect.Func })
		if slices.Contains(slow, path) && !callsBack {
			symbols[name] = r.abandonable(value)
		}
	}
	if path == "text/scanner" {
		r.streams.Relay()
	}
}

func (r *cellRuntime) replacements(path string) map[string]any {
	switch path {
	case "snakelab/core/lab":
		return map[string]any{"Tabulate": func(data any) lab.Sheet { return lab.Tabulate(native.Tabular(data)) }}
	case "snakelab/core/judge":
		return map[string]any{"Check": r.check}
	case "os":
		return map[string]any{"Exit": r.exit}
	case "os/exec":
		return map[string]any{"Cmd": (*exec.Cmd)(nil), "Command": exec.Command, "CommandContext": exec.CommandContext}
	case "time":
		return map[string]any{"Sleep": r.sleep, "AfterFunc": r.afterFunc}
	case "log":
		return map[string]any{
			"Fatal":   func(a ...any) { log.Print(a...); r.exit(1) },
			"Fatalln": func(a ...any) { log.Println(a...); r.exit(1) },
			"Fatalf":  func(format string, a ...any) { log.Printf(format, a...); r.exit(1) },
		}
	}
	return nil
}

// abandonable is for pure functions that can run long without calling back into a tick.
func (r *cellRuntime) abandonable(fn reflect.Value) reflect.Value {
	return reflect.MakeFunc(fn.Type(), func(args []reflect.Value) []reflect.Value {
		var results []reflect.Value
		r.await(func() { results = native.Forward(fn, args) })
		return results
	})
}

// Package library is what cells can import: the types, doc comments and values
// of the standard library and of snakelab's own packages.
//
// Types come from stubs, which are Go source without bodies. Unlike export data,
// source reads the same under every later Go, and needs no toolchain at run time.
package library

//go:generate go run ./extract

import (
	"embed"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/eval/scope"
)

// The import paths that the evaluator itself refers to.
const (
	Core    = "snakelab/core"
	Runtime = "snakelab/cell" // Show, Live, and the calls that lowering inserts
)

//go:embed api/*.txt runtime.txt
var stubs embed.FS

var (
	tables = slices.Concat(snakelabTables, standardTables)

	mu     sync.Mutex
	fset   = token.NewFileSet()
	loaded = map[string]*types.Package{"unsafe": types.Unsafe}
	syntax = map[*types.Package][]*ast.File{} // of our packages, for their comments
)

// Paths returns every path that a cell can import.
func Paths() []string {
	paths := make([]string, len(tables))
	for i, t := range tables {
		paths[i] = t.path
	}
	return paths
}

// PathOf returns the path of the package that name stands for when nothing was imported under it.
func PathOf(name string) (path string, ok bool) {
	i := slices.IndexFunc(tables, func(t table) bool { return t.name == name })
	if i < 0 {
		return "", false
	}
	return tables[i].path, true
}

// IsOurs reports whether pkg is one of snakelab's packages.
func IsOurs(pkg *types.Package) bool {
	return pkg != nil && strings.HasPrefix(pkg.Path(), "snakelab/")
}

// Available reports whether cells can import path. Other packages have stubs too, of the types that these mention.
func Available(path string) bool { return symbolsOf(path) != nil }

func symbolsOf(path string) func() Symbols {
	if i := slices.IndexFunc(tables, func(t table) bool { return t.path == path }); i >= 0 {
		return tables[i].symbols
	}
	return nil
}

// Load returns the types of a package that has a stub. All callers share the result.
func Load(path string) (*types.Package, error) {
	mu.Lock()
	defer mu.Unlock()
	return importer{}.Import(path)
}

// importer loads stubs while mu is held.
type importer struct{}

func (importer) Import(path string) (*types.Package, error) {
	if pkg := loaded[path]; pkg != nil {
		return pkg, nil
	}
	name := catalog.StubFile(path)
	if path == Runtime {
		name = "runtime.txt"
	}
	source, err := stubs.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("package %s is not available in cells", path)
	}
	file, err := parser.ParseFile(fset, name, fillIn(path, string(source)), parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return nil, err
	}
	config := types.Config{Importer: importer{}, IgnoreFuncBodies: true}
	pkg, err := config.Check(path, fset, []*ast.File{file}, nil)
	if err != nil {
		return nil, err
	}
	loaded[path] = pkg
	if IsOurs(pkg) {
		syntax[pkg] = []*ast.File{file}
	}
	return pkg, nil
}

// fillIn gives the constants that depend on the platform, such as os.O_CREATE, their values on this one.
func fillIn(path, stub string) string {
	if !strings.Contains(stub, "${") {
		return stub
	}
	symbols := symbolsOf(path)()
	return os.Expand(stub, func(name string) string {
		if r, ok := symbols[name].Interface().(rune); ok {
			return strconv.QuoteRune(r)
		}
		return fmt.Sprintf("%#v", symbols[name])
	})
}

// Lookup returns what a package offers to cells under name, or nil.
func Lookup(path, name string) types.Object {
	pkg, err := Load(path)
	if err != nil || !token.IsExported(name) {
		return nil
	}
	return pkg.Scope().Lookup(name)
}

// Exports returns all that a package offers to cells.
func Exports(path string) (objects []types.Object) {
	if pkg, err := Load(path); err == nil {
		for _, name := range pkg.Scope().Names() {
			if token.IsExported(name) {
				objects = append(objects, pkg.Scope().Lookup(name))
			}
		}
	}
	return objects
}

// No name of these packages needs a qualifier, and nor do the further names, which are listed with their packages.
var (
	preloadedPackages = []string{Core, Core + "/lab"}
	preloadedNames    = map[string]string{"Check": Core + "/judge", "Live": Runtime, "Show": Runtime, "View": Runtime}
)

// Preloaded returns what name stands for in a cell that has not declared it, or nil.
func Preloaded(name string) types.Object {
	for _, path := range append(slices.Clip(preloadedPackages), preloadedNames[name]) {
		if obj := Lookup(path, name); obj != nil {
			return obj
		}
	}
	return nil
}

// AllPreloaded returns all that needs no qualifier.
func AllPreloaded() (objects []types.Object) {
	for _, path := range preloadedPackages {
		objects = append(objects, Exports(path)...)
	}
	for _, name := range slices.Sorted(maps.Keys(preloadedNames)) {
		objects = append(objects, Preloaded(name))
	}
	return objects
}

// IsWhollyPreloaded reports whether no name of the package needs a qualifier.
func IsWhollyPreloaded(path string) bool {
	return path == Runtime || slices.Contains(preloadedPackages, path)
}

// Doc returns the doc comment of one of our packages or of an object in it, or "". The object is nil for the package's own.
func Doc(pkg *types.Package, obj types.Object) string {
	mu.Lock()
	defer mu.Unlock()
	return catalog.Doc(syntax[pkg], obj)
}

// Symbols holds the values of a package by name, in the form that yaegi reads.
type Symbols = map[string]reflect.Value

type table struct {
	path, name string
	symbols    func() Symbols
}

// Values returns a fresh table of the values of pkg, which is empty if cells cannot import it.
func Values(pkg *types.Package) Symbols {
	if !Available(pkg.Path()) {
		return Symbols{}
	}
	variables() // before a cell can assign to one
	symbols := symbolsOf(pkg.Path())()
	for _, name := range pkg.Scope().Names() {
		if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok && catalog.IsUntyped(c.Type()) {
			symbols[name] = reflect.ValueOf(c.Val())
		}
	}
	return symbols
}

// variables has a name for each value of the library that a copy would not equal, such as io.EOF and unicode.Upper.
var variables = sync.OnceValue(func() map[any]string {
	names := map[any]string{}
	for _, t := range tables {
		for name, value := range t.symbols() {
			if !value.CanAddr() {
				continue
			}
			names[value.Addr().Interface()] = "&" + scope.Alias(t.path) + "." + name
			if kind := value.Kind(); (kind == reflect.Pointer || kind == reflect.Interface) && !value.IsNil() && value.Comparable() {
				names[value.Interface()] = scope.Alias(t.path) + "." + name
			}
		}
	}
	return names
})

// NameOf returns the expression for x, if it is what a variable of the library began with or points to one, and otherwise "".
func NameOf(x any) string {
	if !reflect.ValueOf(x).Comparable() {
		return ""
	}
	return variables()[x]
}

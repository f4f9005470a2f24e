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
	"slices"
	"strconv"
	"strings"
	"sync"

	"snakelab/notebook/internal/eval/library/catalog"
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
	docs   = catalog.Docs{}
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
func Available(path string) bool {
	return slices.ContainsFunc(tables, func(t table) bool { return t.path == path })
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
	name := "api/" + strings.ReplaceAll(path, "/", "-") + ".txt"
	if path == Runtime {
		name = "runtime.txt"
	}
	source, err := stubs.ReadFile(name)
	if err != nil {
		return nil, fmt.Errorf("package %s is not available in cells", path)
	}
	file, err := parser.ParseFile(fset, name, fillIn(string(source)), parser.ParseComments|parser.SkipObjectResolution)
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
		docs.Add(pkg, file)
	}
	return pkg, nil
}

// fillIn gives the constants that depend on the platform, such as os.O_CREATE, their values on this one.
func fillIn(stub string) string {
	if !strings.Contains(stub, "${") {
		return stub
	}
	return os.Expand(stub, func(name string) string {
		if r, ok := platformConstants[name].(rune); ok {
			return strconv.QuoteRune(r)
		}
		return fmt.Sprintf("%#v", platformConstants[name])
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
	return docs.Of(pkg, obj)
}

package library

import (
	"go/types"
	"reflect"
	"sync"

	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/eval/scope"
)

// Symbols holds the values of a package by name, in the form that yaegi reads.
type Symbols = map[string]reflect.Value

type table struct {
	path, name string
	symbols    func() Symbols
}

// Values returns a fresh table of the values of pkg, or nil if cells cannot import it.
func Values(pkg *types.Package) Symbols {
	for _, t := range tables {
		if t.path != pkg.Path() {
			continue
		}
		symbols := t.symbols()
		t.noteVariables(symbols)
		for _, name := range pkg.Scope().Names() {
			if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok && catalog.IsUntyped(c.Type()) {
				symbols[name] = reflect.ValueOf(c.Val())
			}
		}
		return symbols
	}
	return nil
}

// variables has a name for each value of the library that a copy would not equal, such as io.EOF and unicode.Upper.
var (
	variables = map[any]string{}
	noted     = map[string]bool{} // by path
)

// noteVariables looks at a package once, before a cell can have assigned to its variables.
func (t table) noteVariables(symbols Symbols) {
	mu.Lock()
	defer mu.Unlock()
	if noted[t.path] {
		return
	}
	noted[t.path] = true
	for name, value := range symbols {
		if !value.CanAddr() {
			continue
		}
		variables[value.Addr().Interface()] = "&" + scope.Alias(t.path) + "." + name
		if kind := value.Kind(); (kind == reflect.Pointer || kind == reflect.Interface) && !value.IsNil() && value.Comparable() {
			variables[value.Interface()] = scope.Alias(t.path) + "." + name
		}
	}
}

var noteAllVariables = sync.OnceFunc(func() {
	for _, t := range tables {
		t.noteVariables(t.symbols())
	}
})

// NameOf returns the expression for x, if it is what a variable of the library began with or points to one, and otherwise "".
func NameOf(x any) string {
	if noteAllVariables(); !reflect.ValueOf(x).Comparable() {
		return ""
	}
	mu.Lock()
	defer mu.Unlock()
	return variables[x]
}

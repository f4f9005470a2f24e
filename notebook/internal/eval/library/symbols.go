package library

import (
	"go/types"
	"reflect"
	"sync"

	"snakelab/notebook/internal/eval/library/catalog"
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
		for _, name := range pkg.Scope().Names() {
			if c, ok := pkg.Scope().Lookup(name).(*types.Const); ok && catalog.IsUntyped(c.Type()) {
				symbols[name] = reflect.ValueOf(c.Val())
			}
		}
		return symbols
	}
	return nil
}

// Sentinels returns the variable that holds each of the library's errors, such as io.EOF.
var Sentinels = sync.OnceValue(func() map[error]Variable {
	sentinels := map[error]Variable{}
	for _, t := range tables {
		for name, value := range t.symbols() {
			if value.CanAddr() && value.Type() == reflect.TypeFor[error]() && !value.IsNil() && value.Comparable() {
				sentinels[value.Interface().(error)] = Variable{t.path, name}
			}
		}
	}
	return sentinels
})

// A Variable is one that a package exports.
type Variable struct{ Path, Name string }

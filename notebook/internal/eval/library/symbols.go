package library

import (
	"go/types"
	"reflect"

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

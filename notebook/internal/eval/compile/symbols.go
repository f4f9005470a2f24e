package compile

import (
	"go/ast"
	"go/token"
	"go/types"

	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/eval/scope"
)

// stubOf returns what follows the name of a definition in its stub.
func (d *draft) stubOf(def definition) scope.Text {
	switch obj := def.obj.(type) {
	case *types.Const:
		value := scope.Text("= " + catalog.Constant(obj))
		if catalog.IsUntyped(obj.Type()) {
			return value
		}
		return scope.TextOf(obj.Type()) + " " + value
	case *types.Func:
		return scope.TextOf(obj.Type())[len("func"):]
	case *types.TypeName:
		// The right side as written, since an underlying type may have another package's private fields.
		right := scope.TextOf(d.Info.TypeOf(def.decl.Node.(*ast.GenDecl).Specs[0].(*ast.TypeSpec).Type))
		switch t := obj.Type().(type) {
		case *types.Alias:
			return scope.Text(catalog.TypeParams(t.TypeParams(), scope.Mark)) + " = " + right
		case *types.Named:
			return scope.Text(catalog.TypeParams(t.TypeParams(), scope.Mark)) + " " + right
		}
	}
	return scope.TextOf(def.obj.Type())
}

func kindOf(obj types.Object) scope.Kind {
	switch obj.(type) {
	case *types.Const:
		return scope.Const
	case *types.Func:
		return scope.Func
	case *types.TypeName:
		return scope.Type
	}
	return scope.Var
}

// privateType returns a type that text mentions but that only its own package can name, or "".
func privateType(text scope.Text) (found string) {
	text.Replace(func(path, name string) string {
		if path != scope.Main && !token.IsExported(name) {
			found = path + "." + name
		}
		return ""
	})
	return found
}

package compile

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/cell"
	"snakelab/notebook/internal/eval/library/spell"
	"snakelab/notebook/internal/eval/scope"
	"snakelab/notebook/internal/eval/typecheck"
)

// stubOf returns what follows the name of a definition in its stub.
func (d *draft) stubOf(def definition) scope.Text {
	switch obj := def.obj.(type) {
	case *types.Const:
		value := scope.Text("= " + spell.Constant(obj))
		if spell.IsUntyped(obj.Type()) {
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
			return scope.Text(spell.TypeParams(t.TypeParams(), scope.Mark)) + " = " + right
		case *types.Named:
			return scope.Text(spell.TypeParams(t.TypeParams(), scope.Mark)) + " " + right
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

// uses returns the package-level names and the methods that node refers to.
func (d *draft) uses(node ast.Node) []string {
	names := map[string]bool{}
	for n := range ast.Preorder(node) {
		ident, _ := n.(*ast.Ident)
		obj := d.Info.Uses[ident]
		if _, imported := obj.(*types.PkgName); obj == nil || imported || obj.Pkg() != d.Pkg {
			continue
		}
		if _, isFunc := obj.(*types.Func); isFunc || obj.Parent() == d.Pkg.Scope() || obj.Parent() == d.TopLevel || d.EarlierOf(obj) != nil {
			names[typecheck.NameOf(obj)] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// closureUses is uses for the function literals that the cell's top level stores in a variable.
func (d *draft) closureUses(def definition) (names []string) {
	if !strings.Contains(def.obj.Type().Underlying().String(), "func(") {
		return nil
	}
	add := func(value ast.Expr) {
		for n := range ast.Preorder(value) {
			if literal, ok := n.(*ast.FuncLit); ok {
				names = append(names, d.uses(literal)...)
			}
		}
	}
	for _, initializer := range d.Info.InitOrder {
		if slices.Contains(initializer.Lhs, def.obj.(*types.Var)) {
			add(initializer.Rhs)
		}
	}
	for _, stmt := range d.cell.Body {
		for name, value := range cell.Assignments(stmt) {
			if d.Info.ObjectOf(name) == def.obj {
				add(value)
			}
		}
	}
	return names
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

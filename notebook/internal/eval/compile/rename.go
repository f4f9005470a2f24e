package compile

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/scope"
)

// rename gives each package-level name its ID, and qualifies what belongs to a library by its alias.
func (l *lowering) rename() {
	astutil.Apply(l.file, func(c *astutil.Cursor) bool {
		ident, ok := c.Node().(*ast.Ident)
		if !ok {
			return true
		}
		obj := l.Info.Uses[ident]
		if obj == nil {
			obj = l.Info.Defs[ident]
		}
		switch name, isPackage := obj.(*types.PkgName); {
		case obj == nil || obj.Pkg() == nil:
		case isPackage:
			ident.Name = scope.Alias(name.Imported().Path())
		case obj.Pkg() == l.Pkg:
			ident.Name = l.nameOf(obj)
		case obj.Parent() == obj.Pkg().Scope() && c.Name() != "Sel":
			c.Replace(&ast.SelectorExpr{X: newIdent(ident.Pos(), scope.Alias(obj.Pkg().Path())), Sel: ident})
		}
		return false
	}, nil)
}

func (l *lowering) nameOf(obj types.Object) string {
	if earlier := l.earlierOf(obj); earlier != nil {
		return earlier.ID
	}
	variable, _ := obj.(*types.Var)
	switch {
	case obj.Parent() == l.Pkg.Scope(), variable != nil && slices.Contains(l.locals, variable):
		if symbol := l.symbols[obj.Name()]; symbol != nil {
			return symbol.ID
		}
	case variable != nil && variable.Embedded():
		return l.embeddedName(variable)
	}
	return obj.Name()
}

// embeddedName follows the renaming of the type that gives an embedded field its name.
func (l *lowering) embeddedName(field *types.Var) string {
	t := field.Type()
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if named, ok := t.(interface{ Obj() *types.TypeName }); ok && named.Obj().Parent() == l.Pkg.Scope() {
		return l.id(named.Obj().Name())
	}
	return field.Name()
}

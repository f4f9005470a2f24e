package mend

import (
	"go/ast"
	"go/types"
	"strings"

	"snakelab/notebook/internal/eval/native"
)

// nameUniquely gives every local variable and label a name of its own, and
// writes out package names and the signatures of functions.
//
// yaegi keeps labels and variables in one table, lets := in a function's body
// overwrite a parameter, and gives every _ in a block the same slot. Unique
// names also let the other passes move code without a thought for shadowing.
func nameUniquely(u *unit) {
	u.root.Type = u.funcType(u.root.Type, u.root.sig)
	u.walk(func(n ast.Node) {
		switch n := n.(type) {
		case *ast.FuncLit:
			n.Type = u.funcType(n.Type, u.signature(n))
		case *ast.SelectorExpr:
			n.Sel.Name = exported(n.Sel.Name)
		case *ast.Ident:
			switch obj := u.object(n); {
			case obj == nil:
			case obj.Pkg() != nil && !native.IsUsers(obj) && native.IsGlobal(obj):
				u.at.Replace(&ast.SelectorExpr{X: &ast.Ident{NamePos: n.Pos(), Name: u.Qualifier(obj.Pkg())}, Sel: n})
			default:
				n.Name = u.name(obj)
			}
		}
	})
}

func (u *unit) name(obj types.Object) string {
	switch obj.(type) {
	case *types.Var, *types.Label:
		if !native.IsGlobal(obj) {
			if u.names[obj] == "" {
				u.names[obj] = u.fresh(obj.Name())
			}
			return u.names[obj]
		}
	}
	if obj.Pkg() != nil && types.Universe.Lookup(obj.Name()) != nil {
		return obj.Name() + mark // mended code needs the real len and int
	}
	return obj.Name()
}

func (u *unit) funcType(old *ast.FuncType, sig *types.Signature) *ast.FuncType {
	params, results := &ast.FieldList{}, &ast.FieldList{}
	for i := range sig.Params().Len() {
		v := sig.Params().At(i)
		text := u.spell(v.Type())
		if sig.Variadic() && i == sig.Params().Len()-1 {
			text = "..." + strings.TrimPrefix(text, "[]")
		}
		params.List = append(params.List, &ast.Field{Names: []*ast.Ident{ast.NewIdent(u.name(v))}, Type: ast.NewIdent(text)})
	}
	for v := range sig.Results().Variables() {
		results.List = append(results.List, &ast.Field{Type: ast.NewIdent(u.spell(v.Type()))})
	}
	return &ast.FuncType{Func: old.Func, Params: params, Results: results}
}

package mend

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"snakelab/notebook/internal/eval/native"
)

// keyLiterals gives every composite literal its type and every element its key.
//
// yaegi works out the type of an element without a key too early, and panics
// on some as plain as turns[0].Second.
func keyLiterals(u *unit) {
	rewrite(u, func(lit *ast.CompositeLit) ast.Expr {
		t, isPointer := native.Deref(u.typeOf(lit))
		lit.Type = u.typeExpr(t)
		next := 0
		for i, element := range lit.Elts {
			pair, keyed := element.(*ast.KeyValueExpr)
			if !keyed {
				pair = &ast.KeyValueExpr{Value: element}
			}
			switch t := t.Underlying().(type) {
			case *types.Struct:
				if pair.Key = u.fieldKey(t, pair.Key, i); !keyed && t.Field(i).Name() == "_" {
					pair = u.dropBlank(pair)
				}
			case *types.Slice, *types.Array:
				if keyed {
					index, _ := constant.Int64Val(constant.ToInt(u.Info.Types[pair.Key].Value))
					next = int(index)
				}
				pair.Key = u.integer(next)
				next++
			}
			lit.Elts[i] = pair
		}
		lit.Elts = slices.DeleteFunc(lit.Elts, func(e ast.Expr) bool { return e.(*ast.KeyValueExpr) == nil })
		if isPointer { // the & of []*T{{...}}
			return u.address(u.with(t, lit))
		}
		return nil
	})
}

// dropBlank returns nil for the value of a blank field, which is never stored.
func (u *unit) dropBlank(pair *ast.KeyValueExpr) *ast.KeyValueExpr {
	if u.hasEffects(pair.Value) {
		u.refuse("the interpreter cannot make a call for a blank field: name the fields in the literal")
	}
	return nil
}

// fieldKey returns the key for the field that key names, or else for field i.
func (u *unit) fieldKey(s *types.Struct, key ast.Expr, i int) ast.Expr {
	if name, ok := key.(*ast.Ident); ok {
		for i = 0; s.Field(i).Name() != name.Name; {
			i++
		}
	}
	return u.with(s.Field(i).Type(), u.ident(exported(s.Field(i).Name())))
}

// allocateLiterals gives &[]T{...}, &[N]T{...} and &map[K]V{...} a variable of
// their own, and puts the parentheses around a struct literal that it needs in
// the header of an if or a for.
//
// yaegi returns the same pointer each time such a literal is evaluated.
func allocateLiterals(u *unit) {
	if !has[*ast.CompositeLit](u) {
		return
	}
	rewrite(u, func(e ast.Expr) ast.Expr {
		lit := e
		if isUnary(e, token.AND) {
			lit = e.(*ast.UnaryExpr).X
		}
		switch _, ok := lit.(*ast.CompositeLit); {
		case !ok || isUnary(u.at.Parent(), token.AND):
		case is[*types.Struct](u.typeOf(lit)) || native.IsCompiled(u.typeOf(lit)) && lit == e:
			return u.paren(e)
		case lit != e:
			return u.allocate(lit)
		}
		return nil
	})
}

// allocate returns a pointer to a new variable with the value of e.
func (u *unit) allocate(e ast.Expr) ast.Expr {
	t := u.typeOf(e)
	return u.call(u.native("new", funcType([]types.Type{t}, types.NewPointer(t)), native.New), e)
}

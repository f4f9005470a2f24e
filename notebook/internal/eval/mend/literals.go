package mend

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/native"
)

// foldConstants puts in the place of each constant expression the value that
// go/types found, and in the place of each type its layout. It also drops
// parentheses and package qualifiers, so that later passes meet one spelling.
//
// yaegi gives the operands of a constant expression the type of its
// destination: with const N = 7, `var f float64 = N / 2` is 3.5.
func foldConstants(u *unit) {
	astutil.Apply(u.root.Body, func(c *astutil.Cursor) bool {
		if n := c.Node(); n != nil {
			u.moveTo(n)
		}
		switch n := c.Node().(type) {
		case *ast.GenDecl:
			return n.Tok == token.VAR
		case *ast.FuncLit:
			n.Type = &ast.FuncType{Func: n.Pos()}
		case ast.Expr:
			if folded := u.fold(n); folded != nil && c.Name() != "Sel" {
				c.Replace(folded)
				return false
			}
		}
		return true
	}, func(c *astutil.Cursor) bool {
		if paren, ok := c.Node().(*ast.ParenExpr); ok {
			c.Replace(paren.X)
		}
		return true
	})
}

func (u *unit) fold(e ast.Expr) ast.Expr {
	switch tv := u.Info.Types[e]; {
	case tv.Value != nil:
		return u.constant(tv.Type, tv.Value)
	case tv.IsType():
		return u.typeExpr(tv.Type)
	}
	if sel, ok := e.(*ast.SelectorExpr); ok {
		if _, qualified := u.object(sel.X).(*types.PkgName); qualified {
			sel.Sel.NamePos = sel.Pos()
			return sel.Sel
		}
	}
	return nil
}

// typeConstants writes each constant with its type.
//
// yaegi guesses the type of an untyped constant from what is next to it, and
// guesses wrong in shifts and beyond the range of int64.
func typeConstants(u *unit) {
	rewrite(u, func(lit *ast.BasicLit) ast.Expr {
		t, value := u.typeOf(lit), u.Info.Types[lit].Value
		e := u.ident(constantText(t, value))
		shift, _ := u.at.Parent().(*ast.BinaryExpr)
		shifted := shift != nil && shift.X == lit && (shift.Op == token.SHL || shift.Op == token.SHR)
		if named, ok := t.(*types.Named); ok && native.IsCompiled(t) && !named.Obj().Exported() {
			return e
		}
		if name := u.spell(t); name == "bool" || name == "string" || name == "int" && !shifted {
			return e
		}
		return u.conversion(t, e)
	})
}

func constantText(t types.Type, value constant.Value) string {
	switch {
	case hasInfo(t, types.IsInteger):
		return " " + constant.ToInt(value).ExactString() // or x - -1 could be printed as x--1
	case hasInfo(t, types.IsFloat):
		return floatText(value)
	case hasInfo(t, types.IsComplex):
		return floatText(constant.Real(value)) + " + " + floatText(constant.Imag(value)) + "i"
	}
	return value.ExactString()
}

func floatText(value constant.Value) string {
	f, _ := constant.Float64Val(constant.ToFloat(value))
	return strconv.FormatFloat(f, 'e', -1, 64)
}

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
				pair.Key = u.fieldKey(t, pair.Key, i)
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
		lit.Elts = slices.DeleteFunc(lit.Elts, u.setsBlankField)
		if isPointer { // the & of []*T{{...}}
			return u.address(u.with(t, lit))
		}
		return nil
	})
}

// setsBlankField reports whether an element is the value of a field _, which is never stored.
func (u *unit) setsBlankField(element ast.Expr) bool {
	pair := element.(*ast.KeyValueExpr)
	if isBlank(pair.Key) && u.hasEffects(pair.Value) {
		u.refuse("the interpreter cannot make a call for a blank field: name the fields in the literal")
	}
	return isBlank(pair.Key)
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

// encloseLiterals gives &[]T{...}, &[N]T{...} and &map[K]V{...} a variable of their own, and puts any other literal in parentheses.
//
// yaegi returns the same pointer each time such a literal is evaluated. It builds a bare one
// in place of the variable that it is assigned to, and pointers and closures keep the old one.
func encloseLiterals(u *unit) {
	rewrite(u, func(lit *ast.CompositeLit) ast.Expr {
		if isUnary(u.at.Parent(), token.AND) {
			return nil
		}
		return u.paren(lit)
	})
	rewrite(u, func(e *ast.UnaryExpr) ast.Expr {
		switch {
		case !isA[*ast.CompositeLit](e.X):
			return nil
		case is[*types.Struct](u.typeOf(e.X)):
			return u.paren(e)
		}
		return u.allocate(e.X)
	})
}

// allocate returns a pointer to a new variable with the value of e.
func (u *unit) allocate(e ast.Expr) ast.Expr {
	return u.callNative("new", native.New, types.NewPointer(u.typeOf(e)), e)
}

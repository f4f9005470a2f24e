package mend

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"
	"strings"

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
	var text string
	switch {
	case hasInfo(t, types.IsInteger):
		text = constant.ToInt(value).ExactString()
	case hasInfo(t, types.IsFloat):
		return floatText(value)
	case hasInfo(t, types.IsComplex):
		return floatText(constant.Real(value)) + " + " + floatText(constant.Imag(value)) + "i"
	default:
		return value.ExactString()
	}
	if strings.HasPrefix(text, "-") {
		return " " + text // or x - -1 could be printed as x--1
	}
	return text
}

func floatText(value constant.Value) string {
	f, _ := constant.Float64Val(constant.ToFloat(value))
	return strconv.FormatFloat(f, 'e', -1, 64)
}

package mend

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/astutil"
)

// callBeforeReading makes the calls of a statement before it reads variables,
// elements and fields, as in `nodes[i].next = add()` and `cells[n] + grow()`.
//
// yaegi goes from left to right, and so uses the array that the call has
// outgrown. The language allows both, but programs are written against the compiler.
func callBeforeReading(u *unit) {
	expand(u, func(s ast.Stmt) []ast.Stmt {
		switch s := s.(type) {
		case *ast.AssignStmt, *ast.ExprStmt, *ast.IncDecStmt, *ast.ReturnStmt:
			return append(u.hoistCalls(s, s), s)
		case *ast.IfStmt:
			return append(u.hoistCalls(s, s.Cond), s)
		case *ast.RangeStmt:
			return append(u.hoistCalls(s, s.X), s)
		}
		return nil
	})
}

// hoistCalls takes the calls out of the operands of s, and returns the statements that make them.
func (u *unit) hoistCalls(s ast.Stmt, operands ast.Node) (list []ast.Stmt) {
	if !u.hasEffects(operands) {
		return nil
	}
	hoist := func(c *astutil.Cursor) bool {
		e, _ := c.Node().(ast.Expr)
		if (u.isOrdered(e) || u.isCopiedEarly(c, e)) && !isOnlyOperand(c) && !is[*types.Tuple](u.typeOf(e)) {
			c.Replace(u.evaluate(&list, e))
		}
		return true
	}
	astutil.Apply(s, func(c *astutil.Cursor) bool {
		e, ok := c.Node().(ast.Expr)
		if isLogical(e) { // it goes as a whole, since its right side may not run
			hoist(c)
			return false
		}
		return c.Node() == s || ok && !isA[*ast.FuncLit](e)
	}, hoist)
	return list
}

// isOnlyOperand reports whether the current expression is all that its statement evaluates.
func isOnlyOperand(c *astutil.Cursor) bool {
	switch s := c.Parent().(type) {
	case *ast.AssignStmt:
		return len(s.Lhs) == 1 && isA[*ast.Ident](s.Lhs[0])
	case *ast.ReturnStmt:
		return len(s.Results) == 1
	}
	return isA[ast.Stmt](c.Parent())
}

func isLogical(e ast.Expr) bool {
	binary, ok := e.(*ast.BinaryExpr)
	return ok && (binary.Op == token.LAND || binary.Op == token.LOR)
}

// isOrdered reports whether the compiler evaluates e from left to right, as it does calls. It reads other operands last.
func (u *unit) isOrdered(e ast.Expr) bool {
	if call, ok := e.(*ast.CallExpr); ok {
		return !u.isType(call.Fun)
	}
	return isA[*ast.SliceExpr](e) || isA[*ast.TypeAssertExpr](e) || isLogical(e)
}

// isCopiedEarly reports whether the compiler evaluates the argument e from left to right too.
// It does so when it must copy e to a variable in order to put it in an interface.
func (u *unit) isCopiedEarly(c *astutil.Cursor, e ast.Expr) bool {
	call, ok := c.Parent().(*ast.CallExpr)
	if !ok || c.Index() < 0 || u.signature(call.Fun) == nil || !types.IsInterface(u.parameter(call, c.Index())) || u.hasAddress(e) {
		return false
	}
	t := u.typeOf(e)
	return is[*types.Struct](t) || is[*types.Array](t) || hasInfo(t, types.IsBoolean) || types.Identical(t.Underlying(), types.Typ[types.Byte])
}

func (u *unit) hasAddress(e ast.Expr) bool {
	if index, ok := e.(*ast.IndexExpr); ok {
		return !is[*types.Map](u.typeOf(index.X))
	}
	return isA[*ast.Ident](e) || isA[*ast.StarExpr](e) || isA[*ast.SelectorExpr](e)
}

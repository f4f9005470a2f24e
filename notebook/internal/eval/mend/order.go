package mend

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/native"
)

// callBeforeReading makes the calls of a statement before it reads elements
// and fields, as in `nodes[i].next = add()` and `cells[n] + grow()`.
//
// yaegi goes from left to right, and so uses the array that the call has
// outgrown. The language allows both, but programs are written against the compiler.
func callBeforeReading(u *unit) {
	expand(u, func(s ast.Stmt) []ast.Stmt {
		switch s.(type) {
		case *ast.AssignStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.IfStmt:
		default:
			return nil
		}
		if !u.readsBeforeCall(s) {
			return nil
		}
		var list []ast.Stmt
		u.operands(s, func(ast.Expr) {}, func(c *astutil.Cursor, e ast.Expr) {
			if (u.isOrdered(e) || u.isCopiedEarly(c, e)) && !isA[*ast.ExprStmt](c.Parent()) && !is[*types.Tuple](u.typeOf(e)) {
				c.Replace(u.evaluate(&list, e))
			}
		})
		return append(list, s)
	})
}

// operands visits the expressions that s always evaluates.
func (u *unit) operands(s ast.Stmt, enter func(ast.Expr), leave func(*astutil.Cursor, ast.Expr)) {
	astutil.Apply(s, func(c *astutil.Cursor) bool {
		e, ok := c.Node().(ast.Expr)
		if _, isLiteral := e.(*ast.FuncLit); !ok || isLiteral || c.Name() == "Sel" {
			return c.Node() == s
		}
		if enter(e); isLogical(e) {
			leave(c, e)
		}
		return !isLogical(e)
	}, func(c *astutil.Cursor) bool {
		if e, ok := c.Node().(ast.Expr); ok {
			leave(c, e)
		}
		return true
	})
}

func isLogical(e ast.Expr) bool {
	binary, ok := e.(*ast.BinaryExpr)
	return ok && (binary.Op == token.LAND || binary.Op == token.LOR)
}

// isOrdered reports whether the compiler evaluates e from left to right, as it does calls. It reads other operands last.
func (u *unit) isOrdered(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.CallExpr:
		return !u.isType(e.Fun)
	case *ast.SliceExpr:
		return true
	}
	return isLogical(e)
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
	switch e := e.(type) {
	case *ast.Ident, *ast.StarExpr, *ast.SelectorExpr:
		return true
	case *ast.IndexExpr:
		return !is[*types.Map](u.typeOf(e.X))
	}
	return false
}

// readsBeforeCall reports whether yaegi would read an operand of s before a call of the user's that could change it.
func (u *unit) readsBeforeCall(s ast.Stmt) (found bool) {
	var read bool
	var outer []bool
	u.operands(s, func(e ast.Expr) {
		if call, ok := e.(*ast.CallExpr); ok && read {
			found = found || u.signature(call.Fun) != nil && u.compiledFunc(call.Fun) == nil
		}
		outer = append(outer, read)
	}, func(c *astutil.Cursor, e ast.Expr) {
		before := outer[len(outer)-1]
		outer = outer[:len(outer)-1]
		_, isVariable := u.object(e).(*types.Var)
		switch _, isName := e.(*ast.Ident); {
		case u.isOrdered(e):
			read = before
		case isName: // yaegi reads a variable when it is used, unless it has to be boxed
			read = read || isVariable && c.Name() == "Args" && !native.IsPlain(u.typeOf(e))
		case !u.isConstant(e):
			read = true
		}
	})
	return found
}

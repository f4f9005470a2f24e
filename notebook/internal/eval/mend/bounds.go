package mend

import (
	"go/ast"
	"go/types"

	"snakelab/notebook/internal/eval/mend/native"
)

// checkBounds has an index or a slice expression checked before yaegi sees it,
// once the session has used recover and so can read the text of a panic.
// Until then the call is spared, which takes several times as long as the indexing.
//
// yaegi's panic gives neither the index nor the length.
func checkBounds(u *unit) {
	if !u.readsPanics {
		return
	}
	// The check evaluates the operand a second time, from the same nodes.
	checked := map[ast.Expr]bool{}
	inspect(u, func(e ast.Expr) {
		if checked[e] {
			return
		}
		checked[e] = true
		switch e := e.(type) {
		case *ast.IndexExpr:
			if t := u.typeOf(e.X); !is[*types.Map](t) && u.isRepeatable(e.X) && (!is[*types.Array](t) || !u.isConstant(e.Index)) {
				e.Index = u.bounded("index", native.CheckIndex, e.Index, u.length(e.X))
			}
		case *ast.SliceExpr:
			if (e.Low != nil || e.High != nil) && !e.Slice3 && u.isRepeatable(e) {
				u.checkSlice(e)
			}
		}
	})
}

func (u *unit) checkSlice(e *ast.SliceExpr) {
	low, high := e.Low, e.High
	if low == nil {
		low = u.integer(0)
	}
	if high == nil {
		high = u.length(e.X)
	}
	if is[*types.Slice](u.typeOf(e.X)) {
		e.Low = u.bounded("slice", native.CheckSlice("capacity"), low, high, u.measure("cap", e.X))
	} else {
		e.Low = u.bounded("substring", native.CheckSlice("length"), low, high, u.length(e.X))
	}
}

// bounded returns the call of a check that passes on its first operand as an int.
func (u *unit) bounded(name string, check native.Func, operands ...ast.Expr) ast.Expr {
	return u.call(u.native(name, funcType(u.typesOfAll(operands), intType), check), operands...)
}

// isRepeatable reports whether e is made only of names, fields, elements and arithmetic.
func (u *unit) isRepeatable(e ast.Expr) bool {
	return !u.hasEffects(e) && !contains(e, func(e ast.Expr) bool {
		switch e := e.(type) {
		case *ast.CallExpr:
			return !u.isType(e.Fun) && u.builtinName(e.Fun) != "len"
		case *ast.CompositeLit, *ast.FuncLit:
			return true
		}
		return false
	})
}

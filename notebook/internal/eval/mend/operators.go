package mend

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"snakelab/notebook/internal/eval/native"
)

// padLeftOperands writes `true && x` for an operand x on the left of && or ||
// on which yaegi would take the wrong branch.
//
// yaegi reads the left operand again after the right one has run, and takes
// the first step of a literal in it for the condition.
func padLeftOperands(u *unit) {
	each(u, func(e *ast.BinaryExpr) {
		if (e.Op == token.LAND || e.Op == token.LOR) && !u.branchesRightly(e.X, e.Y) {
			e.X = u.test(u.boolean(true), token.LAND, e.X)
		}
	})
}

func (u *unit) branchesRightly(left, right ast.Expr) bool {
	if contains(left, always[*ast.CompositeLit]) || contains(left, always[*ast.ParenExpr]) {
		return false
	}
	switch left := left.(type) {
	case *ast.BinaryExpr, *ast.CallExpr:
		return true
	case *ast.UnaryExpr:
		return left.Op == token.NOT
	case *ast.StarExpr:
		return false
	}
	return !u.hasEffects(right)
}

// checkShifts makes a shift count a uint64, through a check if it could be negative.
//
// yaegi shifts by a negative count without a panic, and computes a count in
// the type of the result.
func checkShifts(u *unit) {
	check := func(op token.Token, count *ast.Expr) {
		if op != token.SHL && op != token.SHR && op != token.SHL_ASSIGN && op != token.SHR_ASSIGN {
			return
		}
		switch t, unsigned := u.typeOf(*count), types.Typ[types.Uint64]; {
		case u.isConstant(*count):
			*count = u.constant(unsigned, constant.ToInt(u.Info.Types[*count].Value))
		case hasInfo(t, types.IsUnsigned):
			*count = u.conversion(unsigned, *count)
		default:
			*count = u.callNative("shiftCount", native.ShiftCount, unsigned, *count)
		}
	}
	inspect(u, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			check(n.Op, &n.Y)
		case *ast.AssignStmt:
			check(n.Tok, &n.Rhs[0])
		}
	})
}

// derefArrays writes (*p)[i] for p[i], and (*p)[i:j] for p[i:j].
//
// yaegi cannot take the address of the one, and gets the type of the other wrong.
func derefArrays(u *unit) {
	deref := func(array *ast.Expr) {
		if is[*types.Pointer](u.typeOf(*array)) {
			*array = u.deref(*array)
		}
	}
	inspect(u, func(e *ast.IndexExpr) { deref(&e.X) })
	inspect(u, func(e *ast.SliceExpr) { deref(&e.X) })
}

// checkPointers tests p before *p is read as a string or goes into a map.
//
// For a nil p, yaegi reads the text "<invalid Value>", and deletes the key.
func checkPointers(u *unit) {
	check := func(e ast.Expr) {
		if load, ok := e.(*ast.StarExpr); ok {
			load.X = u.notNil(load.X)
		}
	}
	inspect(u, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.StarExpr:
			if hasInfo(u.typeOf(n), types.IsString) {
				check(n)
			}
		case *ast.AssignStmt:
			if entry, ok := n.Lhs[0].(*ast.IndexExpr); ok && is[*types.Map](u.typeOf(entry.X)) {
				check(n.Rhs[0])
			}
		case *ast.CompositeLit:
			if is[*types.Map](u.typeOf(n)) {
				for _, element := range n.Elts {
					check(element.(*ast.KeyValueExpr).Value)
				}
			}
		}
	})
}

// notNil returns the value of e, or panics.
func (u *unit) notNil(e ast.Expr) ast.Expr {
	return u.callNative("notNil", native.NotNil, u.typeOf(e), e)
}

// supplyBuiltins calls package native for the builtins that yaegi lacks or gets wrong.
//
// It has no min, max, clear or new(value). Its panic wraps the value, its print
// writes to standard output, its len follows a nil pointer to an array, its make
// cannot make a one-way channel, and its append guesses whether there was a "...".
func supplyBuiltins(u *unit) {
	rewrite(u, func(call *ast.CallExpr) ast.Expr {
		name, t := u.builtinName(call.Fun), u.typeOf(call)
		impl := u.builtins[name]
		switch {
		case name == "new" && !u.isType(call.Args[0]):
			return u.allocate(call.Args[0])
		case name == "make" && is[*types.Chan](t) && t.Underlying().(*types.Chan).Dir() != types.SendRecv:
			call.Args[0] = u.typeExpr(types.NewChan(types.SendRecv, elem(t)))
			return u.conversion(t, u.with(u.typeOf(call.Args[0]), call))
		case (name == "len" || name == "cap") && is[*types.Pointer](u.typeOf(call.Args[0])):
			impl = native.ArrayLength
		case name == "append" && call.Ellipsis.IsValid() && !is[*types.Basic](elem(t)):
			impl = native.AppendSlice
		case impl == nil:
			return nil
		}
		return u.call(u.native(name, funcType(u.typesOfAll(call.Args), u.resultsOf(call)...), impl), call.Args...)
	})
}

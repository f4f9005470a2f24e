package mend

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"snakelab/notebook/internal/eval/native"
)

// padLeftOperands writes `true && x` for the operand x on the left of && or ||, unless it is a plain operation such as a < b.
//
// yaegi reads the left operand again after the right one has run, and takes
// the first step of a literal in it for the condition.
func padLeftOperands(u *unit) {
	each(u, func(e *ast.BinaryExpr) {
		if isLogical(e) && (!isA[*ast.BinaryExpr](e.X) || contains(e.X, always[*ast.CompositeLit]) || contains(e.X, always[*ast.ParenExpr])) {
			e.X = u.test(u.boolean(true), token.LAND, e.X)
		}
	})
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

package mend

import (
	"go/ast"
	"go/types"

	"snakelab/notebook/internal/eval/native"
)

// supplyBuiltins calls package native for the builtins that yaegi lacks or gets wrong.
//
// It has no min, max, clear or new(value). Its panic wraps the value, its print
// writes to standard output, its len follows a nil pointer to an array, its make
// cannot make a one-way channel, and its append guesses whether there was a "...".
func supplyBuiltins(u *unit) {
	rewrite(u, func(call *ast.CallExpr) ast.Expr {
		name := u.builtinName(call.Fun)
		if name == "new" && !u.isType(call.Args[0]) {
			return u.allocate(call.Args[0])
		}
		if name == "make" && is[*types.Chan](u.typeOf(call)) {
			return u.makeChannel(call)
		}
		impl, hasResult := u.builtin(name, call)
		if impl == nil {
			return nil
		}
		var results []types.Type
		if hasResult {
			results = append(results, u.typeOf(call))
		}
		return u.call(u.native(name, funcType(u.typesOfAll(call.Args), results...), impl), call.Args...)
	})
}

func (u *unit) builtin(name string, call *ast.CallExpr) (impl native.Func, hasResult bool) {
	switch name {
	case "min":
		return native.Min, true
	case "max":
		return native.Max, true
	case "len", "cap":
		if t := u.typeOf(call.Args[0]); is[*types.Pointer](t) {
			return native.ArrayLength, true
		}
	case "clear":
		return native.Clear, false
	case "panic":
		return native.Panic, false
	case "print":
		return native.Print(u.host.Stderr, "", ""), false
	case "println":
		return native.Print(u.host.Stderr, " ", "\n"), false
	case "append":
		if call.Ellipsis.IsValid() && !is[*types.Basic](elem(u.typeOf(call))) {
			return native.AppendSlice, true
		}
	}
	return nil, false
}

func (u *unit) makeChannel(call *ast.CallExpr) ast.Expr {
	t := u.typeOf(call)
	if t.Underlying().(*types.Chan).Dir() == types.SendRecv {
		return nil
	}
	call.Args[0] = u.typeExpr(types.NewChan(types.SendRecv, elem(t)))
	return u.conversion(t, u.with(u.typeOf(call.Args[0]), call))
}

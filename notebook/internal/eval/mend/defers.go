package mend

import (
	"go/ast"
	"go/types"
	"slices"
	"sync/atomic"

	"snakelab/notebook/internal/eval/native"
)

// pinDeferredOperands evaluates the function and the arguments of a defer or a
// go statement into variables. A goroutine then starts from a plain func().
//
// yaegi reads those operands only when the call is made.
func pinDeferredOperands(u *unit) {
	expand(u, func(s *ast.DeferStmt) (list []ast.Stmt) {
		u.pinCall(&list, s.Call)
		return append(list, s)
	})
	expand(u, func(s *ast.GoStmt) (list []ast.Stmt) {
		u.pinCall(&list, s.Call)
		s.Call = u.call(u.pin(&list, u.thunk(s.Call)))
		return append(list, s)
	})
}

func (u *unit) pinCall(list *[]ast.Stmt, call *ast.CallExpr) {
	switch fun := call.Fun.(type) {
	case *ast.FuncLit:
	case *ast.SelectorExpr:
		if u.method(fun) == nil {
			call.Fun = u.pin(list, fun)
		} else if !u.isType(fun.X) {
			fun.X = u.pin(list, u.boundReceiver(fun))
		}
	default:
		if _, declared := u.object(fun).(*types.Func); !declared && u.builtinName(fun) == "" {
			call.Fun = u.pin(list, fun)
		}
	}
	if u.takesTuple(call) {
		call.Args = u.spread(list, call.Args[0])
		return
	}
	for i, arg := range call.Args {
		call.Args[i] = u.pin(list, arg)
	}
}

// thunk returns a func() that makes the call.
func (u *unit) thunk(call *ast.CallExpr) ast.Expr {
	if lit, ok := call.Fun.(*ast.FuncLit); ok && types.Identical(u.typeOf(lit), thunk) {
		return lit
	}
	return u.literal(thunk, do(call))
}

// runDeferredCalls hands the body of a function that defers to native.Defers.
//
// yaegi drops the remaining deferred calls when one panics, deadlocks on a
// deferred closure variable, shows a deferred closure the variables of the last
// round of a loop, and lets only a function literal recover.
func runDeferredCalls(u *unit) {
	recovering := map[*ast.FuncLit]bool{} // noted first, since the body of a literal that defers will move
	inspect(u, func(lit *ast.FuncLit) { recovering[lit] = u.callsRecover(lit.Body) })
	u.functions(func(sig *types.Signature, body *ast.BlockStmt) {
		if !contains(body, always[*ast.DeferStmt]) {
			return
		}
		inner := funcType([]types.Type{funcType([]types.Type{thunk, boolType})})
		push := inner.Params().At(0)
		expandOwn(u, body, func(s *ast.DeferStmt) []ast.Stmt {
			return []ast.Stmt{do(u.call(u.use(push), u.thunk(s.Call), u.mayRecover(s.Call.Fun, recovering)))}
		})
		expandOwn(u, body, func(*ast.ReturnStmt) []ast.Stmt { return []ast.Stmt{u.returns()} })

		u.moveTo(body)
		results := slices.Collect(sig.Results().Variables())
		declarations, rest := body.List[:len(results)], body.List[len(results):] // as localizeResults left them
		run := u.call(u.native("deferring", funcType([]types.Type{inner}), u.defers.Run), u.literal(inner, rest...))
		body.List = slices.Concat(declarations, []ast.Stmt{do(run), u.returns(u.uses(results)...)})
	})
}

// mayRecover returns whether fun could itself call recover. Only such a call stops a panic.
func (u *unit) mayRecover(fun ast.Expr, recovering map[*ast.FuncLit]bool) ast.Expr {
	var fn *types.Func
	switch fun := fun.(type) {
	case *ast.FuncLit:
		return u.boolean(recovering[fun])
	case *ast.Ident:
		fn, _ = u.object(fun).(*types.Func)
	case *ast.SelectorExpr:
		if u.declaredReceiver(fun) != nil {
			fn = u.method(fun)
		}
	}
	if fn != nil && native.IsUsers(fn) {
		if flag := u.recovers[u.typedName(fn)]; flag != nil {
			return u.call(u.native("recovers", funcType(nil, boolType), native.Load(flag), u.typedName(fn)))
		}
	}
	return u.boolean(u.builtinName(fun) == "")
}

// noteRecover records whether fn calls recover, for those who defer an earlier version of it too.
func (u *unit) noteRecover(fn *types.Func, recovers bool) {
	name := u.typedName(fn)
	if u.recovers[name] == nil {
		u.recovers[name] = new(atomic.Bool)
	}
	old := u.recovers[name].Swap(recovers)
	u.out.undo = append(u.out.undo, func() { u.recovers[name].Store(old) })
}

// typedName is the same for every version of a function or a method.
func (u *unit) typedName(fn *types.Func) string {
	if fn.Signature().Recv() != nil {
		return methodName(receiverType(fn.Signature()).Obj().Name(), fn.Name())
	}
	return u.host.Display(fn.Name())
}

func (u *unit) callsRecover(body *ast.BlockStmt) bool {
	return contains(body, func(id *ast.Ident) bool { return u.object(id) == builtinRecover })
}

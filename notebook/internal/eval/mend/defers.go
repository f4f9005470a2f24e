package mend

import (
	"go/ast"
	"go/types"
	"reflect"
	"slices"

	"snakelab/notebook/internal/eval/native"
)

// evaluateDeferredOperands evaluates the function and the arguments of a defer or a
// go statement into variables. The host then starts the goroutine from a plain func().
//
// yaegi reads those operands only when the call is made.
func evaluateDeferredOperands(u *unit) {
	expand(u, func(s *ast.DeferStmt) []ast.Stmt {
		if lit, ok := s.Call.Fun.(*ast.FuncLit); ok {
			delete(u.ticking, lit.Body) // so that it can tidy up after an interrupt
		}
		return append(u.evaluateOperands(s.Call), s)
	})
	expand(u, func(s *ast.GoStmt) []ast.Stmt {
		list := u.evaluateOperands(s.Call)
		start := u.supportFunc("Go", "", funcType([]types.Type{thunk}), func() reflect.Value { return reflect.ValueOf(u.host.Go) })
		return append(list, do(u.call(start, u.thunk(s.Call))))
	})
}

// evaluateOperands returns the statements that evaluate the function and the arguments of a call, which is left with variables.
func (u *unit) evaluateOperands(call *ast.CallExpr) []ast.Stmt {
	list := u.hoistCalls(do(call), call)
	switch fun := call.Fun.(type) {
	case *ast.FuncLit:
	case *ast.SelectorExpr:
		if u.method(fun) == nil {
			call.Fun = u.evaluate(&list, fun)
		} else if !u.isType(fun.X) {
			fun.X = u.evaluate(&list, u.boundReceiver(fun))
		}
	default:
		if _, declared := u.object(fun).(*types.Func); !declared && u.builtinName(fun) == "" {
			call.Fun = u.evaluate(&list, fun)
		}
	}
	if u.takesTuple(call) {
		call.Args = u.spread(&list, call.Args[0])
		return list
	}
	for i, arg := range call.Args {
		call.Args[i] = u.evaluate(&list, arg)
	}
	return list
}

// thunk returns a func() that makes the call.
func (u *unit) thunk(call *ast.CallExpr) *ast.FuncLit {
	if lit, ok := call.Fun.(*ast.FuncLit); ok && types.Identical(u.typeOf(lit), thunk) {
		return lit
	}
	return u.literal(thunk, do(call))
}

// runDeferredCalls hands the body of a function that defers to native.Defers.
//
// yaegi drops the remaining deferred calls when one panics, deadlocks on a
// deferred closure variable, and shows a deferred closure the variables of the
// last round of a loop.
func runDeferredCalls(u *unit) {
	u.functions(func(sig *types.Signature, body *ast.BlockStmt) {
		if !contains(body, always[*ast.DeferStmt]) {
			return
		}
		inner := funcType([]types.Type{funcType([]types.Type{thunk})})
		push := inner.Params().At(0)
		expandOwn(u, body, func(s *ast.DeferStmt) []ast.Stmt {
			deferred := u.thunk(s.Call)
			if u.compiledFunc(s.Call.Fun) != nil { // what that calls back must not recover
				prepend(deferred.Body, u.claimIfUnclaimed())
			}
			return []ast.Stmt{do(u.call(u.use(push), deferred))}
		})
		expandOwn(u, body, func(*ast.ReturnStmt) []ast.Stmt { return []ast.Stmt{u.returns()} })

		u.pos = body.Rbrace
		results := slices.Collect(sig.Results().Variables())
		declarations, rest := body.List[:len(results)], body.List[len(results):] // as localizeResults left them
		run := u.call(u.native("deferring", funcType([]types.Type{inner}), u.defers.Run), u.literal(inner, rest...))
		body.List = slices.Concat(declarations, []ast.Stmt{do(run), u.returns(u.uses(results)...)})
	})
}

// claimPanics starts each function as native.Defers asks, and passes what it claims to its calls of recover.
// It comes before the passes that make function literals, so a panic reaches through those to the user's function.
//
// yaegi lets only a deferred function literal recover.
func claimPanics(u *unit) {
	u.functions(func(_ *types.Signature, body *ast.BlockStmt) {
		start, claimed := []ast.Stmt{u.claimIfUnclaimed()}, variable(anyType)
		contains(body, func(call *ast.CallExpr) bool {
			if u.builtinName(call.Fun) == "recover" {
				call.Fun, call.Args = u.native("recover", funcType([]types.Type{anyType}, anyType), u.recoverPanic), []ast.Expr{u.use(claimed)}
				start = []ast.Stmt{u.declare(claimed), u.when(u.unclaimed(), assign(u.use(claimed), u.claim()))}
			}
			return false
		})
		prepend(body, start...)
		u.ticking[body] = true
	})
}

func (m *Mender) recoverPanic(sig reflect.Type, in []reflect.Value) []reflect.Value {
	m.host.Recovering()
	return native.Recover(sig, in)
}

func (u *unit) claimIfUnclaimed() ast.Stmt { return u.when(u.unclaimed(), do(u.claim())) }

func (u *unit) claim() ast.Expr     { return u.callNative("claim", u.defers.Claim, anyType) }
func (u *unit) unclaimed() ast.Expr { return u.global("unclaimed", "", boolType, u.defers.Signal) }

package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/eval/scope"
)

// localizeResults makes named results into local variables. So it does with
// the results of a function that defers, for runDeferredCalls.
//
// yaegi lets a function write its results straight into the caller's
// variables, so a named result starts with the value of the last call.
func localizeResults(u *unit) {
	u.functions(func(sig *types.Signature, body *ast.BlockStmt) {
		results := slices.Collect(sig.Results().Variables())
		if results == nil || results[0].Name() == "" && !contains(body, always[*ast.DeferStmt]) {
			return
		}
		var declarations []ast.Stmt
		for _, v := range results {
			declarations = append(declarations, u.declare(v))
		}
		expandOwn(u, body, func(s *ast.ReturnStmt) []ast.Stmt {
			if s.Results == nil {
				return []ast.Stmt{u.returns(u.uses(results)...)}
			}
			return []ast.Stmt{&ast.AssignStmt{Lhs: u.uses(results), Tok: token.ASSIGN, Rhs: s.Results}, u.returns(u.uses(results)...)}
		})
		prepend(body, declarations...)
	})
}

// forwardToLatest lets a later cell replace a function for all who already hold it: compiled callers,
// closures, and values in interfaces. The versions that share a hook share two variables, and the third opens with
//
//	if version != 2 { return latest(receiver, a, b) }
func forwardToLatest(u *unit) {
	i := slices.IndexFunc(u.Change.Symbols, func(s scope.Symbol) bool { return s.ID == u.root.id && s.Hook != "" })
	if i < 0 {
		return
	}
	symbol, name := u.Change.Symbols[i], u.root.Name.Name
	latest, version := u.global("latest", symbol.Hook, u.sig, nil), u.global("version", symbol.Hook, intType, nil)
	if symbol.Version > 0 {
		u.links = append(u.links, func() {
			u.variable(latest.Name).Set(u.eval(name))
			u.variable(version.Name).SetInt(int64(symbol.Version))
		})
	}
	call := u.call(latest, u.uses(slices.Collect(u.sig.Params().Variables()))...)
	forward := u.when(u.test(version, token.NEQ, u.integer(symbol.Version)), u.tailCall(call))
	if u.sig.Results().Len() == 0 {
		forward.Body.List = append(forward.Body.List, u.returns())
	}
	u.untraced[forward] = true
	prepend(u.root.Body, forward)
}

// spreadReturns gives each result of `return f()` an expression of its own.
//
// yaegi passes the results on with no conversion to the function's result types.
func spreadReturns(u *unit) {
	expand(u, func(s *ast.ReturnStmt) []ast.Stmt {
		if len(s.Results) != 1 || u.sig.Results().Len() == 1 {
			return nil
		}
		var list []ast.Stmt
		s.Results = u.spread(&list, s.Results[0])
		return append(list, s)
	})
}

// spreadArguments does the same for f(g()), in a function literal of its own.
func spreadArguments(u *unit) {
	rewrite(u, func(call *ast.CallExpr) ast.Expr {
		if !u.takesTuple(call) {
			return nil
		}
		list := u.evaluateOperands(call)
		return u.call(u.literal(funcType(nil, u.resultsOf(call)...), append(list, u.tailCall(call))...))
	})
}

func (u *unit) takesTuple(call *ast.CallExpr) bool {
	return len(call.Args) == 1 && is[*types.Tuple](u.typeOf(call.Args[0]))
}

// spread adds to list a call with several results, and returns those.
func (u *unit) spread(list *[]ast.Stmt, call ast.Expr) []ast.Expr {
	define := &ast.AssignStmt{Tok: token.DEFINE, Rhs: []ast.Expr{call}}
	var results []ast.Expr
	for v := range tuple(u.resultsOf(call)).Variables() {
		define.Lhs, results = append(define.Lhs, u.def(v)), append(results, u.use(v))
	}
	*list = append(*list, define)
	return results
}

// packVariadics builds the slice for a variadic call, unless it calls compiled code, and for an append of several elements.
//
// yaegi passes an empty slice for nil, and takes a lone slice argument for the whole list. Its
// append reads each element only when it stores it, so append(s[:0], s[1], s[0]) swaps nothing.
func packVariadics(u *unit) {
	inspect(u, func(call *ast.CallExpr) {
		if sig := u.signature(call.Fun); sig != nil && sig.Variadic() && !call.Ellipsis.IsValid() && u.compiledFunc(call.Fun) == nil {
			last := sig.Params().Len() - 1
			u.pack(call, last, sig.Params().At(last).Type())
		} else if u.builtinName(call.Fun) == "append" && len(call.Args) > 2 {
			u.pack(call, 1, u.typeOf(call))
		}
	})
}

// pack passes the arguments from the given one on as a slice of type t.
func (u *unit) pack(call *ast.CallExpr, from int, t types.Type) {
	packed := u.with(t, &ast.CompositeLit{Elts: slices.Clone(call.Args[from:])})
	if from == len(call.Args) {
		packed = u.zero(t)
	}
	call.Args, call.Ellipsis = append(call.Args[:from], packed), max(u.pos, 1)
}

// wrapFunctionValues converts a declared function to its own type where it is
// used as a value, or called with floating-point numbers.
//
// yaegi holds a declared function as a node of its syntax tree, and in many
// places forgets to make a function value of that. A direct call passes -0 as 0.
func wrapFunctionValues(u *unit) {
	rewrite(u, func(id *ast.Ident) ast.Expr {
		if fn, ok := u.object(id).(*types.Func); ok && u.compiledFunc(id) == nil && (!u.isCallee() || holdsFloat(fn.Signature().Params())) {
			return u.conversion(fn.Type(), id)
		}
		return nil
	})
}

func holdsFloat(t types.Type) bool {
	if is[*types.Tuple](t) || is[*types.Struct](t) || is[*types.Array](t) {
		return slices.ContainsFunc(native.Parts(t), holdsFloat)
	}
	return hasInfo(t, types.IsFloat|types.IsComplex)
}

// separateLoopClosures makes each closure of a loop in a call of its own.
//
// Whenever a closure returns, yaegi resets the slot in which it was made. A
// goroutine can so replace the closure that the next round has just made.
func separateLoopClosures(u *unit) {
	looped := map[*ast.FuncLit]bool{}
	ast.PreorderStack(u.root.Body, nil, func(n ast.Node, stack []ast.Node) bool {
		if lit, ok := n.(*ast.FuncLit); ok {
			looped[lit] = slices.ContainsFunc(stack, isLoop)
		}
		return true
	})
	rewrite(u, func(lit *ast.FuncLit) ast.Expr {
		if !looped[lit] || u.isCallee() {
			return nil
		}
		return u.call(u.literal(funcType(nil, u.typeOf(lit)), u.returns(lit)))
	})
}

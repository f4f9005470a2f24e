package mend

import (
	"go/ast"
	"go/types"
	"slices"

	"snakelab/notebook/internal/eval/native"
)

// spellEmbeddedFields writes out the fields through which a field or a method
// is promoted, since layouts have no methods and embed little.
//
// yaegi finds the wrong one among several at different depths.
func spellEmbeddedFields(u *unit) {
	inspect(u, func(sel *ast.SelectorExpr) {
		if !u.isType(sel.X) {
			u.spellPath(sel)
		}
	})
}

func (u *unit) spellPath(sel *ast.SelectorExpr) {
	_, index := native.Lookup(u.typeOf(sel.X), true, sel.Sel.Name)
	for _, i := range index[:max(len(index)-1, 0)] {
		t, _ := native.Deref(u.typeOf(sel.X))
		if native.IsCompiled(t) {
			return
		}
		sel.X = u.selector(sel.X, t.Underlying().(*types.Struct).Field(i))
	}
}

// method returns the method that sel selects, or nil for a field.
func (u *unit) method(sel *ast.SelectorExpr) *types.Func {
	obj, _ := native.Lookup(u.typeOf(sel.X), true, sel.Sel.Name)
	fn, _ := obj.(*types.Func)
	return fn
}

// receiver returns the operand of a method, with the & or * that is implied.
func (u *unit) receiver(sel *ast.SelectorExpr) ast.Expr {
	t, isPointer := native.Deref(u.typeOf(sel.X))
	switch byValue, _ := native.Lookup(t, false, sel.Sel.Name); {
	case byValue != nil && isPointer:
		return u.deref(sel.X)
	case byValue == nil && !isPointer:
		return u.address(sel.X)
	}
	return sel.X
}

// boundReceiver is receiver for a call that comes later. A nil interface panics now.
func (u *unit) boundReceiver(sel *ast.SelectorExpr) ast.Expr {
	if types.IsInterface(u.typeOf(sel.X)) {
		return u.callNative("notNil", native.NotNil, u.typeOf(sel.X), sel.X)
	}
	return u.receiver(sel)
}

// compiledFunc returns the function or method of the binary that e names, or nil.
func (u *unit) compiledFunc(e ast.Expr) *types.Func {
	if sel, ok := e.(*ast.SelectorExpr); ok {
		if t, _ := native.Deref(u.typeOf(sel.X)); native.IsCompiled(t) {
			return u.method(sel)
		}
	}
	if fn, ok := u.object(e).(*types.Func); ok && fn.Pkg() != nil && !native.IsUsers(fn) {
		return fn
	}
	return nil
}

// bindMethodValues turns x.M as a value, and T.M, into closures that call the method.
//
// yaegi's x.M sees later changes to x, and its T.M panics for a compiled type.
func bindMethodValues(u *unit) {
	rewrite(u, func(sel *ast.SelectorExpr) ast.Expr {
		method := u.method(sel)
		if method == nil || u.isCallee() && !u.isType(sel.X) {
			return nil
		}
		calling := func(sig *types.Signature, recv *types.Var, params []*types.Var) ast.Expr {
			fun := u.selector(u.use(recv), method).(*ast.SelectorExpr)
			u.spellPath(fun)
			lit := u.literal(sig, u.tailCall(u.call(fun, u.uses(params)...)))
			u.untraced[lit] = true
			return lit
		}
		if u.isType(sel.X) {
			sig := freshSignature(method.Signature(), u.typeOf(sel.X))
			params := slices.Collect(sig.Params().Variables())
			return calling(sig, params[0], params[1:])
		}
		recv, sig := u.boundReceiver(sel), freshSignature(method.Signature())
		binder := funcType([]types.Type{u.typeOf(recv)}, sig)
		bound := calling(sig, binder.Params().At(0), slices.Collect(sig.Params().Variables()))
		return u.call(u.literal(binder, u.returns(bound)), recv)
	})
}

// lowerMethodCalls calls a user's method as the function that it has become,
// and a method of a user's interface through the box.
//
// yaegi ignores the redefinition of a method, and spell leaves it no type to
// hang one on.
func lowerMethodCalls(u *unit) {
	inspect(u, func(call *ast.CallExpr) {
		sel, ok := call.Fun.(*ast.SelectorExpr)
		if !ok || u.compiledFunc(sel) != nil || u.method(sel) == nil {
			return
		}
		recv := u.receiver(sel)
		if t, _ := native.Deref(u.typeOf(recv)); !types.IsInterface(t) {
			call.Fun = u.declaredFunc(u.methodFunc(t.(*types.Named), sel.Sel.Name), freshSignature(u.method(sel).Signature(), u.typeOf(recv)))
		} else {
			call.Fun = u.dispatcher(u.method(sel), u.typeOf(recv))
		}
		call.Args = slices.Insert(call.Args, 0, recv)
	})
}

// dispatcher returns a function that finds the method of its first argument at run time, and calls it.
func (u *unit) dispatcher(method *types.Func, recv types.Type) ast.Expr {
	wanted := u.types.Of(method.Signature())
	return u.native(method.Name(), freshSignature(method.Signature(), recv), native.Dispatch(method.Name(), wanted), wanted.Key())
}

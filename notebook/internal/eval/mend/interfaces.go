package mend

import (
	"go/ast"
	"go/token"
	"go/types"

	"snakelab/notebook/internal/eval/native"
)

func (u *unit) target(t types.Type) native.Target {
	target := native.Target{Type: u.types.Of(t)}
	if named, ok := types.Unalias(t).(*types.Named); ok && native.IsCompiled(t) && types.IsInterface(t) && named.Obj().Pkg() != nil {
		if wrapper := u.symbol(named.Obj().Pkg(), "_"+named.Obj().Name()); wrapper.IsValid() {
			target.Wrapper = wrapper.Type().Elem()
		}
	}
	return target
}

// compareInterfaces compares interface values by their boxes, and puts nil on the right.
//
// yaegi finds two equal values of a user's type unequal, and for `nil != x` tests the nil.
func compareInterfaces(u *unit) {
	rewrite(u, func(e *ast.BinaryExpr) ast.Expr {
		if e.Op != token.EQL && e.Op != token.NEQ {
			return nil
		}
		if u.isNil(e.X) {
			e.X, e.Y = e.Y, e.X
		}
		if u.isNil(e.Y) || !types.IsInterface(u.typeOf(e.X)) && !types.IsInterface(u.typeOf(e.Y)) {
			return nil
		}
		equal := u.call(u.native("equal", funcType([]types.Type{anyType, anyType}, boolType), native.Equal), e.X, e.Y)
		if e.Op == token.NEQ {
			return u.with(u.typeOf(e), u.not(equal))
		}
		return u.with(u.typeOf(e), equal)
	})
}

// lowerAssertions asks the box for x.(T).
//
// yaegi compares layouts: it finds an int in any(Dir(1)), and no string in recover().
func lowerAssertions(u *unit) {
	rewrite(u, func(e *ast.TypeAssertExpr) ast.Expr {
		results := []types.Type{u.typeOf(e.Type)}
		if is[*types.Tuple](u.typeOf(e)) {
			results = append(results, boolType)
		}
		from, to := u.types.Of(u.typeOf(e.X)), u.target(results[0])
		sig := funcType([]types.Type{anyType}, results...)
		return u.call(u.native("assert", sig, native.Assert(from, to), from.Key(), to.Key()), e.X)
	})
}

// convertExplicitly writes out the conversion wherever a value goes to a place
// of another type: nil becomes a zero value, and a value that enters an
// interface is boxed. Conversions that change no layout go.
//
// yaegi's interface value shares the variable that it came from, and forgets its type.
func convertExplicitly(u *unit) {
	each(u, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			if len(n.Lhs) == 1 && (n.Tok == token.ASSIGN || n.Tok == token.DEFINE) {
				n.Rhs[0] = u.convert(n.Rhs[0], u.typeOf(n.Lhs[0]))
			}
		case *ast.ReturnStmt:
			for i, e := range n.Results {
				n.Results[i] = u.convert(e, u.sig.Results().At(i).Type())
			}
		case *ast.IndexExpr:
			if m, ok := u.typeOf(n.X).Underlying().(*types.Map); ok {
				n.Index = u.convert(n.Index, m.Key())
			}
		case *ast.BinaryExpr:
			if (n.Op == token.EQL || n.Op == token.NEQ) && !u.isNil(n.Y) {
				u.convertOperands(n)
			}
		case *ast.CompositeLit:
			u.convertElements(n)
		case *ast.CallExpr:
			u.convertCall(n)
		}
	})
}

func (u *unit) convertOperands(e *ast.BinaryExpr) {
	if c, ok := u.typeOf(e.X).Underlying().(*types.Chan); ok && c.Dir() == types.SendRecv {
		e.X = u.convert(e.X, u.typeOf(e.Y))
	} else {
		e.Y = u.convert(e.Y, u.typeOf(e.X))
	}
}

func (u *unit) convertElements(lit *ast.CompositeLit) {
	for _, element := range lit.Elts {
		pair := element.(*ast.KeyValueExpr)
		switch t := u.typeOf(lit).Underlying().(type) {
		case *types.Struct:
			pair.Value = u.convert(pair.Value, u.typeOf(pair.Key))
		case *types.Map:
			pair.Key, pair.Value = u.convert(pair.Key, t.Key()), u.convert(pair.Value, t.Elem())
		default:
			pair.Value = u.convert(pair.Value, elem(t))
		}
	}
}

func (u *unit) convertCall(call *ast.CallExpr) {
	if u.isType(call.Fun) {
		converted := u.convert(call.Args[0], u.typeOf(call))
		if _, ok := converted.(*ast.FuncLit); ok {
			u.at.Replace(u.conversion(u.typeOf(call), converted)) // its own type holds its parameters, and must stay
			return
		}
		tv := u.Info.Types[converted]
		tv.Type = u.typeOf(call)
		u.Info.Types[converted] = tv
		u.at.Replace(converted)
		return
	}
	for i, arg := range call.Args {
		to := u.parameter(call, i)
		// A plain value is safe as an argument of type any, and that saves a call.
		if to != nil && (u.isNil(arg) || u.builtinName(call.Fun) != "" || !isAny(to) || !isBare(u.typeOf(arg))) {
			call.Args[i] = u.convert(arg, to)
		}
	}
}

func isAny(t types.Type) bool { return types.Identical(t, anyType) }

// isBare reports whether a t is the same inside an interface as outside.
func isBare(t types.Type) bool { return native.IsPlain(t) && !types.IsInterface(t) }

// parameter returns the type that argument i of a call goes to, or nil if it stays as it is.
func (u *unit) parameter(call *ast.CallExpr, i int) types.Type {
	switch u.builtinName(call.Fun) {
	case "append":
		if t := u.typeOf(call); i > 0 && !call.Ellipsis.IsValid() {
			return elem(t)
		} else if !hasInfo(u.typeOf(call.Args[i]), types.IsString) {
			return t
		}
	case "delete":
		if i == 1 {
			return u.typeOf(call.Args[0]).Underlying().(*types.Map).Key()
		}
	case "panic":
		return anyType
	}
	sig := u.signature(call.Fun)
	if sig == nil {
		return nil
	}
	if last := sig.Params().Len() - 1; sig.Variadic() && i >= last && !call.Ellipsis.IsValid() {
		return elem(sig.Params().At(last).Type())
	}
	return sig.Params().At(i).Type()
}

// convert returns e with the layout of type to.
func (u *unit) convert(e ast.Expr, to types.Type) ast.Expr {
	from := u.typeOf(e)
	switch {
	case u.isNil(e):
		return u.zero(to)
	case types.Identical(from, to):
		return e
	case types.IsInterface(to):
		return u.box(e, from, to)
	case u.isConstant(e) && hasInfo(to, types.IsComplex): // T(1) in a generic function
		return u.constant(to, u.Info.Types[e].Value)
	case u.spell(from) == u.spell(to):
		return e
	}
	return u.conversion(to, e)
}

func (u *unit) box(e ast.Expr, from, to types.Type) ast.Expr {
	if types.IsInterface(from) && !native.IsCompiled(from) && !native.IsCompiled(to) {
		return e
	}
	if !native.IsCompiled(to) {
		to = anyType
	}
	u.noteBoxed(from)
	source, target := u.types.Of(from), u.target(to)
	return u.call(u.native("box", funcType([]types.Type{anyType}, to), native.Convert(source, target), source.Key()), e)
}

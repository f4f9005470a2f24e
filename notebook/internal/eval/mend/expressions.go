package mend

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"

	"snakelab/notebook/internal/eval/mend/native"
)

// keyLiterals gives every composite literal its type and every element its key.
//
// yaegi works out the type of an element without a key too early, and panics
// on some as plain as turns[0].Second.
func keyLiterals(u *unit) {
	rewrite(u, func(lit *ast.CompositeLit) ast.Expr {
		t, isPointer := native.Deref(u.typeOf(lit))
		lit.Type = u.typeExpr(t)
		next := 0
		for i, element := range lit.Elts {
			pair, keyed := element.(*ast.KeyValueExpr)
			if !keyed {
				pair = &ast.KeyValueExpr{Value: element}
			}
			switch t := t.Underlying().(type) {
			case *types.Struct:
				pair.Key = u.fieldKey(t, pair.Key, i)
			case *types.Slice, *types.Array:
				if keyed {
					index, _ := constant.Int64Val(constant.ToInt(u.Info.Types[pair.Key].Value))
					next = int(index)
				}
				pair.Key = u.integer(next)
				next++
			}
			lit.Elts[i] = pair
		}
		if isPointer { // the & of []*T{{...}}
			return u.address(u.with(t, lit))
		}
		return nil
	})
}

// fieldKey returns the key for the field that key names, or else for field i.
func (u *unit) fieldKey(s *types.Struct, key ast.Expr, i int) ast.Expr {
	if name, ok := key.(*ast.Ident); ok {
		for i = 0; s.Field(i).Name() != name.Name; {
			i++
		}
	}
	return u.with(s.Field(i).Type(), u.ident(fieldName(s, i)))
}

// allocateLiterals gives &[]T{...}, &[N]T{...} and &map[K]V{...} a variable of
// their own, and puts the parentheses around a struct literal that it needs in
// the header of an if or a for.
//
// yaegi returns the same pointer each time such a literal is evaluated.
func allocateLiterals(u *unit) {
	rewrite(u, func(e ast.Expr) ast.Expr {
		lit := e
		if isUnary(e, token.AND) {
			lit = e.(*ast.UnaryExpr).X
		}
		switch _, ok := lit.(*ast.CompositeLit); {
		case !ok || isUnary(u.at.Parent(), token.AND):
		case is[*types.Struct](u.typeOf(lit)) || native.IsCompiled(u.typeOf(lit)) && lit == e:
			return u.paren(e)
		case lit != e:
			return u.allocate(lit)
		}
		return nil
	})
}

// allocate returns a pointer to a new variable with the value of e.
func (u *unit) allocate(e ast.Expr) ast.Expr {
	t := u.typeOf(e)
	return u.call(u.native("new", funcType([]types.Type{t}, types.NewPointer(t)), native.New), e)
}

// shieldConditions writes `true && x` for an operand x on the left of && or ||
// that yaegi would not branch on soundly.
//
// yaegi reads the left operand again after the right one has run, and takes
// the first step of a literal in it for the condition.
func shieldConditions(u *unit) {
	each(u, func(e *ast.BinaryExpr) {
		if (e.Op == token.LAND || e.Op == token.LOR) && !u.branchesSoundly(e.X, e.Y) {
			e.X = u.test(u.boolean(true), token.LAND, e.X)
		}
	})
}

func (u *unit) branchesSoundly(left, right ast.Expr) bool {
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

// checkShifts passes a shift count that is not constant through a check.
//
// yaegi shifts by a negative count without a panic, and computes a count in
// the type of the result.
func checkShifts(u *unit) {
	check := func(op token.Token, count *ast.Expr) {
		if op != token.SHL && op != token.SHR && op != token.SHL_ASSIGN && op != token.SHR_ASSIGN || u.isConstant(*count) {
			return
		}
		if t := u.typeOf(*count); hasInfo(t, types.IsUnsigned) {
			*count = u.conversion(types.Typ[types.Uint64], *count)
		} else {
			*count = u.call(u.native("shiftCount", funcType([]types.Type{t}, types.Typ[types.Uint64]), native.ShiftCount), *count)
		}
	}
	each(u, func(n ast.Node) {
		switch n := n.(type) {
		case *ast.BinaryExpr:
			check(n.Op, &n.Y)
		case *ast.AssignStmt:
			check(n.Tok, &n.Rhs[0])
		}
	})
}

// derefArrays writes (*p)[i] for p[i], of which yaegi cannot take the address.
func derefArrays(u *unit) {
	each(u, func(e *ast.IndexExpr) {
		if is[*types.Pointer](u.typeOf(e.X)) {
			e.X = u.deref(e.X)
		}
	})
}

// supplyBuiltins calls package native for the builtins that yaegi lacks or gets wrong.
//
// It has no min, max, clear or new(value). Its panic wraps the value, its print
// writes to standard output, and its append guesses from the types whether
// there was a "...".
func supplyBuiltins(u *unit) {
	rewrite(u, func(call *ast.CallExpr) ast.Expr {
		name := u.builtinName(call.Fun)
		if name == "new" && !u.isType(call.Args[0]) {
			return u.allocate(call.Args[0])
		}
		impl, hasResult := u.builtin(name, call)
		if impl == nil {
			return nil
		}
		var params, results []types.Type
		for _, arg := range call.Args {
			params = append(params, u.typeOf(arg))
		}
		if hasResult {
			results = append(results, u.typeOf(call))
		}
		return u.call(u.native(name, funcType(params, results...), impl), call.Args...)
	})
}

func (u *unit) builtin(name string, call *ast.CallExpr) (impl native.Func, hasResult bool) {
	switch name {
	case "min":
		return native.Min, true
	case "max":
		return native.Max, true
	case "clear":
		return native.Clear, false
	case "panic":
		return native.Panic, false
	case "recover":
		return u.defers.Recover, true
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

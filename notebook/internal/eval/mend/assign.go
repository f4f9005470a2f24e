package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// splitAssignments makes an assignment of several values into single ones,
// through variables. What is left has several only where they are all new.
//
// yaegi stores each value as soon as it has it, so `a, b = b, f(a)` sees the
// new a. It drops a result that is meant for a map, and `v, ok := m[k]` leaves
// v as the last round had it.
func splitAssignments(u *unit) {
	expand(u, func(s *ast.AssignStmt) []ast.Stmt {
		if len(s.Lhs) == 1 && !isBlank(s.Lhs[0]) || u.definesFromCall(s) {
			return nil
		}
		a := assignment{unit: u}
		for _, to := range s.Lhs {
			a.evaluatePlace(to)
		}
		values := a.values(s)
		list := slices.Concat([]ast.Stmt{}, a.calls, a.reads)
		for i, to := range s.Lhs {
			if id, ok := to.(*ast.Ident); ok && !isBlank(to) && u.Info.Defs[id] != nil {
				list = append(list, u.define(u.Info.Defs[id], values[i]))
			} else if !isBlank(to) {
				list = append(list, assign(to, values[i]))
			}
		}
		return append([]ast.Stmt{}, list...)
	})
}

// definesFromCall reports whether s gives the results of a call to new variables of their types.
func (u *unit) definesFromCall(s *ast.AssignStmt) bool {
	results, ok := u.typeOf(s.Rhs[0]).(*types.Tuple)
	if _, isCall := s.Rhs[0].(*ast.CallExpr); !ok || !isCall {
		return false
	}
	for i, to := range s.Lhs {
		id, _ := to.(*ast.Ident)
		if v := u.Info.Defs[id]; v == nil || !types.Identical(v.Type(), results.At(i).Type()) {
			return false
		}
	}
	return true
}

// An assignment gathers the operands. Like the compiler, it makes the calls
// before it reads the variables.
type assignment struct {
	*unit
	calls, reads []ast.Stmt
}

func (a *assignment) operand(e ast.Expr) ast.Expr {
	if contains(e, a.isOrdered) {
		return a.evaluate(&a.calls, e)
	}
	return a.evaluate(&a.reads, e)
}

// evaluatePlace evaluates the operands that say where a value goes.
func (a *assignment) evaluatePlace(e ast.Expr) {
	var base *ast.Expr
	switch e := e.(type) {
	case *ast.StarExpr:
		base = &e.X
	case *ast.SelectorExpr:
		base = &e.X
	case *ast.IndexExpr:
		base = &e.X
		defer func() { e.Index = a.operand(e.Index) }()
	default:
		return
	}
	if t := a.typeOf(*base); is[*types.Struct](t) || is[*types.Array](t) {
		a.evaluatePlace(*base)
	} else {
		*base = a.operand(*base)
	}
}

func (a *assignment) values(s *ast.AssignStmt) []ast.Expr {
	if len(s.Rhs) == len(s.Lhs) {
		for i, e := range s.Rhs {
			s.Rhs[i] = a.operand(e)
		}
		return s.Rhs
	}
	e := s.Rhs[0]
	if isA[*ast.CallExpr](e) || isA[*ast.TypeAssertExpr](e) {
		return a.spread(&a.calls, e)
	}
	vars := []*types.Var{a.zeroed(&a.calls, a.resultsOf(e)[0]), a.zeroed(&a.calls, boolType)}
	a.calls = append(a.calls, &ast.AssignStmt{Lhs: a.uses(vars), Tok: token.ASSIGN, Rhs: s.Rhs})
	return a.uses(vars)
}

// parenthesizeValues puts parentheses around a value that yaegi would build
// straight in its destination.
//
// For a literal or a function from compiled code, yaegi then
// replaces the variable, and pointers and closures keep the old one. In a
// return it writes the value of any builtin over the first result.
func parenthesizeValues(u *unit) {
	inspect(u, func(s ast.Stmt) {
		switch s := s.(type) {
		case *ast.AssignStmt:
			if len(s.Lhs) == 1 {
				s.Rhs[0] = u.parenthesize(s.Rhs[0], is[*types.Signature](u.typeOf(s.Rhs[0])))
			}
		case *ast.ReturnStmt:
			for i, e := range s.Results {
				s.Results[i] = u.parenthesize(e, len(s.Results) > 1)
			}
		}
	})
}

func (u *unit) parenthesize(e ast.Expr, callsToo bool) ast.Expr {
	if isA[*ast.CompositeLit](e) || callsToo && isA[*ast.CallExpr](e) {
		return u.paren(e)
	}
	return e
}

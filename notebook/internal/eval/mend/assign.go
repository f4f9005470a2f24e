package mend

import (
	"go/ast"
	"go/token"
	"go/types"
)

// splitAssignments makes an assignment of several values into single ones,
// through variables. What is left has several only where they are all new.
//
// yaegi stores each value as soon as it has it, so `a, b = b, f(a)` sees the
// new a. It drops a result that is meant for a map, and `v, ok := m[k]` leaves
// v as the last round had it.
func splitAssignments(u *unit) {
	expand(u, func(s *ast.AssignStmt) []ast.Stmt {
		if len(s.Lhs) == 1 && !isBlank(s.Lhs[0]) {
			return nil
		}
		list := []ast.Stmt{}
		values := u.evaluateValues(&list, s)
		for _, to := range s.Lhs {
			u.evaluatePlace(&list, to)
		}
		for i, to := range s.Lhs {
			if id, ok := to.(*ast.Ident); ok && !isBlank(to) && u.Info.Defs[id] != nil {
				list = append(list, u.define(u.Info.Defs[id], values[i]))
			} else if !isBlank(to) {
				list = append(list, assign(to, values[i]))
			}
		}
		return list
	})
}

// evaluatePlace evaluates the operands that say where a value goes.
func (u *unit) evaluatePlace(list *[]ast.Stmt, e ast.Expr) {
	var base *ast.Expr
	switch e := e.(type) {
	case *ast.StarExpr:
		base = &e.X
	case *ast.SelectorExpr:
		base = &e.X
	case *ast.IndexExpr:
		base, e.Index = &e.X, u.evaluate(list, e.Index)
	default:
		return
	}
	if t := u.typeOf(*base); is[*types.Struct](t) || is[*types.Array](t) {
		u.evaluatePlace(list, *base)
	} else {
		*base = u.evaluate(list, *base)
	}
}

func (u *unit) evaluateValues(list *[]ast.Stmt, s *ast.AssignStmt) (values []ast.Expr) {
	switch e := s.Rhs[0]; {
	case len(s.Rhs) == len(s.Lhs):
		for _, e := range s.Rhs {
			values = append(values, u.evaluate(list, e))
		}
		return values
	case isA[*ast.IndexExpr](e):
		vars := []*types.Var{u.zeroed(list, u.resultsOf(e)[0]), u.zeroed(list, boolType)}
		*list = append(*list, &ast.AssignStmt{Lhs: u.uses(vars), Tok: token.ASSIGN, Rhs: s.Rhs})
		return u.uses(vars)
	default:
		return u.spread(list, e)
	}
}

// parenthesizeCalls puts parentheses around a call whose result yaegi would put straight in its destination.
//
// For a function from compiled code, yaegi then replaces the variable, and pointers and
// closures keep the old one. In a return it writes the value of any builtin over the first result.
func parenthesizeCalls(u *unit) {
	rewrite(u, func(call *ast.CallExpr) ast.Expr {
		s, returned := u.at.Parent().(*ast.ReturnStmt)
		if returned && len(s.Results) > 1 || isA[*ast.AssignStmt](u.at.Parent()) && is[*types.Signature](u.typeOf(call)) {
			return u.paren(call)
		}
		return nil
	})
}

package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"

	"snakelab/notebook/internal/eval/native"
)

// lowerSelects turns a select into a call and a switch on its result.
//
// In yaegi a break in a select leaves the loop around it, and goroutines that
// run the same select overwrite each other's channels.
func lowerSelects(u *unit) {
	expand(u, func(s *ast.SelectStmt) []ast.Stmt {
		var (
			list []ast.Stmt
			dirs []reflect.SelectDir
			args []ast.Expr
		)
		for i, clause := range s.Body.List {
			clause := clause.(*ast.CommClause)
			dir, operands := u.communication(&list, clause)
			dirs, args = append(dirs, dir), append(args, operands...)
			s.Body.List[i] = &ast.CaseClause{Case: clause.Case, List: []ast.Expr{u.integer(i)}, Body: clause.Body}
		}
		choose := u.native("select", funcType(u.typesOfAll(args), intType), u.host.Select.Statement(dirs...), dirs)
		return append(list, &ast.SwitchStmt{Switch: s.Select, Tag: u.call(choose, args...), Body: s.Body})
	})
}

// communication returns what native.Selector needs of one clause.
func (u *unit) communication(list *[]ast.Stmt, clause *ast.CommClause) (reflect.SelectDir, []ast.Expr) {
	var receive ast.Expr
	switch comm := clause.Comm.(type) {
	case nil:
		return reflect.SelectDefault, nil
	case *ast.SendStmt:
		channel, value := u.evaluate(list, comm.Chan), variable(elem(u.typeOf(comm.Chan)))
		*list = append(*list, u.define(value, comm.Value))
		return reflect.SelectSend, []ast.Expr{channel, u.use(value)}
	case *ast.ExprStmt:
		receive = comm.X
	case *ast.AssignStmt:
		receive = comm.Rhs[0]
	}
	channel := u.evaluate(list, receive.(*ast.UnaryExpr).X)
	value, ok := u.zeroed(list, elem(u.typeOf(channel))), u.zeroed(list, boolType)
	if comm, stores := clause.Comm.(*ast.AssignStmt); stores {
		comm.Rhs = []ast.Expr{u.use(value), u.use(ok)}[:len(comm.Lhs)]
		clause.Body = slices.Insert(clause.Body, 0, clause.Comm)
	}
	return reflect.SelectRecv, []ast.Expr{channel, u.address(u.use(value)), u.address(u.use(ok))}
}

// lowerChannels has the host do each send and receive outside a select too.
//
// An interrupt could not end yaegi's own.
func lowerChannels(u *unit) {
	rewrite(u, func(e *ast.UnaryExpr) ast.Expr {
		if e.Op != token.ARROW {
			return nil
		}
		return u.receive(e.X, u.resultsOf(e)...)
	})
	each(u, func(s *ast.SendStmt) {
		sig := funcType([]types.Type{u.typeOf(s.Chan), elem(u.typeOf(s.Chan))}, intType)
		u.at.Replace(do(u.call(u.native("send", sig, u.host.Select.Statement(reflect.SelectSend)), s.Chan, s.Value)))
	})
}

func (u *unit) receive(channel ast.Expr, results ...types.Type) ast.Expr {
	return u.call(u.native("receive", funcType([]types.Type{u.typeOf(channel)}, results...), u.host.Select.Receive), channel)
}

// lowerTypeSwitches turns a type switch into a switch on tests of the box.
//
// yaegi takes the default for a type of the user's, and cannot tell two
// structs with the same fields apart.
func lowerTypeSwitches(u *unit) {
	expand(u, func(s *ast.TypeSwitchStmt) []ast.Stmt {
		var list []ast.Stmt
		var x *types.Var
		contains(s.Assign, func(guard *ast.TypeAssertExpr) bool {
			x = u.temporary(&list, guard.X)
			return true
		})
		for _, clause := range s.Body.List {
			u.lowerTypeCase(x, clause.(*ast.CaseClause))
		}
		return append(list, &ast.SwitchStmt{Switch: s.Switch, Body: s.Body})
	})
}

func (u *unit) lowerTypeCase(x *types.Var, clause *ast.CaseClause) {
	u.moveTo(clause)
	if v := u.Info.Implicits[clause]; v != nil {
		var value ast.Expr = u.use(x)
		if len(clause.List) == 1 && !u.isNil(clause.List[0]) {
			value = u.with(v.Type(), &ast.TypeAssertExpr{X: value, Type: u.typeExpr(v.Type())})
		}
		clause.Body = slices.Insert(clause.Body, 0, u.define(v, value))
	}
	for i, e := range clause.List {
		if u.isNil(e) {
			clause.List[i] = u.test(u.use(x), token.EQL, e)
			continue
		}
		t := u.typeOf(e)
		target := u.target(t)
		holds := u.native("holds", funcType([]types.Type{x.Type(), t}, boolType), native.Holds(target), target.Key())
		clause.List[i] = u.call(holds, u.use(x), u.zero(t))
	}
}

// lowerSwitches turns each case into a test and a jump. The switch that is left is only there for break to leave.
//
//	switch { default: { if tag == 1 { goto one }; goto other; one: { ...; break }; other: { ...; break } } }
//
// yaegi evaluates only the first expression of a case, swaps the default with
// the last case, and does not find a label that stands directly in a case.
func lowerSwitches(u *unit) {
	expand(u, func(s *ast.SwitchStmt) []ast.Stmt {
		var list, tests, bodies []ast.Stmt
		var tag *types.Var
		if s.Tag != nil {
			tag = u.temporary(&list, s.Tag)
		}
		otherwise := u.breaks()
		for _, clause := range s.Body.List {
			u.moveTo(clause)
			clause, label := clause.(*ast.CaseClause), types.NewLabel(u.pos, nil, "")
			jump := func() ast.Stmt { return &ast.BranchStmt{TokPos: u.pos, Tok: token.GOTO, Label: u.use(label)} }
			if clause.List == nil {
				otherwise = jump()
			}
			for _, cond := range clause.List {
				if tag != nil {
					cond = u.test(u.use(tag), token.EQL, cond)
				} else if types.IsInterface(u.typeOf(cond)) {
					cond = u.test(cond, token.EQL, u.boolean(true))
				}
				tests = append(tests, u.when(cond, jump()))
			}
			bodies = append(bodies, &ast.LabeledStmt{Label: u.def(label), Stmt: u.caseBody(clause.Body)})
		}
		only := &ast.CaseClause{Body: []ast.Stmt{block(slices.Concat(tests, []ast.Stmt{otherwise}, bodies)...)}}
		return append(list, &ast.SwitchStmt{Switch: s.Switch, Body: block(only)})
	})
}

// caseBody returns a block that ends with a break, unless it falls through.
func (u *unit) caseBody(list []ast.Stmt) ast.Stmt {
	for i, s := range list {
		if branch, ok := s.(*ast.BranchStmt); ok && branch.Tok == token.FALLTHROUGH {
			return block(append(list[:i], u.noOp())...)
		}
	}
	return block(append(list, u.breaks())...)
}

package mend

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"snakelab/notebook/internal/eval/native"
)

// lowerRanges leaves yaegi only `for k, v := range` over a slice, an array or a map.
//
// yaegi ranges over no integer but int and reads that bound again each round,
// counts runes for bytes in a string, and declares new variables for `for i = range`.
func lowerRanges(u *unit) {
	expand(u, func(s *ast.RangeStmt) []ast.Stmt {
		switch t := u.typeOf(s.X); {
		case is[*types.Signature](t):
			return nil
		case is[*types.Chan](t):
			return u.rangeChannel(s)
		case hasInfo(t, types.IsString):
			return u.rangeString(s)
		case hasInfo(t, types.IsInteger):
			return u.rangeInteger(s)
		case isBlank(s.Value) && (is[*types.Array](t) || is[*types.Pointer](t)):
			return u.rangeIndexes(s)
		case is[*types.Pointer](t):
			s.X = u.with(types.NewSlice(elem(elem(t))), &ast.SliceExpr{X: s.X})
		}
		u.rangeCollection(s)
		return nil
	})
}

// bind makes the body of s begin by giving the loop's variables their values.
func (u *unit) bind(s *ast.RangeStmt, values ...ast.Expr) {
	stmt := &ast.AssignStmt{Tok: s.Tok}
	for i, to := range []ast.Expr{s.Key, s.Value} {
		if !isBlank(to) {
			stmt.Lhs, stmt.Rhs = append(stmt.Lhs, to), append(stmt.Rhs, values[i])
		}
	}
	if stmt.Lhs != nil {
		prepend(s.Body, stmt)
	}
}

func (u *unit) rangeInteger(s *ast.RangeStmt) []ast.Stmt {
	var list []ast.Stmt
	bound := u.evaluate(&list, s.X)
	if key := u.object(s.Key); s.Tok == token.DEFINE && !isBlank(s.Key) && !u.mayOutlive(key, s) { // one variable will do for all rounds
		list, s.Tok = append(list, u.declare(key)), token.ASSIGN
	}
	i := variable(u.typeOf(s.X))
	u.bind(s, u.use(i))
	list = append(list, u.define(i, u.constant(i.Type(), constant.MakeInt64(0))))
	next := &ast.IncDecStmt{X: u.use(i), Tok: token.INC}
	return append(list, &ast.ForStmt{For: s.For, Cond: u.test(u.use(i), token.LSS, bound), Post: next, Body: s.Body})
}

func (u *unit) rangeString(s *ast.RangeStmt) []ast.Stmt {
	var list []ast.Stmt
	text, at := u.temporary(&list, s.X), u.zeroed(&list, intType)
	r, next := u.zeroed(&list, types.Typ[types.Rune]), u.zeroed(&list, intType)
	decode := u.native("decodeRune", funcType([]types.Type{text.Type(), intType}, r.Type(), intType), native.DecodeRune)
	u.bind(s, u.use(at), u.use(r))
	prepend(s.Body, &ast.AssignStmt{
		Lhs: []ast.Expr{u.use(r), u.use(next)}, Tok: token.ASSIGN, Rhs: []ast.Expr{u.call(decode, u.use(text), u.use(at))},
	})
	more := u.test(u.use(at), token.LSS, u.length(u.use(text)))
	return append(list, &ast.ForStmt{For: s.For, Cond: more, Post: assign(u.use(at), u.use(next)), Body: s.Body})
}

func (u *unit) rangeChannel(s *ast.RangeStmt) []ast.Stmt {
	var list, receive []ast.Stmt
	received := u.spread(&receive, u.receive(u.evaluate(&list, s.X), elem(u.typeOf(s.X)), boolType))
	u.bind(s, received[0])
	prepend(s.Body, append(receive, u.breakUnless(received[1]))...)
	return append(list, &ast.ForStmt{For: s.For, Body: s.Body})
}

// rangeIndexes counts up to the length of an array, which may be behind a nil pointer.
func (u *unit) rangeIndexes(s *ast.RangeStmt) []ast.Stmt {
	var list []ast.Stmt
	if u.hasEffects(s.X) {
		u.temporary(&list, s.X)
	}
	array, _ := native.Deref(u.typeOf(s.X))
	s.X = u.integer(int(array.Underlying().(*types.Array).Len()))
	return append(list, u.rangeInteger(s)...)
}

func (u *unit) rangeCollection(s *ast.RangeStmt) {
	key, value := variable(intType), variable(elem(u.typeOf(s.X)))
	if m, ok := u.typeOf(s.X).Underlying().(*types.Map); ok {
		key = variable(m.Key())
	}
	if isBlank(s.Value) {
		s.Value = nil
	}
	if s.Tok == token.ASSIGN {
		u.bind(s, u.use(key), u.use(value))
		if s.Key = nil; s.Value != nil {
			s.Value = u.def(value)
		}
	}
	if s.Tok = token.DEFINE; isBlank(s.Key) {
		s.Key = u.def(key)
	}
}

// lowerLoops moves the init statement in front of a for loop, and makes the
// copy of its variables for each round where a closure or a pointer could tell.
//
// yaegi copies only the first variable and only if all three clauses are
// there. It runs the init of `for i := 0; ; {` again each round.
func lowerLoops(u *unit) {
	expand(u, func(s *ast.ForStmt) []ast.Stmt {
		var list, copies []ast.Stmt
		if s.Init != nil {
			list = append(list, s.Init)
		}
		if init, ok := s.Init.(*ast.AssignStmt); ok && init.Tok == token.DEFINE {
			for _, name := range init.Lhs {
				if v := u.object(name); !isBlank(name) && u.mayOutlive(v, s) {
					last := u.temporary(&list, u.address(u.use(v)))
					copies = append(copies, u.define(v, u.deref(u.use(last))), assign(u.use(last), u.address(u.use(v))))
				}
			}
		}
		if s.Init = nil; copies == nil && staysSimple(s.Post) {
			return append(list, s)
		}
		// The post statement and the condition move to the top of the body.
		if s.Post != nil {
			again := u.zeroed(&list, boolType)
			copies = append(copies, u.when(u.use(again), s.Post), assign(u.use(again), u.boolean(true)))
		}
		if s.Cond != nil {
			copies = append(copies, u.breakUnless(s.Cond))
		}
		prepend(s.Body, copies...)
		s.Cond, s.Post = nil, nil
		return append(list, s)
	})
}

// staysSimple reports whether no pass will make several statements of s.
func staysSimple(s ast.Stmt) bool {
	if s, ok := s.(*ast.AssignStmt); ok {
		_, named := s.Lhs[0].(*ast.Ident)
		return len(s.Lhs) == 1 && named && !isBlank(s.Lhs[0])
	}
	return true
}

// mayOutlive reports whether anything in loop could keep hold of the variable v.
func (u *unit) mayOutlive(v types.Object, loop ast.Node) (found bool) {
	if _, named := types.Unalias(v.Type()).(*types.Named); named || is[*types.Struct](v.Type()) || is[*types.Array](v.Type()) {
		return true // a method call or a slice takes an address with no &
	}
	ast.PreorderStack(loop, nil, func(n ast.Node, stack []ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && u.Info.Uses[id] == v {
			found = found || isUnary(stack[len(stack)-1], token.AND) || slices.ContainsFunc(stack, isA[*ast.FuncLit])
		}
		return !found
	})
	return found
}

// fillEmptyLoops gives the body of each loop a statement.
//
// yaegi leaves the function after a loop that has none.
func fillEmptyLoops(u *unit) {
	fill := func(body *ast.BlockStmt) {
		if len(body.List) == 0 {
			prepend(body, u.noOp())
		}
	}
	inspect(u, func(s *ast.ForStmt) { fill(s.Body) })
	inspect(u, func(s *ast.RangeStmt) { fill(s.Body) })
}

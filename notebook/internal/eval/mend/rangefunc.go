package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"snakelab/notebook/internal/eval/native"
)

// lowerRangeFuncs makes the body of a range over a function into the function
// that it yields to. A jump out of the body notes which exit it was, returns
// false, and is made once the iterator has returned.
//
// yaegi cannot range over a function.
func lowerRangeFuncs(u *unit) {
	expand(u, func(s *ast.RangeStmt) []ast.Stmt {
		iterator := u.signature(s.X)
		if iterator == nil {
			return nil
		}
		loop := yieldLoop{unit: u, label: u.label}
		loop.exit = u.zeroed(&loop.before, intType)
		loop.rewriteJumps(s.Body)

		u.moveTo(s)
		yield := freshSignature(iterator.Params().At(0).Type().Underlying().(*types.Signature))
		u.bind(s, u.uses(slices.Collect(yield.Params().Variables()))...)
		fail := u.native("yieldedAgain", thunk, native.Fail("range function continued iteration after function for loop body returned false"))
		prepend(s.Body, u.when(u.test(u.use(loop.exit), token.NEQ, u.integer(0)), do(u.call(fail))))
		body := u.literal(yield, append(s.Body.List, u.returns(u.boolean(true)))...)
		u.ticking[body.Body] = true
		return slices.Concat(loop.before, []ast.Stmt{do(u.call(s.X, body))}, loop.after)
	})
}

type yieldLoop struct {
	*unit
	label         types.Object
	exit          *types.Var // 0 until the loop is left
	before, after []ast.Stmt
}

func (l *yieldLoop) rewriteJumps(body *ast.BlockStmt) {
	labels, nested := map[types.Object]bool{}, map[*ast.BranchStmt]bool{} // what belongs to a statement inside the body
	ast.PreorderStack(body, nil, func(n ast.Node, stack []ast.Node) bool {
		switch s := n.(type) {
		case *ast.LabeledStmt:
			labels[l.object(s.Label)] = true
		case *ast.BranchStmt:
			nested[s] = slices.ContainsFunc(stack, isLoop) || s.Tok != token.CONTINUE && slices.ContainsFunc(stack, isA[*ast.SwitchStmt])
		}
		return true
	})
	expandOwn(l.unit, body, l.leaveFunction)
	expandOwn(l.unit, body, func(s *ast.BranchStmt) []ast.Stmt {
		switch label := l.object(s.Label); {
		case label == nil && nested[s] || labels[label]:
			return []ast.Stmt{s}
		case label != nil && label != l.label:
			return l.leave(s)
		case s.Tok == token.CONTINUE:
			return []ast.Stmt{l.returns(l.boolean(true))}
		}
		return l.leave(l.noOp())
	})
}

func isLoop(n ast.Node) bool { return isA[*ast.ForStmt](n) || isA[*ast.RangeStmt](n) }

// leave returns the statements that end the loop and then run next.
func (l *yieldLoop) leave(next ast.Stmt) []ast.Stmt {
	n := len(l.after) + 1
	l.after = append(l.after, l.when(l.test(l.use(l.exit), token.EQL, l.integer(n)), next))
	return []ast.Stmt{assign(l.use(l.exit), l.integer(n)), l.returns(l.boolean(false))}
}

func (l *yieldLoop) leaveFunction(s *ast.ReturnStmt) []ast.Stmt {
	var list []ast.Stmt
	for i, e := range s.Results {
		result := l.zeroed(&l.before, l.sig.Results().At(i).Type())
		list, s.Results[i] = append(list, assign(l.use(result), e)), l.use(result)
	}
	return append(list, l.leave(s)...)
}

package mend

import (
	"go/ast"
	"go/token"
	"go/types"
	"reflect"

	"snakelab/notebook/internal/eval/mend/native"
)

// checkBounds tries the index and slice expressions of a statement before yaegi sees them,
// once the session has used recover and so can read the text of a panic:
//
//	if checking { func() { checkIndex(i, len(a)) }() }
//	sum += a[i]
//
// A check takes many times as long as the indexing, so native.Bounds turns them
// off in a cell that runs long. The literal keeps their variables out of each call's frame.
//
// yaegi's panic gives neither the index nor the length.
func checkBounds(u *unit) {
	if !u.readsPanics {
		return
	}
	expand(u, func(s ast.Stmt) []ast.Stmt {
		p := probe{unit: u}
		switch s := s.(type) {
		case *ast.AssignStmt, *ast.IncDecStmt, *ast.ExprStmt, *ast.ReturnStmt, *ast.SendStmt, *ast.IfStmt, *ast.RangeStmt:
			p.visit(s)
		}
		if p.checks == nil {
			return nil
		}
		return []ast.Stmt{u.when(u.checking(), do(u.call(u.literal(thunk, p.checks...)))), s}
	})
}

func (u *unit) checking() ast.Expr {
	return u.with(boolType, u.ident(u.helper("checking", "", func(name string) {
		bounds := &u.bounds
		u.emit(u.varDecl(u.ident(name), boolType))
		u.linkTo(&ast.UnaryExpr{Op: token.AND, X: ast.NewIdent(name)}, func(p reflect.Value) { bounds.Control(p.Interface().(*bool)) })
	})))
}

// A probe gathers the checks for one statement. They evaluate its operands a second time, from the same nodes.
type probe struct {
	*unit
	checks  []ast.Stmt
	stopped bool // by a call, which has to come before any further check
}

// visit goes through n in the order of evaluation.
func (p *probe) visit(n ast.Node) {
	if e, ok := n.(*ast.BinaryExpr); ok && isLogical(e) {
		p.visitLogical(e)
		return
	}
	ast.Inspect(n, func(child ast.Node) bool {
		_, isLiteral := child.(*ast.FuncLit)
		if e, ok := child.(ast.Expr); ok && child != n && !isLiteral {
			p.visit(e)
		}
		return child == n
	})
	if e, ok := n.(ast.Expr); ok && !p.stopped {
		p.check(e)
	}
}

func (p *probe) visitLogical(e *ast.BinaryExpr) {
	p.visit(e.X)
	right := probe{unit: p.unit, stopped: p.stopped || !p.isRepeatable(e.X)}
	if right.visit(e.Y); right.checks != nil {
		reached := e.X
		if e.Op == token.LOR {
			reached = p.not(p.paren(e.X))
		}
		p.checks = append(p.checks, p.when(reached, right.checks...))
	}
	p.stopped = right.stopped
}

func (p *probe) check(e ast.Expr) {
	switch e := e.(type) {
	case *ast.IndexExpr:
		if t := p.typeOf(e.X); !is[*types.Map](t) && p.isRepeatable(e) && (!is[*types.Array](t) || !p.isConstant(e.Index)) {
			p.add("index", p.bounds.CheckIndex, e.Index, p.length(e.X))
		}
	case *ast.SliceExpr:
		if (e.Low != nil || e.High != nil) && !e.Slice3 && p.isRepeatable(e) {
			p.checkSlice(e)
		}
	case *ast.CallExpr, *ast.UnaryExpr:
		p.stopped = p.hasEffects(e)
	}
}

func (p *probe) checkSlice(e *ast.SliceExpr) {
	low, high := e.Low, e.High
	if low == nil {
		low = p.integer(0)
	}
	if high == nil {
		high = p.length(e.X)
	}
	if is[*types.Slice](p.typeOf(e.X)) {
		p.add("slice", p.bounds.CheckSlice("capacity"), low, high, p.measure("cap", e.X))
	} else {
		p.add("substring", p.bounds.CheckSlice("length"), low, high, p.length(e.X))
	}
}

// length does not evaluate an array, which may be large.
func (p *probe) length(e ast.Expr) ast.Expr {
	if is[*types.Array](p.typeOf(e)) {
		return p.integer(arrayLength(p.typeOf(e)))
	}
	return p.unit.length(e)
}

func (p *probe) add(name string, check native.Func, operands ...ast.Expr) {
	p.checks = append(p.checks, do(p.call(p.native(name, funcType(p.typesOfAll(operands)), check), operands...)))
}

// isRepeatable reports whether e is made only of names, fields, elements and arithmetic.
func (u *unit) isRepeatable(e ast.Expr) bool {
	return !u.hasEffects(e) && !contains(e, func(e ast.Expr) bool {
		switch e := e.(type) {
		case *ast.CallExpr:
			return !u.isType(e.Fun) && u.builtinName(e.Fun) != "len"
		case *ast.CompositeLit, *ast.FuncLit:
			return true
		}
		return false
	})
}

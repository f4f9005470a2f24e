// Package instrument adds to checked code what the runtime needs in order to
// stop it and to say where it failed. All that it adds is ordinary Go.
package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"runtime"
	"slices"

	"snakelab/notebook/internal/eval/cell"
	"snakelab/notebook/internal/eval/syntax"
)

// A Marker adds line marks and ticks.
type Marker struct {
	Fset    *token.FileSet
	Info    *types.Info
	NewName func(prefix string) string // returns an unused name
	Slots   []*Slot
}

// tick returns the statement at which interrupted code ends. Cancelling yaegi's own
// context instead would leave every earlier closure returning zero.
func tick(pos token.Pos) ast.Stmt {
	const halt = "if *_rt.Stop { _rt.Halt() }"
	if runtime.GOARCH == "wasm" {
		return syntax.Stmt(pos, "{ *_rt.Fuel--; if *_rt.Fuel < 0 { _rt.Yield() }; "+halt+" }")
	}
	return syntax.Stmt(pos, halt)
}

// Function marks each statement of fn that can panic, and does the same to the function literals
// within it. It gets a tick, and so does every loop. A trace will call it by name.
func (m *Marker) Function(name string, fn *ast.FuncDecl) {
	m.function(name, fn.Name.Name, fn.Body).instrument(fn.Body)
	addTick(fn.Body)
}

// Cell is Function for the body of a cell. One of a single line needs no marks, which makes it quicker to compile and to run.
func (m *Marker) Cell(body *ast.BlockStmt, singleLine bool) {
	f := m.function("", "", body)
	f.unmarked = singleLine
	f.instrument(body)
}

func (m *Marker) function(name, self string, body *ast.BlockStmt) function {
	return function{Marker: m, slot: &Slot{function: name, file: m.Fset.Position(body.Lbrace).Filename}, self: self}
}

func addTick(body *ast.BlockStmt) { body.List = slices.Insert(body.List, 0, tick(body.Pos())) }

type function struct {
	*Marker
	slot     *Slot  // it gets its variable at the first mark
	self     string // the name by which it could call itself
	unmarked bool
}

func (f function) instrument(body *ast.BlockStmt) {
	f.literals(body)
	f.block(body, nil)
}

func (f function) needsMark(stmt ast.Stmt) bool { return !f.unmarked && within(stmt, f.canPanic) }

// literals gives each literal a slot of its own. One that is deferred gets no tick, so that it can tidy up after an interrupt.
func (f function) literals(body *ast.BlockStmt) {
	name := "func"
	if f.slot.function != "" {
		name = f.slot.function + ".func"
	}
	var deferred ast.Expr
	stored := map[ast.Expr]string{}
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.DeferStmt:
			deferred = n.Call.Fun
		case *ast.AssignStmt:
			for variable, value := range cell.Stores(n) {
				stored[value] = variable.Name
			}
		case *ast.FuncLit:
			if f.function(name, stored[n], n.Body).instrument(n.Body); n != deferred {
				addTick(n.Body)
			}
			return false
		}
		return true
	})
}

func (f function) mark(pos token.Pos) ast.Stmt {
	if f.slot.variable == "" {
		f.slot.variable = f.NewName(slotPrefix)
		f.Slots = append(f.Slots, f.slot)
	}
	line := syntax.Int(pos, f.Fset.Position(pos).Line)
	return &ast.AssignStmt{Lhs: []ast.Expr{syntax.Ident(pos, f.slot.variable)}, TokPos: pos, Tok: token.ASSIGN, Rhs: []ast.Expr{line}}
}

func (f function) block(block *ast.BlockStmt, loop *ast.ForStmt) {
	block.List = f.list(block.List, loop)
}

// list marks statements. If loop is set, they are in a loop whose header can panic on coming round again.
func (f function) list(list []ast.Stmt, loop *ast.ForStmt) []ast.Stmt {
	var marked []ast.Stmt
	for _, stmt := range list {
		labels, stmt := syntax.SplitLabels(stmt)
		marked = append(marked, labels...)
		inner := cell.Unlabel(stmt)
		if branch, ok := inner.(*ast.BranchStmt); ok {
			if branch.Tok == token.GOTO {
				marked = append(marked, tick(branch.Pos()))
			} else if branch.Tok == token.CONTINUE && loop != nil {
				marked = append(marked, f.mark(loop.Pos()))
			}
		}
		if f.needsMark(inner) {
			marked = append(marked, f.mark(inner.Pos()))
			f.markReturns(inner)
		}
		if within(inner, callsRecover) {
			marked = append(marked, syntax.CallRuntime(inner.Pos(), "Recovering"))
		}
		f.descend(inner, loop)
		marked = append(marked, stmt)
	}
	return marked
}

func (f function) descend(stmt ast.Stmt, loop *ast.ForStmt) {
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		f.block(stmt, loop)
	case *ast.IfStmt:
		f.block(stmt.Body, loop)
		if chained, ok := stmt.Else.(*ast.IfStmt); ok {
			stmt.Else = &ast.BlockStmt{Lbrace: chained.Pos(), List: []ast.Stmt{chained}, Rbrace: chained.End()}
		}
		f.descend(stmt.Else, loop)
	case *ast.ForStmt:
		if f.needsMark(&ast.ForStmt{Cond: stmt.Cond, Post: stmt.Post, Body: stmt.Body}) {
			f.block(stmt.Body, stmt)
			stmt.Body.List = append(stmt.Body.List, f.mark(stmt.Pos()))
		} else {
			f.block(stmt.Body, nil)
		}
		addTick(stmt.Body)
	case *ast.RangeStmt:
		f.block(stmt.Body, nil)
		addTick(stmt.Body)
	case *ast.SwitchStmt:
		f.clauses(stmt.Body, loop)
	case *ast.TypeSwitchStmt:
		f.clauses(stmt.Body, loop)
	case *ast.SelectStmt:
		f.clauses(stmt.Body, loop)
	}
}

func (f function) clauses(body *ast.BlockStmt, loop *ast.ForStmt) {
	for _, clause := range body.List {
		switch clause := clause.(type) {
		case *ast.CaseClause:
			clause.Body = f.list(clause.Body, loop)
		case *ast.CommClause:
			clause.Body = f.list(clause.Body, loop)
		}
	}
}

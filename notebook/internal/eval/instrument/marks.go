// Package instrument adds to checked code what the runtime needs in order to
// stop it and to say where it failed. All that it adds is ordinary Go.
package instrument

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"snakelab/notebook/internal/eval/cell"
	"snakelab/notebook/internal/eval/syntax"
)

// A Slot is a global variable in which one function keeps the line that it has reached.
// A store to a global is the cheapest thing that yaegi does, far cheaper than a call.
type Slot struct {
	Variable, Function, File string
}

// A Marker adds line marks and ticks.
type Marker struct {
	Fset    *token.FileSet
	Info    *types.Info
	NewSlot func() string // returns an unused variable name
	Slots   []Slot
}

// tick returns the statement at which interrupted code ends. Cancelling yaegi's own
// context instead would leave every earlier closure returning zero.
func tick(pos token.Pos) ast.Stmt { return syntax.Stmt(pos, "if *_rt.Stop { _rt.Halt() }") }

// Function marks each statement of body that can panic, and the function literals within it.
// Every loop gets a tick, and so does the function itself if ticks is set.
func (m *Marker) Function(name string, body *ast.BlockStmt, ticks bool) {
	f := function{m, &Slot{Function: name, File: m.Fset.Position(body.Lbrace).Filename}}
	f.literals(body)
	f.block(body, nil)
	if ticks {
		body.List = slices.Insert(body.List, 0, tick(body.Pos()))
	}
}

type function struct {
	*Marker
	slot *Slot // it gets its variable at the first mark
}

// literals gives each literal a slot of its own. One that is deferred gets no tick, so that it can tidy up after an interrupt.
func (f function) literals(body *ast.BlockStmt) {
	name := "func"
	if f.slot.Function != "" {
		name = f.slot.Function + ".func"
	}
	var deferred ast.Expr
	ast.Inspect(body, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.DeferStmt:
			deferred = n.Call.Fun
		case *ast.FuncLit:
			f.Function(name, n.Body, n != deferred)
			return false
		}
		return true
	})
}

func (f function) mark(pos token.Pos) ast.Stmt {
	if f.slot.Variable == "" {
		f.slot.Variable = f.NewSlot()
		f.Slots = append(f.Slots, *f.slot)
	}
	line := syntax.Int(pos, f.Fset.Position(pos).Line)
	return &ast.AssignStmt{Lhs: []ast.Expr{syntax.Ident(pos, f.slot.Variable)}, TokPos: pos, Tok: token.ASSIGN, Rhs: []ast.Expr{line}}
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
		if within(inner, f.canPanic) {
			marked = append(marked, f.mark(inner.Pos()))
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
		if within(&ast.ForStmt{Cond: stmt.Cond, Post: stmt.Post, Body: stmt.Body}, f.canPanic) {
			f.block(stmt.Body, stmt)
			stmt.Body.List = append(stmt.Body.List, f.mark(stmt.Pos()))
		} else {
			f.block(stmt.Body, nil)
		}
		stmt.Body.List = slices.Insert(stmt.Body.List, 0, tick(stmt.Pos()))
	case *ast.RangeStmt:
		f.block(stmt.Body, nil)
		stmt.Body.List = slices.Insert(stmt.Body.List, 0, tick(stmt.Pos()))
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

// within reports whether a node of stmt passes the test, leaving aside the statements nested in it.
func within(stmt ast.Stmt, test func(ast.Node) bool) (found bool) {
	var visit func(ast.Node) bool
	visit = func(n ast.Node) bool {
		block, ok := n.(*ast.BlockStmt)
		if !ok {
			found = found || n != nil && test(n)
			return !found
		}
		for _, clause := range block.List {
			if clause, ok := clause.(*ast.CaseClause); ok {
				for _, value := range clause.List {
					ast.Inspect(value, visit)
				}
			}
		}
		return false
	}
	ast.Inspect(stmt, visit)
	return found
}

func (m *Marker) canPanic(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.CallExpr:
		return !syntax.IsRuntime(n.Fun) && !m.isHarmless(n.Fun)
	case *ast.SelectorExpr:
		return !syntax.IsRuntime(n)
	case *ast.IndexExpr, *ast.SliceExpr, *ast.StarExpr, *ast.TypeAssertExpr, *ast.SendStmt, *ast.SelectStmt, *ast.RangeStmt:
		return true
	case *ast.BinaryExpr:
		return slices.Contains([]token.Token{token.QUO, token.REM, token.SHL, token.SHR}, n.Op)
	case *ast.AssignStmt:
		return slices.Contains([]token.Token{token.QUO_ASSIGN, token.REM_ASSIGN, token.SHL_ASSIGN, token.SHR_ASSIGN}, n.Tok)
	}
	return false
}

// isHarmless reports whether fun is a builtin or a conversion that never panics.
func (m *Marker) isHarmless(fun ast.Expr) bool {
	name, _ := fun.(*ast.Ident)
	switch obj := m.Info.Uses[name].(type) {
	case *types.Builtin:
		return slices.Contains([]string{"len", "cap", "min", "max", "append", "new"}, obj.Name())
	case *types.TypeName:
		return obj.Pkg() == nil
	}
	return false
}

func callsRecover(n ast.Node) bool {
	name, ok := n.(*ast.Ident)
	return ok && name.Name == "recover"
}

// Declare returns the declaration of the slot, and the statement that shows it to the runtime.
func (s Slot) Declare(pos token.Pos) (ast.Decl, ast.Stmt) {
	address := &ast.UnaryExpr{OpPos: pos, Op: token.AND, X: syntax.Ident(pos, s.Variable)}
	return syntax.Decl(pos, "var "+s.Variable+" int"),
		syntax.CallRuntime(pos, "Track", address, syntax.Quote(pos, s.Variable), syntax.Quote(pos, s.Function), syntax.Quote(pos, s.File))
}

// SlotPrefix begins the name of every slot's variable.
const SlotPrefix = "_at"

// IsSlot reports whether name is that of a slot's variable.
func IsSlot(name string) bool {
	number, ok := strings.CutPrefix(name, SlotPrefix)
	_, err := strconv.Atoi(number)
	return ok && err == nil
}

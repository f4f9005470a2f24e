package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"regexp"
	"runtime"
	"slices"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/types/typeutil"
)

// addMarks adds line marks and ticks to the functions and to the cell's body, and then the hooks.
// A body of a single line needs no marks, which makes it quicker to compile and to run.
func (l *lowering) addMarks(body *ast.BlockStmt) {
	cell := l.function("", "", body)
	cell.unmarked = l.onlyLine().Line > 0
	cell.instrument(body)
	for _, decl := range l.Cell.Decls {
		if fn, ok := decl.Node.(*ast.FuncDecl); ok {
			name := decl.Name(fn.Name)
			l.function(Typed(name), fn.Name.Name, fn.Body).instrument(fn.Body)
			addTick(fn.Body)
			if symbol := l.symbols[name]; symbol != nil {
				l.hook(symbol, fn)
			}
		}
	}
	for _, s := range l.slots {
		l.file.Decls = append(l.file.Decls, newDecl(l.pos, "var "+s.variable+" int"))
		if s.remark != "" {
			l.file.Decls = append(l.file.Decls, newDecl(l.pos, "func "+s.remark+"[T any](value T, line int) T { "+s.variable+" = line; return value }"))
		}
		l.setup = append(l.setup, newStmt(l.pos, fmt.Sprintf("_rt.Track(&%s, %[1]q, %q, %q)", s.variable, s.function, s.file)))
	}
}

// tick returns the statement at which interrupted code ends. Cancelling yaegi's own
// context instead would leave every earlier closure returning zero.
func tick(pos token.Pos) ast.Stmt {
	const halt = "if *_rt.Stop { _rt.Halt() }"
	if runtime.GOARCH == "wasm" {
		return newStmt(pos, "{ *_rt.Fuel--; if *_rt.Fuel < 0 { _rt.Yield() }; "+halt+" }")
	}
	return newStmt(pos, halt)
}

func addTick(body *ast.BlockStmt) { body.List = slices.Insert(body.List, 0, tick(body.Pos())) }

// A function is one whose statements are getting line marks and ticks.
type function struct {
	*lowering
	slot     *slot  // it gets its variable at the first mark
	self     string // the name by which it could call itself
	unmarked bool
}

func (l *lowering) function(name, self string, body *ast.BlockStmt) function {
	return function{lowering: l, slot: &slot{function: name, file: l.Fset.Position(body.Lbrace).Filename}, self: self}
}

// instrument marks each statement that can panic, and gives each loop a tick. It does the same to the function literals within.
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
			for variable, value := range stores(n) {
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
		f.slot.variable = f.compiler.newName(slotPrefix)
		f.slots = append(f.slots, f.slot)
	}
	line := intLit(pos, f.Fset.Position(pos).Line)
	return &ast.AssignStmt{Lhs: []ast.Expr{newIdent(pos, f.slot.variable)}, TokPos: pos, Tok: token.ASSIGN, Rhs: []ast.Expr{line}}
}

func (f function) block(block *ast.BlockStmt, loop *ast.ForStmt) {
	block.List = f.list(block.List, loop)
}

// list marks statements. If loop is set, they are in a loop whose header can panic on coming round again.
func (f function) list(list []ast.Stmt, loop *ast.ForStmt) []ast.Stmt {
	var marked []ast.Stmt
	for _, stmt := range list {
		labels, stmt := splitLabels(stmt)
		marked = append(marked, labels...)
		inner := unlabel(stmt)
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
			marked = append(marked, callRuntime(inner.Pos(), "Recovering"))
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

func (l *lowering) canPanic(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.CallExpr:
		return !isRuntime(n.Fun) && !l.isHarmless(n.Fun)
	case *ast.SelectorExpr:
		return !isRuntime(n)
	case *ast.IndexExpr, *ast.SliceExpr, *ast.StarExpr, *ast.TypeAssertExpr, *ast.SendStmt, *ast.SelectStmt, *ast.RangeStmt:
		return true
	case *ast.BinaryExpr:
		if t := l.Info.TypeOf(n.X); t != nil && (n.Op == token.EQL || n.Op == token.NEQ) {
			return types.IsInterface(t) && !l.Info.Types[n.Y].IsNil() // its values may be uncomparable
		}
		return slices.Contains([]token.Token{token.QUO, token.REM, token.SHL, token.SHR}, n.Op)
	case *ast.AssignStmt:
		return slices.Contains([]token.Token{token.QUO_ASSIGN, token.REM_ASSIGN, token.SHL_ASSIGN, token.SHR_ASSIGN}, n.Tok)
	}
	return false
}

// isHarmless reports whether fun is a builtin or a conversion that never panics.
func (l *lowering) isHarmless(fun ast.Expr) bool {
	name, _ := fun.(*ast.Ident)
	switch obj := l.Info.Uses[name].(type) {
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

// A slot is a global variable in which one function keeps the line that it has reached.
// A store to a global is the cheapest thing that yaegi does, far cheaper than a call.
type slot struct {
	variable, function, file string
	remark                   string // the function that marks a line in the middle of an expression, if one is needed
}

const slotPrefix = "_at"

// IsSlot reports whether a name is that of a slot's variable.
var IsSlot = regexp.MustCompile(`^` + slotPrefix + `\d+$`).MatchString

// markReturns marks the line again after each recursive call in stmt, which leaves its
// own last line in the slot. That matters if the rest can panic, as in memo[n] = fib(n-1).
func (f function) markReturns(stmt ast.Stmt) {
	var calls []ast.Node
	within(stmt, func(n ast.Node) bool {
		if f.isRecursive(n) {
			calls = append(calls, n)
		}
		return false
	})
	if len(calls) == 0 || !within(stmt, func(n ast.Node) bool {
		switch n.(type) {
		case *ast.CallExpr, *ast.SelectorExpr: // too common to pay for
			return false
		}
		return f.canPanic(n)
	}) {
		return
	}
	if f.slot.remark == "" {
		f.slot.remark = f.compiler.newName("_remark")
	}
	line := f.Fset.Position(stmt.Pos()).Line
	astutil.Apply(stmt, nil, func(c *astutil.Cursor) bool {
		if _, alone := c.Parent().(*ast.ExprStmt); !alone && c.Name() != "Call" && slices.Contains(calls, c.Node()) {
			pos := c.Node().Pos()
			c.Replace(newExpr(pos, f.slot.remark+"(_0, _1)", c.Node(), intLit(pos, line)))
		}
		return true
	})
}

// isRecursive reports whether n is a call, with one result, of something that has the function's own name.
func (f function) isRecursive(n ast.Node) bool {
	call, ok := n.(*ast.CallExpr)
	if !ok || f.self == "" {
		return false
	}
	callee := typeutil.Callee(f.Info, call)
	_, several := f.Info.TypeOf(call).(*types.Tuple)
	return callee != nil && callee.Name() == f.self && !several
}

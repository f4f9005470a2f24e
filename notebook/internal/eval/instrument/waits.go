package instrument

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/types/typeutil"

	"snakelab/notebook/internal/eval/syntax"
)

// Waits routes what can block through the runtime, where an interrupt reaches it:
// sends, receives, WaitGroup.Wait and reading standard input.
// It also guards goroutines, so that a panic in one does not end the worker.
func Waits(file *ast.File, info *types.Info) {
	w := &waits{info: info}
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.LabeledStmt:
			n.Stmt = w.rangeOverChannel(n.Stmt)
		case *ast.SelectorExpr:
			w.readOnDemand(n)
		}
	}
	syntax.EditLists(file, func(stmt ast.Stmt) []ast.Stmt { return []ast.Stmt{w.rangeOverChannel(stmt)} })
	syntax.EditLists(file, w.statement)
}

type waits struct {
	info      *types.Info
	temporary int
}

func (w *waits) newName() string {
	w.temporary++
	return fmt.Sprint("_wait", w.temporary)
}

func (w *waits) statement(stmt ast.Stmt) []ast.Stmt {
	list := w.receives(stmt)
	switch s := stmt.(type) {
	case *ast.SendStmt:
		stmt = syntax.Stmt(s.Pos(), "{ _to := _0; _deliver := _rt.Outbox(&_to); _to <- _1; _deliver() }", s.Chan, s.Value)
	case *ast.GoStmt:
		stmt = w.guard(s)
	case *ast.ExprStmt:
		if call, ok := s.X.(*ast.CallExpr); ok && len(call.Args) == 0 && w.callee(call) == "(*sync.WaitGroup).Wait" {
			stmt = syntax.Stmt(s.Pos(), "_rt.Await(_0)", call.Fun)
		}
	}
	if w.mentionsStderr(stmt) { // the two streams are separate pipes, which only waiting keeps in order
		list = append(list, syntax.Stmts(stmt.Pos(), "_rt.Sync(); _0; _rt.Sync()", stmt)...)
	} else {
		list = append(list, stmt)
	}
	if len(list) > 1 && !declares(stmt) { // a goto may not jump over new variables
		return []ast.Stmt{&ast.BlockStmt{Lbrace: stmt.Pos(), List: list, Rbrace: stmt.Pos()}}
	}
	return list
}

func declares(stmt ast.Stmt) bool {
	_, isDecl := stmt.(*ast.DeclStmt)
	assign, isAssign := stmt.(*ast.AssignStmt)
	return isDecl || isAssign && assign.Tok == token.DEFINE
}

func (w *waits) callee(call *ast.CallExpr) string {
	if fn, ok := typeutil.Callee(w.info, call).(*types.Func); ok {
		return fn.FullName()
	}
	return ""
}

func (w *waits) mentionsStderr(stmt ast.Stmt) bool {
	_, isCall := stmt.(*ast.ExprStmt)
	_, isAssign := stmt.(*ast.AssignStmt)
	return (isCall || isAssign) && within(stmt, func(n ast.Node) bool {
		name, ok := n.(*ast.Ident)
		return ok && name.Name == "Stderr" && w.info.Uses[name] != nil && w.info.Uses[name].Pkg().Path() == "os"
	})
}

// receives returns statements that do the waiting for the receives that stmt begins with.
// Each leaves its value in a channel of its own, from which stmt then takes it at once.
// A receive that follows a call, or that may be skipped, cannot move and stays as it is.
func (w *waits) receives(stmt ast.Stmt) (before []ast.Stmt) {
	head := firstEvaluated(stmt)
	if head == nil || !within(stmt, isReceive) {
		return nil
	}
	movable := true
	astutil.Apply(head, func(c *astutil.Cursor) bool {
		if parent, ok := c.Parent().(*ast.BinaryExpr); ok && c.Name() == "Y" && (parent.Op == token.LAND || parent.Op == token.LOR) {
			movable = false
		}
		if receive, _ := c.Node().(*ast.UnaryExpr); movable && isReceive(c.Node()) {
			name := w.newName()
			before = append(before, syntax.Stmts(receive.Pos(), name+" := _0; _rt.Receive(&"+name+")", receive.X)...)
			receive.X = syntax.Ident(receive.Pos(), name)
		}
		_, literal := c.Node().(*ast.FuncLit)
		return movable && !literal
	}, func(c *astutil.Cursor) bool {
		_, call := c.Node().(*ast.CallExpr)
		movable = movable && !call
		return movable
	})
	return before
}

func isReceive(n ast.Node) bool {
	unary, ok := n.(*ast.UnaryExpr)
	return ok && unary.Op == token.ARROW
}

// firstEvaluated returns the part of stmt that runs first and exactly once, or nil.
func firstEvaluated(stmt ast.Stmt) ast.Node {
	switch stmt := stmt.(type) {
	case *ast.ExprStmt, *ast.AssignStmt, *ast.ReturnStmt, *ast.SendStmt, *ast.IncDecStmt:
		return stmt
	case *ast.DeclStmt:
		if specs := stmt.Decl.(*ast.GenDecl).Specs; len(specs) > 0 {
			return specs[0]
		}
	case *ast.IfStmt:
		if stmt.Init != nil {
			return stmt.Init
		}
		return stmt.Cond
	}
	return nil
}

// rangeOverChannel spells out the receive of a range loop, for receives to find.
func (w *waits) rangeOverChannel(stmt ast.Stmt) ast.Stmt {
	loop, ok := stmt.(*ast.RangeStmt)
	if !ok || w.info.TypeOf(loop.X) == nil {
		return stmt
	}
	if _, ok := w.info.TypeOf(loop.X).Underlying().(*types.Chan); !ok {
		return loop
	}
	var key ast.Expr = syntax.Ident(loop.Pos(), "_")
	assign := token.ASSIGN
	if name, ok := loop.Key.(*ast.Ident); loop.Key != nil && (!ok || name.Name != "_") {
		key, assign = loop.Key, loop.Tok
	}
	template := "for _from := _0; true; { _value, _open := <-_from; if !_open { break }; _1 " + assign.String() + " _value; _2 }"
	return syntax.Stmt(loop.Pos(), template, loop.X, key, loop.Body)
}

// readOnDemand catches a direct Read of standard input. The runtime catches those by library functions.
func (w *waits) readOnDemand(selector *ast.SelectorExpr) {
	selection := w.info.Selections[selector]
	if selection == nil || selector.Sel.Name != "Read" || selection.Kind() != types.MethodVal {
		return
	}
	if receiver := selection.Recv().String(); receiver == "*os.File" || receiver == "io.Reader" {
		selector.X = syntax.Expr(selector.Pos(), "_rt.Reader(_0)", selector.X)
	}
}

// guard hands the call to the runtime, once the function and its arguments are evaluated as go would have.
func (w *waits) guard(stmt *ast.GoStmt) ast.Stmt {
	call := stmt.Call
	if len(call.Args) == 1 {
		if _, several := w.info.TypeOf(call.Args[0]).(*types.Tuple); several {
			return stmt
		}
	}
	block := &ast.BlockStmt{Lbrace: stmt.Pos(), Rbrace: stmt.Pos()}
	evaluate := func(e ast.Expr) ast.Expr {
		name := w.newName()
		block.List = append(block.List, syntax.Stmt(e.Pos(), name+" := _0", e))
		return syntax.Ident(e.Pos(), name)
	}
	if !w.isFixed(call) {
		call.Fun = evaluate(call.Fun)
	}
	for i, arg := range call.Args {
		if value := w.info.Types[arg]; value.Value == nil && !value.IsNil() && !w.isGeneric(arg) {
			call.Args[i] = evaluate(arg)
		}
	}
	block.List = append(block.List, syntax.Stmt(stmt.Pos(), "_rt.Go(func() { _0 })", call))
	return block
}

// isFixed reports whether the function called is the same whenever it is evaluated.
func (w *waits) isFixed(call *ast.CallExpr) bool {
	switch callee := typeutil.Callee(w.info, call).(type) {
	case *types.Builtin:
		return true
	case *types.Func:
		return callee.Signature().Recv() == nil
	}
	return false
}

func (w *waits) isGeneric(e ast.Expr) bool {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		e = selector.Sel
	}
	name, _ := e.(*ast.Ident)
	_, generic := w.info.Instances[name]
	return generic
}

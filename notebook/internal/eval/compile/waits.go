package compile

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/astutil"
	"golang.org/x/tools/go/types/typeutil"
)

// interruptWaits routes what can block through the runtime, where an interrupt reaches it:
// sends, receives and WaitGroup.Wait.
// It also guards goroutines, so that a panic in one does not end the worker.
// newName returns an unused name with the given prefix.
func interruptWaits(file *ast.File, info *types.Info, newName func(prefix string) string) {
	w := &waits{info: info, newName: newName, selected: map[ast.Node]bool{}}
	for n := range ast.Preorder(file) {
		if labelled, ok := n.(*ast.LabeledStmt); ok {
			labelled.Stmt = w.rangeOverChannel(labelled.Stmt)
		}
	}
	editLists(file, w.rangeOverChannel)
	astutil.Apply(file, w.noteSelect, w.expression)
	editLists(file, w.statement)
	if w.ready != "" {
		file.Decls = append(file.Decls, newDecl(w.readyPos, "func "+w.ready+"[C any](channel C) C { _rt.Receive(&channel); return channel }"))
	}
}

type waits struct {
	info     *types.Info
	newName  func(prefix string) string
	selected map[ast.Node]bool // the receives of select statements, which wait in the runtime as they are

	ready    string // the function that waits for a channel, and returns one that yields the same at once
	readyPos token.Pos
}

func (w *waits) noteSelect(c *astutil.Cursor) bool {
	if clause, ok := c.Node().(*ast.CommClause); ok {
		switch comm := clause.Comm.(type) {
		case *ast.ExprStmt:
			w.selected[ast.Unparen(comm.X)] = true
		case *ast.AssignStmt:
			w.selected[ast.Unparen(comm.Rhs[0])] = true
		}
	}
	return true
}

func (w *waits) expression(c *astutil.Cursor) bool {
	switch e := c.Node().(type) {
	case *ast.UnaryExpr:
		if e.Op == token.ARROW && !w.selected[e] {
			if w.ready == "" {
				w.ready, w.readyPos = w.newName("_ready"), e.Pos()
			}
			e.X = newExpr(e.Pos(), w.ready+"(_0)", e.X)
		}
	case *ast.SelectorExpr:
		selection := w.info.Selections[e]
		if selection == nil || selection.Kind() != types.MethodVal {
			break
		}
		switch selection.Obj().(*types.Func).FullName() {
		case "(*sync.WaitGroup).Wait":
			c.Replace(newExpr(e.Pos(), "_rt.Abandonable(_0)", e))
		case "(*sync.WaitGroup).Go":
			c.Replace(newExpr(e.Pos(), "_rt.Guarded(_0)", e))
		}
	}
	return true
}

func (w *waits) statement(stmt ast.Stmt) ast.Stmt {
	switch s := stmt.(type) {
	case *ast.SendStmt:
		return newStmt(s.Pos(), "{ _to := _0; _deliver := _rt.Outbox(&_to); _to <- _1; _deliver() }", s.Chan, s.Value)
	case *ast.GoStmt:
		return w.guard(s)
	}
	return stmt
}

// rangeOverChannel spells out the receive of a range loop, so that it can be treated like any other.
func (w *waits) rangeOverChannel(stmt ast.Stmt) ast.Stmt {
	loop, ok := stmt.(*ast.RangeStmt)
	if !ok || w.info.TypeOf(loop.X) == nil {
		return stmt
	}
	if _, ok := w.info.TypeOf(loop.X).Underlying().(*types.Chan); !ok {
		return loop
	}
	var key ast.Expr = newIdent(loop.Pos(), "_")
	assign := token.ASSIGN
	if name, ok := loop.Key.(*ast.Ident); loop.Key != nil && (!ok || name.Name != "_") {
		key, assign = loop.Key, loop.Tok
	}
	template := "for _from := _0; true; { _value, _open := <-_from; if !_open { break }; _1 " + assign.String() + " _value; _2 }"
	return newStmt(loop.Pos(), template, loop.X, key, loop.Body)
}

// guard hands the call to the runtime, once the function and its arguments are evaluated as go would have.
func (w *waits) guard(stmt *ast.GoStmt) ast.Stmt {
	call := stmt.Call
	block := &ast.BlockStmt{Lbrace: stmt.Pos(), Rbrace: stmt.Pos()}
	evaluate := func(e ast.Expr) (values []ast.Expr) {
		names := make([]string, 1)
		if tuple, ok := w.info.TypeOf(e).(*types.Tuple); ok {
			names = make([]string, tuple.Len())
		}
		for i := range names {
			names[i] = w.newName("_operand")
			values = append(values, newIdent(e.Pos(), names[i]))
		}
		block.List = append(block.List, newStmt(e.Pos(), strings.Join(names, ", ")+" := _0", e))
		return values
	}
	if !w.isFixed(call) {
		call.Fun = evaluate(call.Fun)[0]
	}
	var args []ast.Expr
	for _, arg := range call.Args {
		if value := w.info.Types[arg]; value.Value != nil || value.IsNil() || w.isGeneric(arg) {
			args = append(args, arg)
		} else {
			args = append(args, evaluate(arg)...)
		}
	}
	call.Args = args
	block.List = append(block.List, newStmt(stmt.Pos(), "_rt.Go(func() { _0 })", call))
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

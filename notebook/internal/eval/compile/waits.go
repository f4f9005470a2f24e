package compile

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/astutil"
)

// interruptWaits routes what can block through the runtime, where an interrupt reaches it:
// sends, receives and WaitGroup.Wait.
// It also guards the goroutines of WaitGroup.Go, so that a panic in one does not end the worker.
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
	if s, ok := stmt.(*ast.SendStmt); ok {
		return newStmt(s.Pos(), "{ _to := _0; _deliver := _rt.Outbox(&_to); _to <- _1; _deliver() }", s.Chan, s.Value)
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

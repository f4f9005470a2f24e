package instrument

import (
	"go/ast"
	"go/types"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"snakelab/notebook/internal/eval/syntax"
)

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
			values = append(values, syntax.Ident(e.Pos(), names[i]))
		}
		block.List = append(block.List, syntax.Stmt(e.Pos(), strings.Join(names, ", ")+" := _0", e))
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

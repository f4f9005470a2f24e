package instrument

import (
	"go/ast"
	"go/token"
	"go/types"

	"snakelab/notebook/internal/eval/syntax"
)

// passInput catches standard input on its way into a parameter of type io.Reader.
func (w *waits) passInput(call *ast.CallExpr) {
	callee := w.info.TypeOf(call.Fun)
	if callee == nil { // the call is generated
		return
	}
	signature, ok := callee.Underlying().(*types.Signature)
	if !ok || signature.Params().Len() == 0 {
		return
	}
	last := signature.Params().Len() - 1
	for i, arg := range call.Args {
		param := signature.Params().At(min(i, last)).Type()
		if list, ok := param.(*types.Slice); ok && signature.Variadic() && i >= last {
			param = list.Elem()
		}
		if isNamed(param, "io", "Reader") {
			call.Args[i] = w.input(arg)
		}
	}
}

// input lets the runtime swap e for the cell's input, if e could be os.Stdin.
func (w *waits) input(e ast.Expr) ast.Expr {
	t := w.info.TypeOf(e)
	if pointer, ok := t.(*types.Pointer); ok && isNamed(pointer.Elem(), "os", "File") || t != nil && types.IsInterface(t) {
		return syntax.Expr(e.Pos(), "_rt.Reader(_0)", e)
	}
	return e
}

func isNamed(t types.Type, path, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && is(named.Obj(), path, name)
}

func is(obj types.Object, path, name string) bool {
	return obj != nil && obj.Name() == name && obj.Pkg() != nil && obj.Pkg().Path() == path
}

// orderStderr waits before and after a statement that mentions os.Stderr.
// The two streams are separate pipes, which nothing else keeps in order.
func (w *waits) orderStderr(stmt ast.Stmt) ast.Stmt {
	_, isCall := stmt.(*ast.ExprStmt)
	assign, isAssign := stmt.(*ast.AssignStmt)
	if (isCall || isAssign && assign.Tok != token.DEFINE) && within(stmt, func(n ast.Node) bool {
		name, ok := n.(*ast.Ident)
		return ok && is(w.info.Uses[name], "os", "Stderr")
	}) {
		return syntax.Stmt(stmt.Pos(), "{ _rt.Sync(); _0; _rt.Sync() }", stmt)
	}
	return stmt
}

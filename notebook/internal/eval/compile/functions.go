package compile

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/scope"
)

// storedFunctions returns the source of each function that an assignment at the cell's top level stores.
// Such a function can capture nothing but the session's variables, so :go can compile it in the value's place.
func (l *lowering) storedFunctions(statements []ast.Stmt) map[ast.Node]ipc.Term {
	terms := map[ast.Node]ipc.Term{}
	find := func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.CallExpr: // append and conversions store their arguments; what a function does with them is unknown
			return l.Info.Types[n.Fun].IsBuiltin() || l.Info.Types[n.Fun].IsType()
		case ast.Expr:
			if l.isFunction(n) {
				plain, typed := l.plain(n, l.Cell.bodySource)
				terms[n] = ipc.Term{Source: plain, Typed: typed}
				return false
			}
		}
		return true
	}
	for _, stmt := range statements {
		if _, ok := stmt.(*ast.AssignStmt); ok {
			ast.Inspect(stmt, find)
		}
	}
	return terms
}

// noteFunctions tells the runtime of the stored functions, once those that they use have their hooks.
//
//	mine := func() {}   =>   mine = _rt.Function(func() {}, `{"Source": ...}`).(func())
func (l *lowering) noteFunctions(body *ast.BlockStmt, terms map[ast.Node]ipc.Term) {
	astutil.Apply(body, func(c *astutil.Cursor) bool {
		term, stored := terms[c.Node()]
		if stored {
			e := c.Node().(ast.Expr)
			term.Uses = l.identities(e)
			text, _ := json.Marshal(term) // it holds only strings
			c.Replace(newExpr(e.Pos(), "_rt.Function(_0, _1).("+l.spell(l.Info.TypeOf(e))+")", e, stringLit(e.Pos(), string(text))))
		}
		return !stored && len(terms) > 0
	}, nil)
}

// identities returns the Identity of each name that e uses.
func (l *lowering) identities(e ast.Expr) map[string]string {
	identities := map[string]string{}
	for _, name := range l.uses(e) {
		identities[name] = cmp.Or(l.symbols[name], l.earlier.Lookup(name)).Identity()
	}
	for ident := range mentions(e) { // the cell may go on to give one of these names another meaning
		if earlier := l.earlierOf(l.Info.Uses[ident]); earlier != nil {
			identities[earlier.Name] = earlier.Identity()
		}
	}
	return identities
}

// isFunction reports whether e is a function literal, or the name of a function that is neither generic nor a method.
func (l *lowering) isFunction(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncLit:
		return true
	case *ast.SelectorExpr:
		return l.isFunction(e.Sel)
	case *ast.Ident:
		fn, ok := l.Info.Uses[e].(*types.Func)
		return ok && fn.Signature().Recv() == nil && fn.Signature().TypeParams() == nil && privateType(scope.TextOf(fn.Type())) == ""
	}
	return false
}

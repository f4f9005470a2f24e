package compile

import (
	"cmp"
	"encoding/json"
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/scope"
)

// noteFunctions tells the runtime the source of each function that an assignment at the cell's top level stores.
// Such a function can capture nothing but the session's variables, so :go can compile it in the value's place.
//
//	mine := func() {}   =>   mine = _rt.Function(func() {}, `{"Source": ...}`).(func())
func (l *lowering) noteFunctions(statements []ast.Stmt) {
	note := func(c *astutil.Cursor) bool {
		switch n := c.Node().(type) {
		case *ast.CallExpr: // append and conversions store their arguments; what a function does with them is unknown
			return l.Info.Types[n.Fun].IsBuiltin() || l.Info.Types[n.Fun].IsType()
		case ast.Expr:
			if c.Name() == "Sel" || !l.isFunction(n) {
				return true
			}
			term, _ := json.Marshal(l.termOf(n)) // it holds only strings
			c.Replace(newExpr(n.Pos(), "_rt.Function(_0, _1).("+l.spell(l.Info.TypeOf(n))+")", n, stringLit(n.Pos(), string(term))))
			return false
		}
		return true
	}
	for _, stmt := range statements {
		if _, ok := stmt.(*ast.AssignStmt); ok {
			astutil.Apply(stmt, note, nil)
		}
	}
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

func (l *lowering) termOf(e ast.Expr) ipc.Term {
	src := source{l.source.Name, strings.TrimPrefix(l.source.Code, "\uFEFF")}
	offset := func(pos token.Pos) int {
		p := l.fset.Position(pos)
		lines := strings.SplitAfterN(src.code, "\n", p.Line)
		return min(len(src.code), len(src.code)-len(lines[len(lines)-1])+max(0, p.Column-1))
	}
	from := offset(e.Pos())
	term := ipc.Term{Source: src.cut(from, max(from, offset(e.End()))), Uses: map[string]string{}, Packages: l.packages(e)}
	for _, name := range l.uses(e) {
		term.Uses[name] = cmp.Or(l.symbols[name], l.earlier.Lookup(name)).Identity()
	}
	for n := range ast.Preorder(e) { // the cell may go on to give one of these names another meaning
		ident, _ := n.(*ast.Ident)
		if earlier := l.EarlierOf(l.Info.Uses[ident]); earlier != nil {
			term.Uses[earlier.Name] = earlier.Identity()
		}
	}
	return term
}

// packages returns the import path of each package that node names.
func (d *draft) packages(node ast.Node) map[string]string {
	paths := map[string]string{}
	for n := range ast.Preorder(node) {
		ident, _ := n.(*ast.Ident)
		if name, ok := d.Info.Uses[ident].(*types.PkgName); ok {
			paths[ident.Name] = name.Imported().Path()
		}
	}
	return paths
}

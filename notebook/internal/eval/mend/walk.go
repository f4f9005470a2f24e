package mend

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/native"
)

// walk visits every node of the current function, children first.
func (u *unit) walk(visit func(ast.Node)) {
	var outer []*types.Signature
	astutil.Apply(u.root.Body, func(c *astutil.Cursor) bool {
		if lit, ok := c.Node().(*ast.FuncLit); ok {
			outer, u.sig = append(outer, u.sig), u.signature(lit)
		}
		return c.Node() != nil && c.Name() != "Sel"
	}, func(c *astutil.Cursor) bool {
		if isA[*ast.FuncLit](c.Node()) {
			outer, u.sig = outer[:len(outer)-1], outer[len(outer)-1]
		}
		u.at = c
		visit(c.Node())
		return true
	})
}

// moveTo makes n the origin of the nodes and problems that are made next.
func (u *unit) moveTo(n ast.Node) {
	if pos := n.Pos(); pos.IsValid() {
		u.pos = pos
	}
}

func isA[N ast.Node](n ast.Node) bool {
	_, ok := n.(N)
	return ok
}

// has reports whether the current function has an N. It is many times quicker than a walk.
func has[N ast.Node](u *unit) (found bool) {
	ast.Inspect(u.root.Body, func(n ast.Node) bool {
		found = found || isA[N](n)
		return !found
	})
	return found
}

// inspect visits every N, parents first. It is for passes that replace no node.
func inspect[N ast.Node](u *unit, visit func(N)) {
	for node := range ast.Preorder(u.root.Body) {
		if n, ok := node.(N); ok {
			u.moveTo(n)
			visit(n)
		}
	}
}

// each visits every N, children first, with the cursor on it.
func each[N ast.Node](u *unit, visit func(N)) {
	if !has[N](u) {
		return
	}
	u.walk(func(node ast.Node) {
		if n, ok := node.(N); ok {
			u.moveTo(n)
			visit(n)
		}
	})
}

// rewrite replaces every N for which f returns an expression.
func rewrite[N ast.Expr](u *unit, f func(N) ast.Expr) {
	each(u, func(n N) {
		if e := f(n); e != nil {
			u.at.Replace(e)
		}
	})
}

// expand replaces every N in a list of statements for which f returns some.
// A label moves to the last of them. They need no block around them, because
// every variable ends up with a name of its own.
func expand[N ast.Stmt](u *unit, f func(N) []ast.Stmt) {
	if !has[N](u) {
		return
	}
	u.walk(func(node ast.Node) {
		if u.at.Index() < 0 {
			return
		}
		labeled, _ := node.(*ast.LabeledStmt)
		if u.label = nil; labeled != nil {
			node, u.label = labeled.Stmt, u.Info.ObjectOf(labeled.Label)
		}
		n, ok := node.(N)
		if !ok {
			return
		}
		u.moveTo(n)
		list := f(n)
		if last := len(list) - 1; last >= 0 && labeled != nil {
			labeled.Stmt, list[last] = list[last], labeled
		}
		if list != nil {
			replace(u.at, list)
		}
	})
}

func replace(c *astutil.Cursor, list []ast.Stmt) {
	for _, s := range list {
		c.InsertBefore(s)
	}
	c.Delete()
}

// functions visits the function literals, and then the current function.
func (u *unit) functions(visit func(*types.Signature, *ast.BlockStmt)) {
	each(u, func(lit *ast.FuncLit) { visit(u.signature(lit), lit.Body) })
	u.moveTo(u.root.Body)
	visit(u.root.sig, u.root.Body)
}

// expandOwn is expand within one function's body, without the literals in it.
func expandOwn[N ast.Stmt](u *unit, body *ast.BlockStmt, f func(N) []ast.Stmt) {
	astutil.Apply(body, func(c *astutil.Cursor) bool {
		if n, ok := c.Node().(N); ok {
			u.moveTo(n)
			replace(c, f(n))
			return false
		}
		return !isA[ast.Expr](c.Node())
	}, nil)
}

// contains reports whether root has an N that matches, outside function literals.
func contains[N ast.Node](root ast.Node, match func(N) bool) (found bool) {
	ast.Inspect(root, func(node ast.Node) bool {
		if n, ok := node.(N); ok && !found {
			found = match(n)
		}
		return !found && !isA[*ast.FuncLit](node)
	})
	return found
}

func always[N ast.Node](N) bool { return true }

func (u *unit) typeOf(e ast.Expr) types.Type {
	return types.Unalias(types.Default(cmp.Or[types.Type](u.Info.TypeOf(e), types.Typ[types.Invalid])))
}

// resultsOf returns the types of the results of a call.
func (u *unit) resultsOf(call ast.Expr) []types.Type {
	if results, ok := u.typeOf(call).(*types.Tuple); ok {
		return native.Parts(results)
	}
	return []types.Type{u.typeOf(call)}
}

func (u *unit) typesOfAll(list []ast.Expr) []types.Type {
	all := make([]types.Type, len(list))
	for i, e := range list {
		all[i] = u.typeOf(e)
	}
	return all
}

// signature returns the type of a function, or nil if e is none.
func (u *unit) signature(e ast.Expr) *types.Signature {
	if u.isType(e) || u.builtinName(e) != "" {
		return nil
	}
	sig, _ := u.typeOf(e).Underlying().(*types.Signature)
	return sig
}

// object returns what e names, or nil if e is no name.
func (u *unit) object(e ast.Expr) types.Object {
	id, _ := e.(*ast.Ident)
	if obj := u.Info.Uses[id]; obj != nil {
		return obj
	}
	return u.Info.Defs[id]
}

func (u *unit) builtinName(e ast.Expr) string {
	if b, ok := u.object(e).(*types.Builtin); ok {
		return b.Name()
	}
	return ""
}

func (u *unit) isType(e ast.Expr) bool     { return u.typed[e] || u.Info.Types[e].IsType() }
func (u *unit) isConstant(e ast.Expr) bool { return u.Info.Types[e].Value != nil }

func (u *unit) isNil(e ast.Expr) bool {
	_, ok := u.object(e).(*types.Nil)
	return ok
}

// isCallee reports whether the current expression is being called.
func (u *unit) isCallee() bool { return u.at.Name() == "Fun" }

// hasEffects reports whether evaluating e calls a function.
func (u *unit) hasEffects(e ast.Node) bool {
	return contains(e, func(call *ast.CallExpr) bool { return u.signature(call.Fun) != nil })
}

func isUnary(e ast.Node, op token.Token) bool {
	unary, ok := e.(*ast.UnaryExpr)
	return ok && unary.Op == op
}

func isBlank(e ast.Expr) bool {
	id, ok := e.(*ast.Ident)
	return e == nil || ok && id.Name == "_"
}

// is reports whether the underlying type of t is a T.
func is[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

func hasInfo(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

// elem returns the element type of a pointer, slice, array, map or channel.
func elem(t types.Type) types.Type {
	return t.Underlying().(interface{ Elem() types.Type }).Elem()
}

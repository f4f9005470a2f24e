package compile

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// runtimeAlias is the qualifier of the calls that the worker serves.
var runtimeAlias = scope.Alias(library.Runtime)

// newStmts parses a template, which must be valid. In it _0 to _9 stand for the
// given expressions or statements, and _rt for runtimeAlias. Each new node is at pos.
func newStmts(pos token.Pos, template string, holes ...ast.Node) []ast.Stmt {
	return newDecl(pos, "func _() {"+template+"\n}", holes...).(*ast.FuncDecl).Body.List
}

// newStmt is newStmts for a template of one statement.
func newStmt(pos token.Pos, template string, holes ...ast.Node) ast.Stmt {
	return newStmts(pos, template, holes...)[0]
}

// newExpr is newStmts for a template of one expression.
func newExpr(pos token.Pos, template string, holes ...ast.Node) ast.Expr {
	return newStmt(pos, template, holes...).(*ast.ExprStmt).X
}

// newDecl is newStmts for a template of one declaration.
func newDecl(pos token.Pos, template string, holes ...ast.Node) ast.Decl {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p;"+template, parser.SkipObjectResolution)
	if err != nil {
		panic("template " + template + ": " + err.Error())
	}
	for n := range ast.Preorder(file.Decls[0]) {
		place(n, pos)
		if name, ok := n.(*ast.Ident); ok && name.Name == "_rt" {
			name.Name = runtimeAlias
		}
	}
	if len(holes) > 0 {
		fill(file.Decls[0], holes)
	}
	return file.Decls[0]
}

// newIdent returns a new identifier at pos.
func newIdent(pos token.Pos, name string) *ast.Ident { return &ast.Ident{NamePos: pos, Name: name} }

// place moves n to pos. Positions that are unset stay so, because some of them mean that a token is absent.
func place(n ast.Node, pos token.Pos) {
	fields := reflect.ValueOf(n).Elem()
	for i := range fields.NumField() {
		if field := fields.Field(i); field.Type() == reflect.TypeFor[token.Pos]() && !field.IsZero() {
			field.SetInt(int64(pos))
		}
	}
}

func fill(root ast.Node, holes []ast.Node) {
	astutil.Apply(root, func(c *astutil.Cursor) bool {
		node := c.Node()
		stmt, whole := node.(*ast.ExprStmt)
		if whole {
			node = stmt.X
		}
		name, ok := node.(*ast.Ident)
		if !ok || !strings.HasPrefix(name.Name, "_") {
			return true
		}
		i, err := strconv.Atoi(name.Name[1:])
		if err != nil || i >= len(holes) {
			return true
		}
		if _, isStmt := holes[i].(ast.Stmt); isStmt != whole {
			return true
		}
		c.Replace(holes[i])
		return false
	}, nil)
}

// splitLabels moves the labels of stmt to empty blocks, so that code can be put between them and it.
// A statement whose label break or continue may name keeps that label.
func splitLabels(stmt ast.Stmt) (labels []ast.Stmt, rest ast.Stmt) {
	for {
		label, ok := stmt.(*ast.LabeledStmt)
		if !ok {
			return labels, stmt
		}
		switch label.Stmt.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			return labels, stmt
		}
		stmt, label.Stmt = label.Stmt, &ast.BlockStmt{Lbrace: label.Pos(), Rbrace: label.Pos()}
		labels = append(labels, label)
	}
}

// callRuntime returns a call of a function of the worker. It is the cheap form of a template that nearly every cell needs.
func callRuntime(pos token.Pos, name string, args ...ast.Expr) ast.Stmt {
	fun := &ast.SelectorExpr{X: newIdent(pos, runtimeAlias), Sel: newIdent(pos, name)}
	return &ast.ExprStmt{X: &ast.CallExpr{Fun: fun, Lparen: pos, Args: args, Rparen: pos}}
}

// intLit returns an integer literal at pos.
func intLit(pos token.Pos, n int) ast.Expr {
	return &ast.BasicLit{ValuePos: pos, Kind: token.INT, Value: strconv.Itoa(n)}
}

// isRuntime reports whether e names something that the worker serves.
func isRuntime(e ast.Expr) bool {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		qualifier, ok := selector.X.(*ast.Ident)
		return ok && qualifier.Name == runtimeAlias
	}
	return false
}

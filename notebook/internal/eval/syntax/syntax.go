// Package syntax builds syntax trees from templates, so that a rewrite reads as the code that it makes.
package syntax

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// Runtime is the qualifier of the calls that package rt serves.
var Runtime = scope.Alias(library.Runtime)

// Stmts parses a template, which must be valid. In it _0 to _9 stand for the
// given expressions or statements, and _rt for Runtime. Each new node is at pos.
func Stmts(pos token.Pos, template string, holes ...ast.Node) []ast.Stmt {
	return Decl(pos, "func _() {"+template+"\n}", holes...).(*ast.FuncDecl).Body.List
}

// Stmt is Stmts for a template of one statement.
func Stmt(pos token.Pos, template string, holes ...ast.Node) ast.Stmt {
	return Stmts(pos, template, holes...)[0]
}

// Expr is Stmts for a template of one expression.
func Expr(pos token.Pos, template string, holes ...ast.Node) ast.Expr {
	return Stmt(pos, template, holes...).(*ast.ExprStmt).X
}

// Decl is Stmts for a template of one declaration.
func Decl(pos token.Pos, template string, holes ...ast.Node) ast.Decl {
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p;"+template, parser.SkipObjectResolution)
	if err != nil {
		panic("syntax: " + template + ": " + err.Error())
	}
	for n := range ast.Preorder(file.Decls[0]) {
		place(n, pos)
		if name, ok := n.(*ast.Ident); ok && name.Name == "_rt" {
			name.Name = Runtime
		}
	}
	if len(holes) > 0 {
		fill(file.Decls[0], holes)
	}
	return file.Decls[0]
}

// Ident returns a new identifier at pos.
func Ident(pos token.Pos, name string) *ast.Ident { return &ast.Ident{NamePos: pos, Name: name} }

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

// EditLists replaces each statement of each block and clause below root, innermost first.
func EditLists(root ast.Node, edit func(ast.Stmt) ast.Stmt) {
	var lists [][]ast.Stmt
	for n := range ast.Preorder(root) {
		switch n := n.(type) {
		case *ast.BlockStmt:
			lists = append(lists, n.List)
		case *ast.CaseClause:
			lists = append(lists, n.Body)
		case *ast.CommClause:
			lists = append(lists, n.Body)
		}
	}
	for _, list := range slices.Backward(lists) {
		for i, stmt := range list {
			list[i] = edit(stmt)
		}
	}
}

// SplitLabels moves the labels of stmt to empty blocks, so that code can be put between them and it.
// A statement whose label break or continue may name keeps that label.
func SplitLabels(stmt ast.Stmt) (labels []ast.Stmt, rest ast.Stmt) {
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

// CallRuntime returns a call of a function of package rt. It is the cheap form of a template that nearly every cell needs.
func CallRuntime(pos token.Pos, name string, args ...ast.Expr) ast.Stmt {
	fun := &ast.SelectorExpr{X: Ident(pos, Runtime), Sel: Ident(pos, name)}
	return &ast.ExprStmt{X: &ast.CallExpr{Fun: fun, Lparen: pos, Args: args, Rparen: pos}}
}

// Quote returns a string literal at pos.
func Quote(pos token.Pos, text string) ast.Expr {
	return &ast.BasicLit{ValuePos: pos, Kind: token.STRING, Value: strconv.Quote(text)}
}

// Int returns an integer literal at pos.
func Int(pos token.Pos, n int) ast.Expr {
	return &ast.BasicLit{ValuePos: pos, Kind: token.INT, Value: strconv.Itoa(n)}
}

// IsRuntime reports whether e names something in package rt.
func IsRuntime(e ast.Expr) bool {
	if selector, ok := e.(*ast.SelectorExpr); ok {
		qualifier, ok := selector.X.(*ast.Ident)
		return ok && qualifier.Name == Runtime
	}
	return false
}

// Package syntax builds syntax trees from templates, so that a rewrite reads as the code that it makes.
package syntax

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
func EditLists(root ast.Node, edit func(ast.Stmt) []ast.Stmt) {
	astutil.Apply(root, nil, func(c *astutil.Cursor) bool {
		var list *[]ast.Stmt
		switch n := c.Node().(type) {
		case *ast.BlockStmt:
			list = &n.List
		case *ast.CaseClause:
			list = &n.Body
		case *ast.CommClause:
			list = &n.Body
		default:
			return true
		}
		var edited []ast.Stmt
		for _, stmt := range *list {
			edited = append(edited, edit(stmt)...)
		}
		*list = edited
		return true
	})
}

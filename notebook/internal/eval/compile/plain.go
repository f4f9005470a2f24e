package compile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ast/astutil"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/scope"
)

// This file writes a cell's code as plain Go, for the real compiler. That is done when the code is
// checked, so its names keep their meaning whatever later cells declare or import.

// OwnSuffix sets apart a name of the user's for which Go has another use.
const OwnSuffix = "__0"

// PlainName returns what plain Go calls one of the session's names.
func PlainName(name string) string {
	if name == "main" || name == "init" || types.Universe.Lookup(name) != nil {
		return name + OwnSuffix
	}
	return name
}

// PlainType returns a stub or a type in plain Go, with the user's types that it needs.
func PlainType(text scope.Text) ipc.Term {
	uses := map[string]string{}
	return ipc.Term{Uses: uses, Source: text.Spell(func(id string) string {
		uses[Typed(id)] = id
		return PlainName(Typed(id))
	})}
}

// PlainEcho returns the statement that shows the value of a cell's only expression, and the names that it uses.
func (r *Checked) PlainEcho() (statement string, uses []string) {
	stmt := r.Cell.Expression()
	plain, _ := r.plain(stmt.X, r.Cell.bodySource)
	return r.echo(stmt, true, plain), r.uses(stmt.X)
}

// PlainProgram returns what follows the package clause of a program, which may leave
// out imports and leave variables unused. It returns "" if the source is not valid as a cell.
func PlainProgram(source string) (plain string) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "", source, parser.SkipObjectResolution)
	if err != nil {
		return ""
	}
	cell := &Cell{Program: true, Imports: file.Imports}
	for _, decl := range file.Decls {
		if group, ok := decl.(*ast.GenDecl); !ok || group.Tok != token.IMPORT {
			cell.Decls = append(cell.Decls, &Decl{Node: decl})
		}
	}
	r := Check(fset, scope.New(), cell)
	if len(r.Errors) > 0 || r.Pkg.Scope().Lookup("main") == nil {
		return ""
	}
	for _, spec := range file.Imports {
		plain += "import _ " + spec.Path.Value + "\n" // its users get an alias
	}
	for _, decl := range cell.Decls {
		text, _ := r.plain(decl.Node, source)
		plain += text
	}
	return plain
}

// PlainImports returns the paths of the packages that plain Go names, sorted.
func PlainImports(source string) (paths []string) {
	words, _ := scan(source)
	for _, w := range words {
		if path, ok := scope.Unalias(w.name); ok {
			paths = append(paths, path)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// An edit replaces the text from one position to another.
type edit struct {
	from, to token.Pos
	text     string
}

// plain returns a node in plain Go and as it was typed, both with their position. The source is the end of the node's file.
func (r *Checked) plain(node ast.Node, source string) (plain, typed string) {
	edits := useLocals(node, r.Info)
	for ident := range mentions(node) {
		if name := r.plainIdent(ident); name != ident.Name {
			edits = append(edits, edit{ident.Pos(), ident.End(), name})
		}
	}
	slices.SortStableFunc(edits, func(e, f edit) int { return cmp.Or(cmp.Compare(e.from, f.from), cmp.Compare(e.to, f.to)) })
	file := r.Fset.File(node.Pos())
	start := token.Pos(file.Base() + file.Size() - len(source))
	var b strings.Builder
	done := node.Pos()
	for _, e := range edits {
		next := r.Fset.Position(e.to) // a directive puts the columns back
		fmt.Fprintf(&b, "%s%s/*line :%d:%d*/", source[done-start:e.from-start], e.text, next.Line, max(1, next.Column))
		done = e.to
	}
	at := At(r.Fset.Position(node.Pos()))
	return at + b.String() + source[done-start:node.End()-start], at + source[node.Pos()-start:node.End()-start]
}

func (r *Checked) plainIdent(ident *ast.Ident) string {
	obj := cmp.Or(r.Info.Uses[ident], r.Info.Defs[ident])
	_, isFunc := obj.(*types.Func)
	switch name, isPackage := obj.(*types.PkgName); {
	case obj == nil || obj.Pkg() == nil || obj.Parent() == nil || isFunc && ident.Name == "init":
	case isPackage:
		return scope.Alias(name.Imported().Path())
	case r.isDeclared(obj):
		return PlainName(ident.Name)
	case obj.Parent() == obj.Pkg().Scope():
		return scope.Alias(obj.Pkg().Path()) + "." + ident.Name
	}
	return ident.Name
}

// useLocals mentions each local variable once more, since cells may leave one unused and Go may not.
func useLocals(root ast.Node, info *types.Info) (edits []edit) {
	ast.PreorderStack(root, nil, func(n ast.Node, stack []ast.Node) bool {
		ident, _ := n.(*ast.Ident)
		obj, defined := info.Defs[ident]
		if _, isVar := obj.(*types.Var); !defined || obj != nil && !isVar || ident.Name == "_" {
			return true
		}
		if at := firstUse(stack); at.IsValid() {
			edits = append(edits, edit{at, at, "; _ = " + ident.Name + ";"})
		}
		return true
	})
	return edits
}

// firstUse returns the first place where a statement can use the variable whose
// definition has the given ancestors, or no position if it is not a local.
func firstUse(stack []ast.Node) token.Pos {
	last := len(stack) - 1
	switch parent := stack[last].(type) {
	case *ast.RangeStmt:
		return parent.Body.Lbrace + 1
	case *ast.ValueSpec:
		if last < 2 {
			return token.NoPos
		}
		return stack[last-2].End()
	case *ast.AssignStmt:
		var clauses []ast.Stmt
		switch owner := stack[last-1].(type) {
		case *ast.IfStmt:
			return owner.Body.Lbrace + 1
		case *ast.ForStmt:
			return owner.Body.Lbrace + 1
		case *ast.SwitchStmt:
			clauses = owner.Body.List
		case *ast.TypeSwitchStmt:
			clauses = owner.Body.List
		case *ast.CommClause:
			return max(parent.End(), owner.Colon+1)
		default:
			return parent.End()
		}
		if len(clauses) > 0 {
			return clauses[0].(*ast.CaseClause).Colon + 1
		}
	}
	return token.NoPos
}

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
			c.Replace(newExpr(e.Pos(), fmt.Sprintf("_rt.Function(_0, %q).(%s)", text, l.spell(l.Info.TypeOf(e))), e))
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

package compile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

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
		uses[scope.Typed(id)] = id
		return PlainName(scope.Typed(id))
	})}
}

// PlainEcho returns the statement that shows the value of a cell's only expression, and the names that it uses.
func (r *Checked) PlainEcho() (statement string, uses []string) {
	stmt := r.Cell.Expression()
	return r.echo(stmt, true, r.plain(stmt.X)), r.uses(stmt.X)
}

// PlainProgram returns what follows the package clause of a program, which may leave
// out imports and leave variables unused. It returns "" if the code is not valid as a cell.
func PlainProgram(name, code string) (plain string) {
	fset := token.NewFileSet()
	cell, err := Parse(fset, name, code)
	if err != nil || len(cell.Body) > 0 {
		return ""
	}
	r := Check(fset, scope.New(), cell)
	if len(r.Errors) > 0 || r.Pkg.Scope().Lookup("main") == nil {
		return ""
	}
	for _, spec := range cell.Imports {
		plain += "import _ " + spec.Path.Value + "\n" // its users get an alias
	}
	for _, decl := range cell.Decls {
		plain += r.plain(decl.Node)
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

// plain returns a node in plain Go, with its position.
func (r *Checked) plain(node ast.Node) string {
	renamings := r.renamings(node, func(typed string, obj types.Object) string {
		if _, isFunc := obj.(*types.Func); isFunc && typed == "init" {
			return typed
		}
		return PlainName(typed)
	})
	return r.edited(node, append(useLocals(node, r.Info), renamings...)...)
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
			edits = append(edits, insert(at, "; _ = "+ident.Name+";"))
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

// noteFunctions tells the runtime the source of each function that an assignment at the cell's top level stores.
// Such a function can capture nothing but the session's variables, so :go can compile it in the value's place.
//
//	mine := func() {}   =>   mine = Function(func() {}, `{"Source": ...}`).(func())
func (l *lowering) noteFunctions(stored ast.Node) (edits []edit) {
	ast.Inspect(stored, func(n ast.Node) bool {
		if call, ok := n.(*ast.CallExpr); ok { // append and conversions store their arguments; what a function does with them is unknown
			return l.Info.Types[call.Fun].IsBuiltin() || l.Info.Types[call.Fun].IsType()
		}
		e, _ := n.(ast.Expr)
		if !l.isFunction(e) {
			return true
		}
		term, _ := json.Marshal(ipc.Term{Source: l.plain(e), Typed: l.edited(e), Uses: l.identities(e)}) // it holds only strings
		edits = append(edits, insert(e.Pos(), runtimeAlias+".Function("), insert(e.End(), fmt.Sprintf(", %q).(%s)", term, l.spell(l.Info.TypeOf(e)))))
		return false
	})
	return edits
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
		return ok && fn.Signature().Recv() == nil && fn.Signature().TypeParams() == nil && privateType(fn.Type()) == ""
	}
	return false
}

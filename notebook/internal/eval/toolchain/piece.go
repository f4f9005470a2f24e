package toolchain

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// A piece is one declaration, with what only cells allow put into plain Go.
type piece struct {
	text    string
	imports map[string]bool
	effects
	place place // of a variable or an init function; other pieces come before all cells
}

// An edit replaces the text from one position to another.
type edit struct {
	from, to token.Pos
	text     string
}

// piece reads a declaration's source. The symbol is one that it declares, or nil.
func (a *assembler) piece(source string, symbol *scope.Symbol) (*piece, error) {
	if p := a.pieces[source]; p != nil {
		return p, nil
	}
	decl, err := compile.ParseDecl(a.fset, source, "")
	if err != nil {
		return nil, err
	}
	// Errors are left to the compiler, which sees the whole program.
	checked := compile.Check(a.fset, a.scope, &compile.Cell{Decls: []*compile.Decl{decl}})
	p := &piece{imports: map[string]bool{}, place: place{cell: -1}}
	a.pieces[source] = p

	edits, renamed := useLocals(decl.Node, checked.Info), map[*ast.Ident]bool{}
	rename := func(ident *ast.Ident, name string) {
		if renamed[ident] = true; name != ident.Name {
			edits = append(edits, edit{ident.Pos(), ident.End(), name})
		}
	}
	qualifier := func(path string) string {
		p.imports[path] = true
		return scope.Alias(path)
	}
	if symbol != nil && symbol.Kind == scope.Const {
		for _, ident := range decl.Idents() {
			if now := a.scope.Lookup(ident.Name); now == nil || now.Source != source {
				rename(ident, "_") // a later cell has taken this name of the group
			}
		}
	}
	// A name that was not the user's when the symbol was declared keeps the meaning that it had.
	later := func(ident *ast.Ident) bool {
		return symbol != nil && checked.EarlierOf(checked.Info.Uses[ident]) != nil && !slices.Contains(symbol.Uses, ident.Name)
	}
	for n := range ast.Preorder(decl.Node) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			renamed[selector.Sel] = true
		}
		ident, ok := n.(*ast.Ident)
		if !ok || renamed[ident] {
			continue
		}
		obj := checked.Info.Uses[ident]
		if obj == nil {
			obj = checked.Info.Defs[ident]
		}
		if obj == nil && (ident.Name == "main" || ident.Name == "init") && a.isVariable(ident.Name) {
			return nil, refuse(ident.Name, "Go keeps that name for a function", "Give it another name.")
		}
		if later(ident) {
			obj = a.earlierMeaning(ident.Name)
			delete(checked.Info.Uses, ident)
		}
		switch name, isPackage := obj.(*types.PkgName); {
		case obj == nil || obj.Pkg() == nil:
		case isPackage:
			rename(ident, qualifier(name.Imported().Path()))
		case isGlobal(checked, obj):
			rename(ident, safeName(obj))
		case obj.Parent() == obj.Pkg().Scope():
			rename(ident, qualifier(obj.Pkg().Path())+"."+ident.Name)
		}
	}
	p.text, p.effects = a.apply(source, decl.Node.Pos(), edits), effectsOf(checked, decl.Node)
	return p, nil
}

// earlierMeaning returns what a name meant before the user declared it, or nil if it was predeclared.
func (a *assembler) earlierMeaning(name string) types.Object {
	path, ok := a.scope.Imported(name)
	if !ok {
		path, _ = library.PathOf(name)
	}
	if pkg, err := library.Load(path); err == nil {
		return types.NewPkgName(token.NoPos, pkg, name, pkg)
	}
	return library.Preloaded(name)
}

// isGlobal reports whether obj is one of the session's names.
func isGlobal(checked *compile.Checked, obj types.Object) bool {
	if _, isPackage := obj.(*types.PkgName); obj == nil || isPackage || obj.Pkg() != checked.Pkg || obj.Parent() == nil {
		return false
	}
	return obj.Parent() == checked.Pkg.Scope() || obj.Parent() == checked.TopLevel || checked.EarlierOf(obj) != nil
}

// ownSuffix sets apart a name of the user's that Go, or code from before it, has another use for.
const ownSuffix = "__0"

func safeName(obj types.Object) string {
	name := obj.Name()
	if name == "main" || types.Universe.Lookup(name) != nil {
		return name + ownSuffix
	}
	return name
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

// apply edits the source in which pos lies. A directive after each edit puts the columns back.
func (a *assembler) apply(source string, pos token.Pos, edits []edit) string {
	slices.SortStableFunc(edits, func(e, f edit) int { return cmp.Or(cmp.Compare(e.from, f.from), cmp.Compare(e.to, f.to)) })
	file := a.fset.File(pos)
	start := token.Pos(file.Base() + file.Size() - len(source)) // a package clause was put before it
	var b strings.Builder
	done := start
	for _, e := range edits {
		next := a.fset.Position(e.to)
		fmt.Fprintf(&b, "%s%s/*line :%d:%d*/", source[done-start:e.from-start], e.text, next.Line, max(1, next.Column))
		done = e.to
	}
	return b.String() + source[done-start:]
}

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

// An edit replaces the text from one position to another.
type edit struct {
	from, to token.Pos
	text     string
}

// declare adds a declaration to the unit, and gives the name to its first blank identifier, unless that is "_" too.
// The symbol says what the names in the source meant. If it is nil, they mean what they do now.
func (a *assembler) declare(name, source string, symbol *scope.Symbol) error {
	decl, err := compile.ParseDecl(a.fset, source, "")
	if err != nil {
		return err
	}
	// Errors are left to the compiler, which sees the whole unit.
	checked := compile.Check(a.fset, a.Scope, &compile.Cell{Decls: []*compile.Decl{decl}})
	plain := a.apply(source, decl.Node.Pos(), a.edits(decl, checked, symbol))
	a.decls, a.unit.typed = append(a.decls, strings.Replace(plain, "_", name, 1)), append(a.unit.typed, source)
	return nil
}

// edits puts what only cells allow into plain Go, and notes the packages and the names that the declaration needs.
func (a *assembler) edits(decl *compile.Decl, checked *compile.Checked, symbol *scope.Symbol) []edit {
	edits, renamed := useLocals(decl.Node, checked.Info), map[*ast.Ident]bool{}
	rename := func(ident *ast.Ident, name string) {
		if renamed[ident] = true; name != ident.Name {
			edits = append(edits, edit{ident.Pos(), ident.End(), name})
		}
	}
	if symbol != nil && symbol.Kind == scope.Const {
		for _, ident := range decl.Idents() {
			if now := a.Scope.Lookup(ident.Name); now == nil || now.Source != symbol.Source {
				rename(ident, "_") // a later cell has taken this name of the group
			}
		}
	}
	if fn, ok := decl.Node.(*ast.FuncDecl); ok && fn.Name.Name == "init" {
		renamed[fn.Name] = true // of a program
	}
	for n := range ast.Preorder(decl.Node) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			renamed[selector.Sel] = true
		}
		if ident, ok := n.(*ast.Ident); ok && !renamed[ident] {
			rename(ident, a.plainName(ident, checked, symbol))
		}
	}
	return edits
}

// plainName returns what stands for an identifier. It keeps the meaning that it had, whatever later cells have declared or imported.
func (a *assembler) plainName(ident *ast.Ident, checked *compile.Checked, symbol *scope.Symbol) string {
	name, obj := ident.Name, cmp.Or(checked.Info.Uses[ident], checked.Info.Defs[ident])
	wasUsers := a.Scope.Lookup(name) != nil && (symbol == nil || slices.Contains(symbol.Uses, name))
	pkg, isPackage := obj.(*types.PkgName)
	if symbol != nil && (isPackage || checked.EarlierOf(obj) != nil && !wasUsers) {
		if path, ok := symbol.Packages[name]; ok {
			return a.qualifier(path)
		}
		obj = library.Preloaded(name) // or nil, if it was predeclared
	}
	if path, isAlias := scope.Unalias(name); isAlias {
		return a.qualifier(path)
	}
	switch {
	case isPackage:
		return a.qualifier(pkg.Imported().Path())
	case isGlobal(checked, obj), wasUsers && isReserved(name) && (obj == nil || obj.Parent() == types.Universe): // a variable that only statements see
		a.needed = append(a.needed, name)
		return safeName(name)
	case obj != nil && obj.Pkg() != nil && obj.Parent() == obj.Pkg().Scope():
		return a.qualifier(obj.Pkg().Path()) + "." + name
	}
	return name
}

func (a *assembler) qualifier(path string) string {
	a.imports[path] = true
	return scope.Alias(path)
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

func isReserved(name string) bool {
	return name == "main" || name == "init" || types.Universe.Lookup(name) != nil
}

func safeName(name string) string {
	if isReserved(name) {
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

package compile

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/eval/scope"
)

// An edit replaces the source from one position to another.
type edit struct {
	from, to token.Pos
	text     string
}

func insert(at token.Pos, text string) edit { return edit{at, at, text} }

// edited returns the source of a node with the edits made. Line directives keep the rest where it was typed.
func (r *Checked) edited(node ast.Node, edits ...edit) string {
	slices.SortStableFunc(edits, func(e, f edit) int { return cmp.Or(cmp.Compare(e.from, f.from), cmp.Compare(e.to, f.to)) })
	file := r.Fset.File(node.Pos())
	source, done := r.Cell.sources[file], file.Offset(node.Pos())
	var b strings.Builder
	for _, e := range edits {
		next := r.Fset.Position(e.to)
		fmt.Fprintf(&b, "%s%s/*line :%d:%d*/", source[done:file.Offset(e.from)], e.text, next.Line, max(1, next.Column))
		done = file.Offset(e.to)
	}
	return r.at(node.Pos()) + b.String() + source[done:file.Offset(node.End())]
}

func (r *Checked) at(pos token.Pos) string { return At(r.Fset.Position(pos)) }

// renamings returns the edits that qualify the library's names by their package's alias, and that give the session's to rename.
func (r *Checked) renamings(node ast.Node, rename func(typed string, obj types.Object) string) (edits []edit) {
	selected := map[*ast.Ident]bool{}
	for n := range ast.Preorder(node) {
		if selector, ok := n.(*ast.SelectorExpr); ok {
			selected[selector.Sel] = true
		}
		ident, _ := n.(*ast.Ident)
		obj := namesake(cmp.Or(r.Info.Uses[ident], r.Info.Defs[ident]))
		if obj == nil || obj.Pkg() == nil || obj.Parent() == nil {
			continue
		}
		name := ident.Name
		if imported, ok := obj.(*types.PkgName); ok {
			name = scope.Alias(imported.Imported().Path())
		} else if r.isDeclared(obj) {
			name = rename(name, obj)
		} else if native.IsGlobal(obj) && !selected[ident] {
			name = scope.Alias(obj.Pkg().Path()) + "." + name
		}
		if name != ident.Name {
			edits = append(edits, edit{ident.Pos(), ident.End(), name})
		}
	}
	return edits
}

// namesake returns the type of the session's that an embedded field is named after, and any other object as it is.
func namesake(obj types.Object) types.Object {
	if field, ok := obj.(*types.Var); ok && field.Embedded() {
		t := field.Type()
		if pointer, ok := t.(*types.Pointer); ok {
			t = pointer.Elem()
		}
		if named, ok := t.(interface{ Obj() *types.TypeName }); ok && native.IsUsers(named.Obj()) {
			return named.Obj()
		}
	}
	return obj
}

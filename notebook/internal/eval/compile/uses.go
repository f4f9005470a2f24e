package compile

import (
	"fmt"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/eval/scope"
)

// uses returns the package-level names and the methods that node refers to. They
// include the methods that do not exist yet, but would take the place of a promoted one.
func (r *Checked) uses(node ast.Node) []string {
	names := map[string]bool{}
	for n := range ast.Preorder(node) {
		switch n := n.(type) {
		case *ast.SelectorExpr:
			r.addHiders(names, r.Info.Selections[n])
		case *ast.Ident:
			if obj := r.Info.Uses[n]; r.isDeclared(obj) {
				names[NameOf(obj)] = true
			}
			for arg := range r.Info.Instances[n].TypeArgs.Types() { // generic code may call any of its methods
				arg, _ = native.Deref(arg)
				for method := range types.NewMethodSet(types.NewPointer(arg)).Methods() {
					r.addHiders(names, method)
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// isDeclared reports whether obj is a method, or a name at the top level of some cell.
func (r *Checked) isDeclared(obj types.Object) bool {
	if _, imported := obj.(*types.PkgName); obj == nil || imported || obj.Pkg() != r.Pkg {
		return false
	}
	_, isFunc := obj.(*types.Func)
	return isFunc || obj.Parent() == r.Pkg.Scope() || obj.Parent() == r.TopLevel || r.earlierOf(obj) != nil
}

// addHiders adds the methods that would hide a promoted field or method, if a later cell declared one for the type or for one that it embeds.
func (r *Checked) addHiders(names map[string]bool, selection *types.Selection) {
	if selection == nil || len(selection.Index()) == 1 {
		return
	}
	seen := map[types.Type]bool{}
	for queue := []types.Type{selection.Recv()}; len(queue) > 0; queue = queue[1:] {
		t, _ := native.Deref(queue[0])
		if named, ok := t.(*types.Named); ok && named.Obj().Pkg() == r.Pkg {
			names[named.Obj().Name()+"."+selection.Obj().Name()] = true
		}
		if s, ok := t.Underlying().(*types.Struct); ok && !seen[t] {
			seen[t] = true
			for field := range s.Fields() {
				if field.Embedded() {
					queue = append(queue, field.Type())
				}
			}
		}
	}
}

// closureUses is uses for the functions that the cell's top level stores in a variable, or in a part of it.
func (r *Checked) closureUses(variable types.Object) (names []string) {
	if !native.Reaches(variable.Type(), func(t types.Type) bool { _, ok := t.Underlying().(*types.Signature); return ok }) {
		return nil
	}
	add := func(value ast.Expr) {
		for n := range ast.Preorder(value) {
			switch n := n.(type) {
			case *ast.FuncLit:
				names = append(names, r.uses(n)...)
			case *ast.SelectorExpr:
				hiders := map[string]bool{}
				r.addHiders(hiders, r.Info.Selections[n])
				names = append(names, slices.Sorted(maps.Keys(hiders))...)
			case *ast.Ident:
				if fn, ok := r.Info.Uses[n].(*types.Func); ok && r.isDeclared(fn) {
					names = append(names, NameOf(fn))
				}
			}
		}
	}
	for _, initializer := range r.Info.InitOrder {
		if slices.Contains(initializer.Lhs, variable.(*types.Var)) {
			add(initializer.Rhs)
		}
	}
	for _, stmt := range r.Cell.Body {
		for name, value := range stores(stmt) {
			if r.Info.ObjectOf(name) == variable {
				add(value)
			}
		}
	}
	return names
}

// storesInEarlierVariables returns the earlier variables that the cell gives more functions to hold, with what those use.
func (r *Checked) storesInEarlierVariables() (symbols []scope.Symbol) {
	for _, stmt := range r.Cell.Body {
		for name := range stores(stmt) {
			earlier := r.earlierOf(r.Info.Uses[name])
			if earlier == nil {
				continue
			}
			if uses := r.closureUses(r.Info.Uses[name]); uses != nil {
				symbol := *earlier
				symbol.Uses = slices.Compact(slices.Sorted(slices.Values(slices.Concat(earlier.Uses, uses))))
				symbols = append(symbols, symbol)
			}
		}
	}
	return symbols
}

// refuseUnset keeps a variable that never got its value from passing for zero.
// It is an error to use one, or to use a function that does.
func (d *draft) refuseUnset() {
	roots := []ast.Node{&ast.BlockStmt{List: d.Cell.Body}}
	for _, initializer := range d.Info.InitOrder {
		roots = append(roots, initializer.Rhs)
	}
	decls := map[string]*Decl{}
	for _, def := range d.definitions() {
		decls[def.name] = def.decl
	}
	seen := map[string]bool{}
	for _, root := range roots {
		for n := range ast.Preorder(root) {
			ident, _ := n.(*ast.Ident)
			obj := d.Info.Uses[ident]
			unset := d.earlierOf(obj)
			if d.isDeclared(obj) && (unset == nil || unset.Unset == "") {
				unset = d.findUnset([]string{NameOf(obj)}, decls, seen)
			}
			if unset != nil && unset.Unset != "" {
				d.Errors = append(d.Errors, types.Error{Pos: ident.Pos(), Msg: unset.Name + " has no value: " + unset.Unset})
			}
		}
	}
}

// findUnset returns an earlier variable without a value that the names lead to, or nil. decls are those of this cell.
func (d *draft) findUnset(names []string, decls map[string]*Decl, seen map[string]bool) *scope.Symbol {
	for ; len(names) > 0; names = names[1:] {
		name := names[0]
		if seen[name] {
			continue
		}
		seen[name] = true
		decl, defined := decls[name]
		switch symbol := d.earlier.Lookup(name); {
		case decl != nil:
			names = append(names, d.uses(decl.Node)...)
		case defined || symbol == nil:
		case symbol.Unset != "":
			return symbol
		default:
			names = append(names, symbol.Uses...)
		}
	}
	return nil
}

// warnOfStaleVariables names the variables whose types the cell redefines.
func (d *draft) warnOfStaleVariables() {
	for _, def := range d.definitions() {
		before := d.earlier.Lookup(def.name)
		if before == nil || before.Kind != scope.Type {
			continue
		}
		var names []string
		for _, symbol := range d.untouchedVariables() {
			if symbol.Stub.Mentions(before.ID) {
				names = append(names, symbol.Name)
			}
		}
		if len(names) > 0 {
			d.warnings = append(d.warnings, fmt.Sprintf("the earlier %s stays the type of %s until defined again", def.name, strings.Join(names, ", ")))
		}
	}
}

// warnOfStaleClosures names the variables that hold functions which use what the cell has changed.
// Unlike a declared function, such a value cannot be compiled again without running the statement that holds it.
func (d *draft) warnOfStaleClosures() {
	if len(d.followed) == 0 {
		return
	}
	for _, symbol := range d.untouchedVariables() {
		if i := slices.IndexFunc(symbol.Uses, func(name string) bool { return d.followed[name] }); i >= 0 {
			d.warnings = append(d.warnings, fmt.Sprintf("%s keeps using the earlier %s until defined again", symbol.Name, symbol.Uses[i]))
		}
	}
}

// untouchedVariables returns the earlier variables that have a value, and that the cell does not define again.
func (d *draft) untouchedVariables() []*scope.Symbol {
	defined := d.definitions()
	return d.earlier.Select(func(symbol *scope.Symbol) bool {
		return symbol.Kind == scope.Var && symbol.Unset == "" &&
			!slices.ContainsFunc(defined, func(def definition) bool { return def.name == symbol.Name })
	})
}

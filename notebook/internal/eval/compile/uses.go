package compile

import (
	"cmp"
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
			addHiders(names, r.Info.Selections[n])
		case *ast.Ident:
			if obj := r.Info.Uses[n]; r.isDeclared(obj) {
				names[NameOf(obj)] = true
			}
			for arg := range r.Info.Instances[n].TypeArgs.Types() { // generic code may call any of its methods
				arg, _ = native.Deref(arg)
				for method := range types.NewMethodSet(types.NewPointer(arg)).Methods() {
					addHiders(names, method)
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

// addHiders adds the methods that could hide a promoted field or method: those of its name, of the type and of each type in it.
func addHiders(names map[string]bool, selection *types.Selection) {
	if selection == nil || len(selection.Index()) == 1 {
		return
	}
	native.Reaches(selection.Recv(), func(t types.Type) bool {
		if named, ok := types.Unalias(t).(*types.Named); ok && native.IsUsers(named.Obj()) {
			names[named.Obj().Name()+"."+selection.Obj().Name()] = true
		}
		return false
	})
}

// noteUses adds to the Uses of each variable that can hold a function what the functions in its value use.
func (l *lowering) noteUses(variables []*types.Var, values []ast.Expr) {
	for i, variable := range variables {
		if variable == nil || !l.isDeclared(variable) || !native.Reaches(variable.Type(), isSignature) {
			continue
		}
		symbol := l.symbols[variable.Name()]
		if earlier := l.earlierOf(variable); earlier != nil {
			symbol = cmp.Or(l.refilled[earlier.Name], new(*earlier))
			l.refilled[earlier.Name] = symbol
		}
		ast.Inspect(values[min(i, len(values)-1)], func(n ast.Node) bool {
			e, _ := n.(ast.Expr)
			if l.Info.Types[e].IsValue() && isSignature(l.Info.TypeOf(e)) {
				symbol.Uses = slices.Compact(slices.Sorted(slices.Values(slices.Concat(symbol.Uses, l.uses(e)))))
				return false
			}
			return true
		})
	}
}

func isSignature(t types.Type) bool {
	_, ok := t.Underlying().(*types.Signature)
	return ok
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
			if unset != nil {
				d.fail(ident.Pos(), unset.Name+" has no value: "+unset.Unset)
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

// warnOfStaleValues names the earlier variables whose type the cell has changed, or which hold a function that uses what
// it has changed. Unlike a declaration, a value cannot be compiled again without running the statement that made it.
func (d *draft) warnOfStaleValues() {
	defined := d.definitions()
	for _, changed := range defined {
		if !d.followed[changed.name] {
			continue
		}
		var typed []string
		for _, v := range d.earlier.Select(func(v *scope.Symbol) bool { return v.Kind == scope.Var && v.Unset == "" }) {
			switch before := d.earlier.Lookup(changed.name); {
			case slices.ContainsFunc(defined, func(def definition) bool { return def.name == v.Name }):
			case before != nil && v.Stub.Mentions(before.ID):
				typed = append(typed, v.Name)
			case slices.Contains(v.Uses, changed.name):
				d.warnings = append(d.warnings, fmt.Sprintf("%s keeps using the earlier %s until defined again", v.Name, changed.name))
			}
		}
		if len(typed) > 0 {
			d.warnings = append(d.warnings, fmt.Sprintf("the earlier %s stays the type of %s until defined again", changed.name, strings.Join(typed, ", ")))
		}
	}
}

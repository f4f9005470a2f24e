package compile

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/scope"
)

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

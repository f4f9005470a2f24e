package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/scope"
)

// refuseUnset keeps a variable that never got its value from passing for zero. To use one
// is an error, and to call a function that might read one draws a warning.
func (d *draft) refuseUnset() {
	roots := []ast.Node{&ast.BlockStmt{List: d.cell.Body}}
	for _, initializer := range d.Info.InitOrder {
		roots = append(roots, initializer.Rhs)
	}
	for _, root := range roots {
		for n := range ast.Preorder(root) {
			ident, _ := n.(*ast.Ident)
			if symbol := d.EarlierOf(d.Info.Uses[ident]); symbol != nil && symbol.Unset != "" {
				d.Errors = append(d.Errors, types.Error{Pos: ident.Pos(), Msg: ident.Name + " has no value: " + symbol.Unset})
			}
		}
		d.warnOfUnset(d.uses(root))
	}
}

func (d *draft) warnOfUnset(names []string) {
	defined := map[string]definition{}
	for _, def := range d.definitions() {
		defined[def.name] = def
	}
	for seen := map[string]bool{}; len(names) > 0; names = names[1:] {
		name := names[0]
		if seen[name] {
			continue
		}
		seen[name] = true
		if def, ok := defined[name]; ok {
			if def.decl != nil {
				names = append(names, d.uses(def.decl.Node)...)
			}
		} else if symbol := d.earlier.Lookup(name); symbol != nil {
			names = append(names, symbol.Uses...)
			if symbol.Unset != "" {
				d.warnings = append(d.warnings, fmt.Sprintf("this cell may read %s, which is zero: %s", name, symbol.Unset))
			}
		}
	}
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
			if slices.Contains(symbol.Stub.Types(), before.ID) {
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

// warnOfStaleInterfaces names the variables whose interfaces may hold values of a type that the cell changes under them.
func (d *draft) warnOfStaleInterfaces() {
	for _, def := range d.definitions() {
		owner, method, isMethod := strings.Cut(def.name, ".")
		if !isMethod || d.Earlier[owner] == nil {
			continue
		}
		var holders []string
		var fate string
		switch before := d.Predecessor(def.name); {
		case before != nil && !isSameMethod(before, def.obj):
			holders, fate = d.holders(func(t types.Type) bool { return needs(t, method) }), "that lacks the earlier method "+method
		case before == nil && method == "Error":
			holders, fate = d.holders(comparesInterfaces), "from before it was an error, which equals no new one as a map's key or in a struct"
		}
		if len(holders) > 0 {
			d.warnings = append(d.warnings, fmt.Sprintf("until defined again, %s may hold a value of type %s %s", strings.Join(holders, ", "), owner, fate))
		}
	}
}

func isSameMethod(a, b types.Object) bool {
	return types.Identical(a.Type(), b.Type()) && reflect.TypeOf(receiver(a.(*types.Func))) == reflect.TypeOf(receiver(b.(*types.Func)))
}

// needs reports whether t is an interface with the method.
func needs(t types.Type, method string) bool {
	i, ok := t.Underlying().(*types.Interface)
	return ok && slices.ContainsFunc(slices.Collect(i.Methods()), func(m *types.Func) bool { return m.Name() == method })
}

// comparesInterfaces reports whether == or a lookup in a t compares interfaces that need not hold errors.
func comparesInterfaces(t types.Type) bool {
	if m, ok := t.Underlying().(*types.Map); ok {
		t = m.Key()
	} else if _, pointer := t.Underlying().(*types.Pointer); pointer || types.IsInterface(t) || !types.Comparable(t) {
		return false
	}
	return reaches(t, func(t types.Type) bool { return types.IsInterface(t) && !needs(t, "Error") })
}

// holders returns the untouched variables whose types have a part that matches.
func (d *draft) holders(match func(types.Type) bool) (names []string) {
	var all Cell // which mentions them, since only what a cell mentions gets a type
	for _, symbol := range d.untouchedVariables() {
		all.Body = append(all.Body, newStmt(token.NoPos, "_ = "+symbol.Name))
	}
	checked := Check(d.fset, d.earlier, &all)
	for _, stmt := range all.Body {
		name := stmt.(*ast.AssignStmt).Rhs[0].(*ast.Ident)
		if t := checked.Info.TypeOf(name); t != nil && reaches(t, match) {
			names = append(names, name.Name)
		}
	}
	return names
}

// untouchedVariables returns the earlier variables that have a value, and that the cell does not define again.
func (d *draft) untouchedVariables() []*scope.Symbol {
	defined := d.definitions()
	return d.earlier.Select(func(symbol *scope.Symbol) bool {
		return symbol.Kind == scope.Var && symbol.Unset == "" &&
			!slices.ContainsFunc(defined, func(def definition) bool { return def.name == symbol.Name })
	})
}

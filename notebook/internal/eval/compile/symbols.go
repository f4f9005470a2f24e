package compile

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/check"
	"snakelab/notebook/internal/eval/library/spell"
	"snakelab/notebook/internal/eval/scope"
)

// stubOf returns what follows the name of a definition in its stub.
func (d *draft) stubOf(def definition) scope.Text {
	switch obj := def.obj.(type) {
	case *types.Const:
		value := scope.Text("= " + spell.Constant(obj))
		if spell.IsUntyped(obj.Type()) {
			return value
		}
		return scope.TextOf(obj.Type()) + " " + value
	case *types.Func:
		return scope.TextOf(obj.Type())[len("func"):]
	case *types.TypeName:
		// The right side as written, since an underlying type may have another package's private fields.
		right := scope.TextOf(d.Info.TypeOf(def.decl.Node.(*ast.GenDecl).Specs[0].(*ast.TypeSpec).Type))
		switch t := obj.Type().(type) {
		case *types.Alias:
			return scope.Text(spell.TypeParams(t.TypeParams(), scope.Mark)) + " = " + right
		case *types.Named:
			return scope.Text(spell.TypeParams(t.TypeParams(), scope.Mark)) + " " + right
		}
	}
	return scope.TextOf(def.obj.Type())
}

func kindOf(obj types.Object) scope.Kind {
	switch obj.(type) {
	case *types.Const:
		return scope.Const
	case *types.Func:
		return scope.Func
	case *types.TypeName:
		return scope.Type
	}
	return scope.Var
}

// uses returns the package-level names and the methods that node refers to.
func (d *draft) uses(node ast.Node) []string {
	names := map[string]bool{}
	for n := range ast.Preorder(node) {
		ident, _ := n.(*ast.Ident)
		obj := d.Info.Uses[ident]
		if _, imported := obj.(*types.PkgName); obj == nil || imported || obj.Pkg() != d.Pkg {
			continue
		}
		if _, isFunc := obj.(*types.Func); isFunc || obj.Parent() == d.Pkg.Scope() || d.EarlierOf(obj) != nil {
			names[check.NameOf(obj)] = true
		}
	}
	return slices.Sorted(maps.Keys(names))
}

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
	defined := d.definitions()
	for _, def := range defined {
		before := d.earlier.Lookup(def.name)
		if before == nil || before.Kind != scope.Type {
			continue
		}
		var names []string
		for _, symbol := range d.earlier.Select(func(s *scope.Symbol) bool { return s.Kind == scope.Var && s.Unset == "" }) {
			again := slices.ContainsFunc(defined, func(other definition) bool { return other.name == symbol.Name })
			if !again && slices.Contains(symbol.Stub.Types(), before.ID) {
				names = append(names, symbol.Name)
			}
		}
		if len(names) > 0 {
			d.warnings = append(d.warnings, fmt.Sprintf("the earlier %s stays the type of %s until defined again", def.name, strings.Join(names, ", ")))
		}
	}
}

// privateType returns a type that text mentions but that only its own package can name, or "".
func privateType(text scope.Text) (found string) {
	text.Replace(func(path, name string) string {
		if path != scope.Main && !token.IsExported(name) {
			found = path + "." + name
		}
		return ""
	})
	return found
}

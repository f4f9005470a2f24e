package mend

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/eval/scope"
)

// typeExpr returns an expression for the layout of t. It is one identifier,
// however long its text, so no pass looks inside.
func (u *unit) typeExpr(t types.Type) ast.Expr {
	e := u.with(t, u.ident(u.spell(t)))
	u.typed[e] = true
	return e
}

// spell writes the layout of t: a declared type as its underlying type, an
// interface of the user's as interface{}, and a struct as a type of package mend.
//
// yaegi ignores the redefinition of a type, loses track of which declared type
// a value has, and wraps a value in a user's interface in ways that break
// equality, copying and type switches. So it is given no declared types.
func (u *unit) spell(t types.Type) string {
	switch t := u.erase(t).(type) {
	case *types.Named:
		return u.host.Qualifier(t.Obj().Pkg()) + "." + t.Obj().Name()
	case *types.Interface:
		if t == errorType.Underlying() {
			return "error"
		}
		return "interface{}"
	case *types.Struct:
		name := u.structName(t) // before the package is imported, which it could not be while empty
		return u.host.Qualifier(support) + "." + name
	default:
		return native.Compose(t, u.spell)
	}
}

var errorType = types.Universe.Lookup("error").Type()

// erase drops the name of t, unless a compiled package exports it.
func (u *unit) erase(t types.Type) types.Type {
	t = types.Unalias(t)
	if named, ok := t.(*types.Named); ok {
		u.checkRunnable(named)
	}
	switch {
	case t == errorType:
		return t.Underlying()
	case native.IsCompiled(t):
		return t
	case types.IsInterface(t):
		return anyType
	}
	if s, ok := t.Underlying().(*types.Struct); ok && compiledOrigin(s) != nil {
		return compiledOrigin(s)
	}
	return t.Underlying()
}

func (u *unit) checkRunnable(t *types.Named) {
	obj := t.Obj()
	switch {
	case obj.Pkg() == nil:
	case native.IsCompiled(t) && !obj.Exported():
		u.refuse("the interpreter cannot name the unexported type %s.%s: use the value where it is made, or keep it in an interface", obj.Pkg().Name(), obj.Name())
	case native.IsCompiled(t):
	case !native.IsUsers(obj) && is[*types.Struct](t):
		u.refuse("the interpreter lacks the generic type %s.%s: declare a type of your own", obj.Pkg().Name(), obj.Name())
	case u.refersToItself(t, nil):
		u.refuse("the interpreter cannot run type %s, which refers to itself with no struct between: write type %[1]s struct{ ... } with this in a field", scope.Typed(obj.Name()))
	}
}

// refersToItself reports whether t leads back to a type among outer with no struct on the way.
func (u *unit) refersToItself(t types.Type, outer []*native.Type) bool {
	if is[*types.Struct](t) {
		return false
	}
	if _, named := types.Unalias(t).(*types.Named); named {
		if slices.Contains(outer, u.types.Of(t)) {
			return true
		}
		outer = append(outer, u.types.Of(t))
	}
	return slices.ContainsFunc(native.Parts(t), func(part types.Type) bool { return u.refersToItself(part, outer) })
}

// compiledOrigin finds strings.Builder for `type B strings.Builder`, whose
// unexported fields could not be spelled.
func compiledOrigin(s *types.Struct) types.Type {
	for f := range s.Fields() {
		if f.Exported() || f.Pkg() == nil || native.IsUsers(f) {
			continue
		}
		for _, name := range f.Pkg().Scope().Names() {
			if obj, ok := f.Pkg().Scope().Lookup(name).(*types.TypeName); ok && obj.Exported() && obj.Type().Underlying() == s {
				return types.Unalias(obj.Type())
			}
		}
	}
	return nil
}

// nameUniquely gives every local variable and label a name of its own, and
// writes out package names and the signatures of functions.
//
// yaegi keeps labels and variables in one table, lets := in a function's body
// overwrite a parameter, and gives every _ in a block the same slot. Unique
// names also let the other passes move code without a thought for shadowing.
func nameUniquely(u *unit) {
	u.root.Type = u.funcType(u.root.Type, u.root.sig)
	u.walk(func(n ast.Node) {
		switch n := n.(type) {
		case *ast.FuncLit:
			n.Type = u.funcType(n.Type, u.signature(n))
		case *ast.SelectorExpr:
			n.Sel.Name = exported(n.Sel.Name)
		case *ast.Ident:
			switch obj := u.object(n); {
			case obj == nil:
			case obj.Pkg() != nil && !native.IsUsers(obj) && native.IsGlobal(obj):
				u.at.Replace(&ast.SelectorExpr{X: &ast.Ident{NamePos: n.Pos(), Name: u.host.Qualifier(obj.Pkg())}, Sel: n})
			default:
				n.Name = u.name(obj)
			}
		}
	})
}

func (u *unit) name(obj types.Object) string {
	switch obj.(type) {
	case *types.Var, *types.Label:
		if !native.IsGlobal(obj) {
			if u.names[obj] == "" {
				u.names[obj] = u.fresh(obj.Name())
			}
			return u.names[obj]
		}
	}
	return obj.Name()
}

func (u *unit) funcType(old *ast.FuncType, sig *types.Signature) *ast.FuncType {
	params, results := &ast.FieldList{}, &ast.FieldList{}
	for i := range sig.Params().Len() {
		v := sig.Params().At(i)
		text := u.spell(v.Type())
		if sig.Variadic() && i == sig.Params().Len()-1 {
			text = "..." + strings.TrimPrefix(text, "[]")
		}
		params.List = append(params.List, &ast.Field{Names: []*ast.Ident{ast.NewIdent(u.name(v))}, Type: ast.NewIdent(text)})
	}
	for v := range sig.Results().Variables() {
		results.List = append(results.List, &ast.Field{Type: ast.NewIdent(u.spell(v.Type()))})
	}
	return &ast.FuncType{Func: old.Func, Params: params, Results: results}
}

package mend

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"snakelab/notebook/internal/eval/mend/native"
)

// typeExpr returns an expression for the layout of t. It is one identifier,
// however long its text, so no pass looks inside.
func (u *unit) typeExpr(t types.Type) ast.Expr {
	e := u.with(t, u.ident(u.spell(t)))
	u.typed[e] = true
	return e
}

// spell writes the layout of t: a declared type as its underlying type, an
// interface of the user's as interface{}, and a struct as one name for each layout.
//
// yaegi ignores the redefinition of a type, loses track of which declared type
// a value has, and wraps a value in a user's interface in ways that break
// equality, copying and type switches. It is left with no type to get wrong.
func (u *unit) spell(t types.Type) string { return u.spellWithin(nil, t) }

func (u *unit) spellWithin(outer []*native.Type, t types.Type) string {
	t = types.Unalias(t)
	named, isNamed := t.(*types.Named)
	switch {
	case native.IsCompiled(t):
		return u.compiledName(named.Obj())
	case types.IsInterface(t):
		return "interface{}"
	case is[*types.Struct](t):
		return u.structName(t)
	case isNamed:
		if slices.Contains(outer, u.types.Of(t)) {
			name := u.host.Display(named.Obj().Name())
			u.refuse("the interpreter cannot run type %s, which refers to itself with no struct between: write type %[1]s struct{ ... } with this type in a field", name)
		}
		return u.spellWithin(append(outer, u.types.Of(t)), t.Underlying())
	}
	return native.Compose(t, func(part types.Type) string { return u.spellWithin(outer, part) })
}

func (u *unit) compiledName(obj *types.TypeName) string {
	if obj.Pkg() == nil {
		return obj.Name()
	}
	if !obj.Exported() {
		u.refuse("the interpreter cannot name the unexported type %s.%s: use the value where it is made, or keep it in an interface", obj.Pkg().Name(), obj.Name())
	}
	return u.Qualifier(obj.Pkg()) + "." + obj.Name()
}

func (u *unit) structName(t types.Type) string {
	s, key := t.Underlying().(*types.Struct), "layout "+u.types.Of(t).Key()
	if name := u.declared[key]; name != "" {
		return name
	}
	if named, ok := t.(*types.Named); ok && !native.IsUsers(named.Obj()) {
		u.refuse("the interpreter lacks the generic type %s.%s: declare a type of your own", named.Obj().Pkg().Name(), named.Obj().Name())
	}
	if origin := compiledOrigin(s); origin != nil {
		return u.compiledName(origin)
	}
	declare := func(name string) {
		remember(u, u.declared, key, name)
		spec := &ast.TypeSpec{Name: ast.NewIdent(name), Type: ast.NewIdent(u.layout(s))}
		u.emit(&ast.GenDecl{Tok: token.TYPE, Specs: []ast.Spec{spec}})
	}
	switch {
	case s.NumFields() == 0:
		return "struct{}"
	case u.reaches(t, func(part types.Type) bool { return u.types.Of(part) == u.types.Of(t) }):
		return u.helper("struct", key, declare)
	}
	remember(u, u.declared, key, u.helper("struct", u.layout(s), declare))
	return u.declared[key]
}

// compiledOrigin finds strings.Builder for `type B strings.Builder`, whose
// unexported fields could not be spelled.
func compiledOrigin(s *types.Struct) *types.TypeName {
	for f := range s.Fields() {
		if f.Exported() || f.Pkg() == nil || native.IsUsers(f) {
			continue
		}
		scope := f.Pkg().Scope()
		for _, name := range scope.Names() {
			if obj, ok := scope.Lookup(name).(*types.TypeName); ok && obj.Exported() && obj.Type().Underlying() == s {
				return obj
			}
		}
	}
	return nil
}

// layout writes a struct with no embedded fields. yaegi exports every field,
// so the unexported ones get a tag that keeps them out of JSON and XML.
func (u *unit) layout(s *types.Struct) string {
	fields := make([]string, s.NumFields())
	for i := range fields {
		tag := s.Tag(i)
		if !s.Field(i).Exported() {
			tag = `json:"-" xml:"-"`
		}
		fields[i] = fmt.Sprintf("%s %s %s", fieldName(s, i), u.spell(s.Field(i).Type()), strconv.Quote(tag))
	}
	return "struct{ " + strings.Join(fields, "; ") + " }"
}

func fieldName(s *types.Struct, i int) string {
	if name := s.Field(i).Name(); name != "_" {
		return name
	}
	return "_" + mark + strconv.Itoa(i)
}

// reaches reports whether any part of t matches, at any depth.
func (u *unit) reaches(t types.Type, match func(types.Type) bool) bool {
	seen := map[*native.Type]bool{}
	var search func(types.Type) bool
	search = func(t types.Type) bool {
		if seen[u.types.Of(t)] {
			return false
		}
		seen[u.types.Of(t)] = true
		return match(t) || slices.ContainsFunc(native.Parts(t), search)
	}
	return slices.ContainsFunc(native.Parts(t), search)
}

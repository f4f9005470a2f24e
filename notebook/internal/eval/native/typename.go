package native

import (
	"fmt"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// IsUsers reports whether a cell declared obj.
func IsUsers(obj types.Object) bool { return obj.Pkg() != nil && obj.Pkg().Path() == "main" }

// IsGlobal reports whether obj was declared at the top level of its package.
func IsGlobal(obj types.Object) bool {
	return obj.Parent() != nil && obj.Parent().Parent() == types.Universe
}

// IsCompiled reports whether t is a named type that exists in the binary.
func IsCompiled(t types.Type) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && !IsUsers(named.Obj()) && named.TypeArgs().Len() == 0
}

// IsPlain reports whether the layout of a t says all there is to say about its
// type, so that it needs no box.
func IsPlain(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return IsCompiled(t)
	case *types.Struct:
		return t.NumFields() == 0
	case *types.Interface:
		return t.Empty()
	}
	return !slices.ContainsFunc(Parts(t), func(part types.Type) bool { return !IsPlain(part) })
}

// Parts returns the types that the layout of t is directly made of.
func Parts(t types.Type) []types.Type {
	var parts []types.Type
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		if !IsCompiled(t) {
			parts = append(parts, t.Underlying())
		}
	case *types.Map:
		parts = append(parts, t.Key(), t.Elem())
	case interface{ Elem() types.Type }:
		parts = append(parts, t.Elem())
	case *types.Struct:
		for f := range t.Fields() {
			parts = append(parts, f.Type())
		}
	case *types.Tuple:
		for v := range t.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Signature:
		parts = append(Parts(t.Params()), Parts(t.Results())...)
	}
	return parts
}

// Reaches reports whether t matches, or a part of it at any depth.
func Reaches(t types.Type, match func(types.Type) bool) bool {
	seen := map[types.Type]bool{}
	for queue := []types.Type{t}; len(queue) > 0; queue = queue[1:] {
		if t := queue[0]; match(t) {
			return true
		} else if !seen[t] {
			seen[t], queue = true, append(queue, Parts(t)...)
		}
	}
	return false
}

// Compose writes a pointer, slice, array, map, channel, function or basic type
// as Go does, and leaves its parts to part. For other types it returns "".
func Compose(t types.Type, part func(types.Type) string) string {
	switch t := t.(type) {
	case *types.Basic:
		if t.Kind() == types.UnsafePointer {
			return "unsafe.Pointer"
		}
		return types.Typ[types.Default(t).(*types.Basic).Kind()].Name()
	case *types.Pointer:
		return "*" + part(t.Elem())
	case *types.Slice:
		return "[]" + part(t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), part(t.Elem()))
	case *types.Map:
		return "map[" + part(t.Key()) + "]" + part(t.Elem())
	case *types.Chan:
		elem := part(t.Elem())
		if t.Dir() == types.SendRecv && strings.HasPrefix(elem, "<-") {
			elem = "(" + elem + ")"
		}
		return [...]string{types.SendRecv: "chan ", types.SendOnly: "chan<- ", types.RecvOnly: "<-chan "}[t.Dir()] + elem
	case *types.Signature:
		return "func" + signature(t, part)
	}
	return ""
}

func signature(sig *types.Signature, part func(types.Type) string) string {
	var in, out []string
	for i := range sig.Params().Len() {
		t := sig.Params().At(i).Type()
		if slice, ok := t.Underlying().(*types.Slice); ok && sig.Variadic() && i == sig.Params().Len()-1 {
			in = append(in, "..."+part(slice.Elem()))
		} else {
			in = append(in, part(t))
		}
	}
	for v := range sig.Results().Variables() {
		out = append(out, part(v.Type()))
	}
	text := "(" + strings.Join(in, ", ") + ")"
	switch len(out) {
	case 0:
		return text
	case 1:
		return text + " " + out[0]
	}
	return text + " (" + strings.Join(out, ", ") + ")"
}

// A namer writes whole types in the style of %T, given how to name a declared one.
type namer func(*types.TypeName) string

func (n namer) name(t types.Type) string {
	var members []string
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		for arg := range t.TypeArgs().Types() {
			members = append(members, n.name(arg))
		}
		if members == nil {
			return n(t.Obj())
		}
		return n(t.Obj()) + "[" + strings.Join(members, ",") + "]"
	case *types.Struct:
		for i := range t.NumFields() {
			members = append(members, n.field(t.Field(i), t.Tag(i)))
		}
		return braced("struct", members)
	case *types.Interface:
		for m := range t.Methods() {
			members = append(members, m.Name()+signature(m.Signature(), n.name))
		}
		return braced("interface", members)
	default:
		return Compose(t, n.name)
	}
}

func (n namer) field(f *types.Var, tag string) string {
	text := n.name(f.Type())
	if _, isAlias := f.Type().(*types.Alias); isAlias && f.Embedded() {
		text = f.Name() + " = " + text
	} else if !f.Embedded() {
		text = f.Name() + " " + text
	}
	if tag != "" {
		text += " " + strconv.Quote(tag)
	}
	return text
}

func braced(keyword string, members []string) string {
	if len(members) == 0 {
		return keyword + " {}"
	}
	return keyword + " { " + strings.Join(members, "; ") + " }"
}

// Unexported starts the name that an unexported field has in a layout, where reflect must be able to set it.
const Unexported = "Xˑ"

// StaysEmbedded reports whether f is embedded in a layout too. reflect can embed
// only a type without methods, which the layout of a user's struct is.
func StaysEmbedded(f *types.Var) bool {
	t, _ := Deref(f.Type())
	s, isStruct := t.Underlying().(*types.Struct)
	return f.Embedded() && isStruct && !IsCompiled(t) && !slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !IsUsers(f) })
}

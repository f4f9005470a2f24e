package compile

import (
	"go/types"
	"regexp"

	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

var superseded = regexp.MustCompile(`(__\d+)?` + Superseded)

// Readable rewrites the names of superseded stubs in text.
func Readable(text string) string { return superseded.ReplaceAllString(text, "(earlier)") }

// TypeString spells a type as a cell would: the user's own and the preloaded ones need no qualifier.
func TypeString(t types.Type) string { return Readable(types.TypeString(t, Qualifier)) }

// Qualifier is the types.Qualifier of TypeString.
func Qualifier(pkg *types.Package) string {
	if pkg.Path() == scope.Main || library.IsWhollyPreloaded(pkg.Path()) {
		return ""
	}
	return pkg.Name()
}

// NameOf returns the name under which a scope knows obj: "Type.Method" for a method.
func NameOf(obj types.Object) string {
	fn, ok := obj.(*types.Func)
	if !ok || fn.Signature().Recv() == nil {
		return obj.Name()
	}
	t := types.Unalias(fn.Signature().Recv().Type())
	if pointer, ok := t.(*types.Pointer); ok {
		t = types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		return named.Obj().Name() + "." + obj.Name()
	}
	return "interface." + obj.Name()
}

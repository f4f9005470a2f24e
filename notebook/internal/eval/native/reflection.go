package native

import (
	"encoding/json"
	"fmt"
	"go/types"
	"slices"
	"strings"
)

// StaysEmbedded reports whether f is embedded in a layout too. reflect can embed
// only a type without methods, which the layout of a user's struct is.
func StaysEmbedded(f *types.Var) bool {
	t, _ := Deref(f.Type())
	s, isStruct := t.Underlying().(*types.Struct)
	return f.Embedded() && isStruct && !IsCompiled(t) && !slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return !IsUsers(f) })
}

// HidesName reports whether package reflect would name the layout of t otherwise than t.
func HidesName(t types.Type) bool { return !IsPlain(t) && !types.IsInterface(t) }

// HidesMethods reports whether a template would miss something in the layout of t.
func HidesMethods(t types.Type) bool { return hides(t, "") }

// HidesEncoding reports whether an encoder would miss something in the layout of t.
func HidesEncoding(t types.Type) bool { return hides(t, "arshal") }

// hides reports whether the layout of t has lost an embedding, or a method with word in its name.
func hides(t types.Type, word string) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Struct:
		return slices.ContainsFunc(slices.Collect(t.Fields()), func(f *types.Var) bool { return f.Embedded() && !StaysEmbedded(f) })
	case *types.Named:
		return IsUsers(t.Obj()) &&
			slices.ContainsFunc(slices.Collect(t.Methods()), func(m *types.Func) bool { return strings.Contains(m.Name(), word) })
	}
	return false
}

// MarshalJSON keeps the box out of the JSON of the value that holds it.
func (b box) MarshalJSON() ([]byte, error) {
	if b.typ.has("MarshalJSON", "func() ([]uint8, error)") {
		out := b.call("MarshalJSON")
		err, _ := out[1].Interface().(error)
		return out[0].Bytes(), err
	}
	if b.typ.table.Reaches(types.NewPointer(b.typ.static), HidesEncoding) {
		return nil, fmt.Errorf("the interpreter sees %s without its marshalling methods and embedded library types: use plain exported fields", b.typ.name)
	}
	return json.Marshal(b.value)
}

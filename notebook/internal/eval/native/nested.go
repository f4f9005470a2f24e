package native

// reflect.DeepEqual and text/template walk a whole value, and would meet the boxes deep inside it.

import (
	"go/types"
	"reflect"
	"slices"
)

// adaptDeepEqual refuses to find two values unequal if that may be due to the functions in their wrappers.
func adaptDeepEqual(c libraryCall) []reflect.Value {
	out := c.run()
	if b, found := findBox(c.in[0], isWrapper, map[reference]bool{}); found && !out[0].Bool() {
		refuse("reflect.DeepEqual cannot compare your %s inside an interface of the library: declare an interface of your own with the same methods", b.typ.name)
	}
	return out
}

// adaptExecute gives a template the bare data, and refuses data in which it would miss something.
func adaptExecute(c libraryCall) []reflect.Value {
	last := len(c.in) - 1
	data := templateData(c.arg(last))
	if b, found := findBox(reflect.ValueOf(data), isBox, map[reference]bool{}); found {
		refuse("text/template cannot see your %s inside an interface: give the field that type", b.typ.name)
	}
	c.set(last, data)
	return c.run()
}

func checkFuncs(c libraryCall) []reflect.Value {
	if b, found := findBox(c.in[1], isBox, map[reference]bool{}); found {
		refuse("text/template cannot call your %s: give the function plain types", b.typ.name)
	}
	return c.run()
}

func isBox(x any) bool {
	_, ok := x.(box)
	return ok || isWrapper(x)
}

func templateData(x any) any {
	if fields, ok := x.(map[string]any); ok {
		bare := map[string]any{}
		for name, field := range fields {
			if bare[name] = field; reflect.TypeOf(field) != reflect.TypeOf(fields) {
				bare[name] = templateData(field)
			}
		}
		return bare
	}
	if b, ok := open(x); ok && b.typ.table.Reaches(types.NewPointer(b.typ.static), b.typ.table.hidesMembers) {
		refuse("text/template cannot see the methods, or the embedded types of the library, in your %s: pass plain fields that hold the results", b.typ.name)
	}
	return Unbox(x)
}

// hidesMembers reports whether t has an exported method or a promoted field that its layout lacks.
func (ts *Types) hidesMembers(t types.Type) bool {
	if s, ok := t.(*types.Struct); ok {
		return slices.ContainsFunc(slices.Collect(s.Fields()), func(f *types.Var) bool { return f.Embedded() && !StaysEmbedded(f) })
	}
	return !IsPlain(t) && ts.Of(t).pointer().numMethod() > 0
}

// A reference identifies a pointer, a map or a slice, for a walk that must not go round in circles.
type reference struct {
	layout  reflect.Type
	address uintptr
	length  int
}

func referenceTo(v reflect.Value) (r reference, ok bool) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Map:
		return reference{v.Type(), v.Pointer(), 0}, true
	case reflect.Slice:
		return reference{v.Type(), v.Pointer(), v.Len()}, true
	}
	return reference{}, false
}

// findBox returns the box of an interface value within v that matches.
func findBox(v reflect.Value, match func(any) bool, seen map[reference]bool) (box, bool) {
	if r, ok := referenceTo(v); !v.IsValid() || !v.CanInterface() || seen[r] {
		return box{}, false
	} else if ok {
		seen[r] = true
	}
	var parts []reflect.Value
	switch v.Kind() {
	case reflect.Interface:
		if match(v.Interface()) {
			return open(v.Interface())
		}
		parts = append(parts, reflect.ValueOf(Unbox(v.Interface())))
	case reflect.Pointer:
		parts = append(parts, v.Elem())
	case reflect.Struct:
		for _, field := range v.Fields() {
			parts = append(parts, field)
		}
	case reflect.Slice, reflect.Array, reflect.Map:
		for _, element := range v.Seq2() {
			parts = append(parts, element)
		}
	}
	for _, part := range parts {
		if b, found := findBox(part, match, seen); found {
			return b, true
		}
	}
	return box{}, false
}

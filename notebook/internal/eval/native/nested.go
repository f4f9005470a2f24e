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
	if !out[0].Bool() {
		refuseBoxes(c.in[0], isWrapper, "reflect.DeepEqual cannot compare your %s inside an interface of the library: declare an interface of your own with the same methods")
	}
	return out
}

// adaptExecute gives a template the bare data, and refuses data in which it would miss something.
func adaptExecute(c libraryCall) []reflect.Value {
	last := len(c.in) - 1
	data := templateData(c.arg(last))
	refuseBoxes(reflect.ValueOf(data), isBox, "text/template cannot see your %s inside an interface: give the field that type")
	c.set(last, data)
	return c.run()
}

func checkFuncs(c libraryCall) []reflect.Value {
	refuseBoxes(c.in[1], isBox, "text/template cannot call your %s: give the function plain types")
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
	if b, ok := open(x); ok && Reaches(b.typ.static, b.typ.table.hidesMembers) {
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

// refuseBoxes refuses the first interface value within root that matches. The format takes the name of its type.
func refuseBoxes(root reflect.Value, match func(any) bool, format string) {
	seen := map[reference]bool{}
	var visit func(reflect.Value)
	visit = func(v reflect.Value) {
		if r, ok := referenceTo(v); !v.IsValid() || !v.CanInterface() || seen[r] {
			return
		} else if ok {
			seen[r] = true
		}
		switch v.Kind() {
		case reflect.Interface:
			if match(v.Interface()) {
				refuse(format, TypeName(v.Interface()))
			}
			visit(reflect.ValueOf(Unbox(v.Interface())))
		case reflect.Pointer:
			visit(v.Elem())
		case reflect.Struct:
			for i := range v.NumField() {
				visit(v.Field(i))
			}
		case reflect.Slice, reflect.Array, reflect.Map:
			for _, element := range v.Seq2() {
				visit(element)
			}
		}
	}
	visit(root)
}

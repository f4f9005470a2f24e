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
		refuseWithin(c.in[0], isWrapper, "reflect.DeepEqual cannot compare your %s inside an interface of the library: declare an interface of your own with the same methods")
	}
	return out
}

// adaptExecute gives a template the bare data, and refuses data in which it would miss something.
func adaptExecute(c libraryCall) []reflect.Value {
	last := len(c.in) - 1
	c.set(last, templateData(c.arg(last)))
	refuseWithin(c.in[last], isBox, "text/template cannot see your %s inside an interface: give the field that type")
	return c.run()
}

func checkFuncs(c libraryCall) []reflect.Value {
	refuseWithin(c.in[1], isBox, "text/template cannot call your %s: give the function plain types")
	return c.run()
}

func templateData(x any) any {
	if fields, ok := x.(map[string]any); ok {
		bare := map[string]any{}
		for name, field := range fields {
			if isBox(field) {
				field = templateData(field)
			}
			bare[name] = field
		}
		return bare
	}
	if t := TypeOf(x); t != nil && Reaches(t.static, t.table.hidesMembers) {
		refuse("text/template cannot see the methods, or the embedded types of the library, in your %s: pass plain fields that hold the results", t.name)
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

// A path holds the pointers, maps and slices that a walk has entered, so that it does not go round in circles.
type path map[reference]bool

type reference struct {
	layout  reflect.Type
	address uintptr
	length  int
}

// enter adds v to p, and reports whether it is new. Deleting r from p leaves v.
func (p path) enter(v reflect.Value) (r reference, isNew bool) {
	switch v.Kind() {
	case reflect.Pointer, reflect.Map:
		r = reference{v.Type(), v.Pointer(), 0}
	case reflect.Slice:
		r = reference{v.Type(), v.Pointer(), v.Len()}
	default:
		return r, true
	}
	isNew, p[r] = !p[r], true
	return r, isNew
}

// refuseWithin refuses the first interface value within root that matches. The format takes the name of its type.
func refuseWithin(root reflect.Value, match func(any) bool, format string) {
	seen := path{}
	for queue := []reflect.Value{root}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		switch _, isNew := seen.enter(v); {
		case !isNew || !v.IsValid() || !v.CanInterface():
		case v.Kind() == reflect.Interface && match(v.Interface()):
			refuse(format, TypeName(v.Interface()))
		case v.Kind() == reflect.Interface:
			queue = append(queue, valueOf(v.Interface()).bare)
		case v.Kind() == reflect.Pointer:
			queue = append(queue, v.Elem())
		case v.Kind() == reflect.Struct:
			for i := range v.NumField() {
				queue = append(queue, v.Field(i))
			}
		case isCollection(v.Kind()) && !isScalar(v.Type().Elem().Kind()):
			for _, element := range v.Seq2() {
				queue = append(queue, element)
			}
		}
	}
}

package native

import (
	"fmt"
	"go/types"
	"reflect"
)

// A Target is the type that a conversion or an assertion leads to.
type Target struct {
	*Type
	// Wrapper is yaegi's struct of functions that implements a compiled
	// interface, or nil.
	Wrapper reflect.Type
}

// Convert returns the conversion of a from to the interface to.
func Convert(from *Type, to Target) Func {
	return func(sig reflect.Type, in []reflect.Value) []reflect.Value {
		return values(to.fit(from.box(in[0].Interface()), sig.Out(0)))
	}
}

// fit returns x, which is known to be a t, with t's layout.
func (t Target) fit(x any, layout reflect.Type) reflect.Value {
	if layout.Kind() != reflect.Interface {
		return reflect.ValueOf(Unbox(x))
	}
	x = Canonical(x)
	b, boxed := open(x)
	if !boxed || layout.NumMethod() == 0 {
		return as(layout, x)
	}
	switch layout {
	case reflect.TypeFor[error]():
		return reflect.ValueOf(b.asError())
	case reflect.TypeFor[fmt.Stringer]():
		return reflect.ValueOf(stringerBox{b})
	}
	wrapper := t.Wrapper
	if wrapper == nil {
		refuse("the interpreter cannot use a %s as a %s: declare an interface of your own with the same methods", b.typ.name, t.name)
	}
	w := reflect.New(wrapper).Elem()
	w.Field(0).Set(reflect.ValueOf(x))
	for i := 1; i < w.NumField(); i++ {
		name := wrapper.Field(i).Name[len("W"):]
		signature := b.typ.method(name).signature.name
		w.Field(i).Set(reflect.MakeFunc(w.Field(i).Type(), func(in []reflect.Value) []reflect.Value { return b.callAs(name, signature, in...) }))
	}
	return w
}

// holds reports whether x.(t) succeeds.
func (t Target) holds(x any, layout reflect.Type) bool {
	if types.IsInterface(t.static) {
		return x != nil && t.missing(x) == ""
	}
	if b, ok := open(x); ok {
		return b.typ == t.Type
	}
	return t.plain && reflect.TypeOf(x) == layout
}

// missing names a method of the interface t that x lacks.
func (t Target) missing(x any) string {
	b, boxed := open(x)
	for want := range t.static.Underlying().(*types.Interface).Methods() {
		signature := t.table.Of(want.Signature())
		if boxed {
			if m := b.typ.method(want.Name()); m == nil || m.signature != signature {
				return want.Name()
			}
		} else if methodOf(x, want.Name(), signature.name) == nil {
			return want.Name()
		}
	}
	return ""
}

// Assert returns x.(to) for an x of the interface type from. It takes the
// comma-ok form if its signature has two results.
func Assert(from *Type, to Target) Func {
	return func(sig reflect.Type, in []reflect.Value) []reflect.Value {
		x, layout := in[0].Interface(), sig.Out(0)
		switch {
		case to.holds(x, layout):
			return values(to.fit(x, layout), true)[:sig.NumOut()]
		case sig.NumOut() == 2:
			return values(reflect.Zero(layout), false)
		case x == nil:
			panic(runtimeError(fmt.Sprintf("interface conversion: %s is nil, not %s", from.name, to.name)))
		case types.IsInterface(to.static):
			panic(runtimeError(fmt.Sprintf("interface conversion: %s is not %s: missing method %s", TypeName(x), to.name, to.missing(x))))
		}
		panic(runtimeError(fmt.Sprintf("interface conversion: %s is %s, not %s", from.name, TypeName(x), to.name)))
	}
}

// Holds returns the test of a type switch: func(x any, zero T) bool.
func Holds(t Target) Func {
	return func(sig reflect.Type, in []reflect.Value) []reflect.Value {
		return values(t.holds(in[0].Interface(), sig.In(1)))
	}
}

// Equal is == on two interface values.
func Equal(_ reflect.Type, in []reflect.Value) []reflect.Value {
	return values(equal(in[0], in[1]))
}

// Dispatch returns the call of a method on its first argument, an interface value.
func Dispatch(name string, signature *Type) Func {
	return func(_ reflect.Type, in []reflect.Value) []reflect.Value {
		return callMethod(in[0].Interface(), name, signature, in[1:])
	}
}

func callMethod(x any, name string, signature *Type, in []reflect.Value) []reflect.Value {
	if x == nil {
		panic(errNil)
	}
	if b, ok := open(x); ok {
		return b.callAs(name, signature.name, in...)
	}
	return signature.table.callCompiled(reflect.ValueOf(x), name, in)
}

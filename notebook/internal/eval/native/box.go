package native

import (
	"fmt"
	"go/types"
	"reflect"
	"strings"
)

// A box is a value of a user's type inside an interface. Two boxes are equal
// when the interface values that they stand for are.
type box struct {
	typ   *Type
	value any
}

func (b box) inner() box { return b }

// A Method is bound to its receiver.
type Method = func(in []reflect.Value) []reflect.Value

// Method returns the method with the signature that %T would print, or nil. It is how compiled code asks for an optional one.
func (b box) Method(name, signature string) Method { return valueOf(b).method(name, signature) }

// callAs calls a method that the type had when the value entered an interface. A later cell may have changed it.
func (b box) callAs(name, signature string, in ...reflect.Value) []reflect.Value {
	m := b.typ.method(name)
	if m == nil || m.signature.name != signature {
		panic(runtimeError(fmt.Sprintf("%s no longer has the method %s%s that this interface needs", b.typ.name, name, signature[len("func"):])))
	}
	return m.call(reflect.ValueOf(b.value), in...)
}

// A stringerBox is a box in a fmt.Stringer. Unlike yaegi's wrapper, it can be compared.
type stringerBox struct{ box }

func (b stringerBox) String() string { return b.callAs("String", "func() string")[0].String() }

// box returns value, which has the layout of a t, as an interface value.
func (t *Type) box(value any) any {
	if t.plain || types.IsInterface(t.static) {
		return value
	}
	return box{t, value}
}

// open returns the box in x, if there is one. It looks inside the wrappers
// that let a box pass for a compiled interface.
func open(x any) (box, bool) {
	if b, ok := x.(interface{ inner() box }); ok {
		return b.inner(), true
	}
	if isWrapper(x) {
		return open(reflect.ValueOf(x).Field(0).Interface())
	}
	return box{}, false
}

func isBox(x any) bool { return TypeOf(x) != nil }

// isWrapper reports whether x is one of yaegi's structs of functions that implement a compiled interface.
func isWrapper(x any) bool {
	t := reflect.TypeOf(x)
	return t != nil && t.Kind() == reflect.Struct && strings.HasPrefix(t.Name(), "_") && t.NumField() > 0 && t.Field(0).Name == "IValue"
}

// Canonical returns x as it is in an any: in its box if it needs one, and without a wrapper.
func Canonical(x any) any {
	if b, ok := open(x); ok {
		return b
	}
	return x
}

// Unbox returns the bare value in x.
func Unbox(x any) any {
	if b, ok := open(x); ok {
		return b.value
	}
	return x
}

// TypeOf returns the type in the box of x, or nil if x has none.
func TypeOf(x any) *Type {
	b, _ := open(x)
	return b.typ
}

// TypeName returns what %T prints for x in compiled Go.
func TypeName(x any) string {
	if b, ok := open(x); ok {
		return b.typ.name
	}
	return fmt.Sprintf("%T", x)
}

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
		} else if valueOf(x).method(want.Name(), signature.name) == nil {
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
		x := in[0].Interface()
		if b, ok := open(x); ok {
			return b.callAs(name, signature.name, in[1:]...)
		} else if x == nil {
			panic(errNil)
		}
		in[0] = reflect.ValueOf(x)
		return signature.table.compiledMethod(in[0], name)(in)
	}
}

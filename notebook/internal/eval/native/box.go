package native

import (
	"fmt"
	"go/types"
	"reflect"
)

// A box is a value of a user's type inside an interface. Two boxes are equal
// when the interface values that they stand for are.
type box struct {
	typ   *Type
	value any
}

func (b box) inner() box { return b }

func (b box) call(name string, in ...reflect.Value) []reflect.Value {
	return b.typ.method(name).call(reflect.ValueOf(b.value), in...)
}

// Method returns the method with the signature that %T would print, or nil. It is how compiled code asks for an optional one.
func (b box) Method(name, signature string) func(in []reflect.Value) []reflect.Value {
	if !b.typ.has(name, signature) {
		return nil
	}
	return func(in []reflect.Value) []reflect.Value { return b.call(name, in...) }
}

// callAs is call for a method that the type had when the value entered an interface. A later cell may have changed it.
func (b box) callAs(name, signature string, in ...reflect.Value) []reflect.Value {
	m := b.typ.method(name)
	if m == nil || m.signature.name != signature {
		panic(runtimeError(fmt.Sprintf("%s no longer has the method %s%s that this interface needs", b.typ.name, name, signature[len("func"):])))
	}
	return m.call(reflect.ValueOf(b.value), in...)
}

// An errorBox is the box of every type that has an Error method.
type errorBox struct{ box }

func (b errorBox) Error() string { return b.callAs("Error", "func() string")[0].String() }

func (b errorBox) Unwrap() []error {
	switch {
	case b.typ.has("Unwrap", "func() error"):
		if err, ok := b.call("Unwrap")[0].Interface().(error); ok {
			return []error{err}
		}
	case b.typ.has("Unwrap", "func() []error"):
		return b.call("Unwrap")[0].Interface().([]error)
	}
	return nil
}

func (b errorBox) Is(target error) bool {
	return b.typ.has("Is", "func(error) bool") && b.call("Is", reflect.ValueOf(target))[0].Bool()
}

// A loneErrorBox is the errorBox of a type that has no ==, which errors.Is must not try.
type loneErrorBox struct {
	_ [0]func()
	errorBox
}

// A stringerBox is a box in a fmt.Stringer. Unlike yaegi's wrapper, it can be compared.
type stringerBox struct{ box }

func (b stringerBox) String() string { return b.callAs("String", "func() string")[0].String() }

// box returns value, which has the layout of a t, as an interface value.
func (t *Type) box(value any) any {
	switch {
	case t.plain || types.IsInterface(t.static):
		return value
	case !t.has("Error", "func() string"):
		return box{t, value}
	case t.comparable:
		return errorBox{box{t, value}}
	}
	return loneErrorBox{errorBox: errorBox{box{t, value}}}
}

// open returns the box in x, if there is one. It looks inside the wrappers
// that let a box pass for a compiled interface.
func open(x any) (box, bool) {
	if b, ok := x.(interface{ inner() box }); ok {
		return b.inner(), true
	}
	if v := reflect.ValueOf(x); v.Kind() == reflect.Struct && v.NumField() > 0 {
		if first := v.Field(0); first.Kind() == reflect.Interface && v.Type().Field(0).Name == "IValue" {
			return open(first.Interface())
		}
	}
	return box{}, false
}

// Canonical returns x without a wrapper.
func Canonical(x any) any {
	if b, ok := open(x); ok {
		return b.typ.box(b.value)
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

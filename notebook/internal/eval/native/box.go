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
func (b box) Method(name, signature string) Method {
	if !b.typ.has(name, signature) {
		return nil
	}
	return func(in []reflect.Value) []reflect.Value { return b.callAs(name, signature, in...) }
}

// methodOf is Method for any interface value.
func methodOf(x any, name, signature string) Method {
	if b, ok := open(x); ok {
		return b.Method(name, signature)
	}
	if x != nil {
		if m := reflect.ValueOf(x).MethodByName(name); m.IsValid() && m.Type().String() == signature {
			return m.Call
		}
	}
	return nil
}

// methodOn is Method for a t, with the methods of *t if v has an address.
func (t *Type) methodOn(v reflect.Value, name, signature string) Method {
	if v.CanAddr() && v.Kind() != reflect.Pointer && v.Kind() != reflect.Interface {
		t, v = t.pointer(), v.Addr()
	}
	if !t.plain && !t.has(name, signature) {
		return nil
	}
	return methodOf(t.box(v.Interface()), name, signature)
}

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

// isWrapper reports whether x is one of yaegi's structs of functions that implement a compiled interface.
func isWrapper(x any) bool {
	t := reflect.TypeOf(x)
	return t != nil && t.Kind() == reflect.Struct && strings.HasPrefix(t.Name(), "_") && t.NumField() > 0 && t.Field(0).Name == "IValue"
}

// typed returns the type and the bare value of x.
func typed(x any) (*Type, reflect.Value) {
	if b, ok := open(x); ok {
		return b.typ, reflect.ValueOf(b.value)
	}
	return bareType(reflect.TypeOf(x)), reflect.ValueOf(x)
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

package native

import (
	"encoding/json"
	"errors"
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

// MarshalJSON keeps the box out of the JSON of the value that holds it.
func (b box) MarshalJSON() ([]byte, error) { return json.Marshal(b.value) }

func (b box) call(name string, in ...reflect.Value) []reflect.Value {
	return b.typ.method(name).call(reflect.ValueOf(b.value), in...)
}

// An errorBox is the box of every type that has an Error method.
type errorBox struct{ box }

func (b errorBox) Error() string { return b.call("Error")[0].String() }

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
	switch x := x.(type) {
	case box:
		return x, true
	case errorBox:
		return x.box, true
	case loneErrorBox:
		return x.box, true
	}
	if v := reflect.ValueOf(x); v.Kind() == reflect.Struct && v.NumField() > 0 {
		if first := v.Field(0); first.Kind() == reflect.Interface && v.Type().Field(0).Name == "IValue" {
			return open(first.Interface())
		}
	}
	return box{}, false
}

// canonical returns x without a wrapper.
func canonical(x any) any {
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
	x = canonical(x)
	b, boxed := open(x)
	if !boxed || reflect.TypeOf(x).Implements(layout) {
		return as(layout, x)
	}
	wrapper := t.Wrapper
	if wrapper == nil {
		panic(fmt.Errorf("the interpreter cannot use a %s as a %s: declare an interface of your own with the same methods", b.typ.name, t.name))
	}
	w := reflect.New(wrapper).Elem()
	w.Field(0).Set(reflect.ValueOf(x))
	for i := 1; i < w.NumField(); i++ {
		name := wrapper.Field(i).Name[len("W"):]
		w.Field(i).Set(reflect.MakeFunc(w.Field(i).Type(), func(in []reflect.Value) []reflect.Value { return b.call(name, in...) }))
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
		} else if m := reflect.ValueOf(x).MethodByName(want.Name()); !m.IsValid() || m.Type().String() != signature.name {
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
func Dispatch(name string) Func {
	return func(_ reflect.Type, in []reflect.Value) []reflect.Value {
		return callMethod(in[0].Interface(), name, in[1:])
	}
}

func callMethod(x any, name string, in []reflect.Value) []reflect.Value {
	if x == nil {
		panic(errNil)
	}
	if b, ok := open(x); ok {
		return b.call(name, in...)
	}
	return forward(reflect.ValueOf(x).MethodByName(name), in)
}

// ErrorsAs returns errors.As for a target that points to a t.
func ErrorsAs(t Target) Func {
	return func(_ reflect.Type, in []reflect.Value) []reflect.Value {
		err, _ := in[0].Interface().(error)
		return values(t.search(err, in[1]))
	}
}

// ErrorsAsType returns errors.AsType[t].
func ErrorsAsType(t Target) Func {
	return func(sig reflect.Type, in []reflect.Value) []reflect.Value {
		err, _ := in[0].Interface().(error)
		target := reflect.New(sig.Out(0))
		return values(target.Elem(), t.search(err, target))
	}
}

// search stores the first t in the tree of err through the pointer target.
func (t Target) search(err error, target reflect.Value) bool {
	if layout := target.Type().Elem(); t.holds(err, layout) {
		target.Elem().Set(t.fit(err, layout))
		return true
	}
	if b, ok := open(err); ok && b.typ.has("As", "func(interface {}) bool") {
		pointer := t.table.Of(types.NewPointer(t.static)).box(target.Interface())
		if b.call("As", reflect.ValueOf(pointer))[0].Bool() {
			return true
		}
	}
	if tree, ok := err.(interface{ Unwrap() []error }); ok {
		for _, branch := range tree.Unwrap() {
			if t.search(branch, target) {
				return true
			}
		}
	}
	inner := errors.Unwrap(err)
	return inner != nil && t.search(inner, target)
}

// ErrorsUnwrap is errors.Unwrap, which would not follow an errorBox.
func ErrorsUnwrap(sig reflect.Type, in []reflect.Value) []reflect.Value {
	err, _ := in[0].Interface().(error)
	if b, ok := open(err); ok && b.typ.has("Unwrap", "func() error") {
		return b.call("Unwrap")
	}
	return values(as(sig.Out(0), errors.Unwrap(err)))
}

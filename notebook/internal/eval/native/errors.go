package native

import (
	"errors"
	"go/types"
	"reflect"
)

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

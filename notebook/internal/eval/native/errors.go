package native

import (
	"errors"
	"reflect"
)

// An errorBox is a box in an error.
type errorBox struct{ box }

// A loneErrorBox is the errorBox of a type that has no ==, which errors.Is must not try.
type loneErrorBox struct {
	_ [0]func()
	errorBox
}

func (b box) asError() error {
	if b.typ.comparable {
		return errorBox{b}
	}
	return loneErrorBox{errorBox: errorBox{b}}
}

func (b errorBox) Error() string        { return b.callAs("Error", "func() string")[0].String() }
func (b errorBox) Is(target error) bool { return b.answers("Is", "func(error) bool", target) }
func (b errorBox) As(target any) bool   { return b.answers("As", "func(interface {}) bool", target) }
func (b errorBox) Timeout() bool        { return b.answers("Timeout", "func() bool") }
func (b errorBox) Temporary() bool      { return b.answers("Temporary", "func() bool") }

// answers calls an optional method, and is false if there is none.
func (b errorBox) answers(name, signature string, args ...any) bool {
	method := b.Method(name, signature)
	return method != nil && method(values(args...))[0].Bool()
}

func (b errorBox) Unwrap() []error {
	if unwrap := b.Method("Unwrap", "func() []error"); unwrap != nil {
		return unwrap(nil)[0].Interface().([]error)
	}
	if err := unwrapOne(b); err != nil {
		return []error{err}
	}
	return nil
}

// unwrapOne is errors.Unwrap, which would not follow an errorBox.
func unwrapOne(err any) error {
	if unwrap := valueOf(err).method("Unwrap", "func() error"); unwrap != nil {
		return errorIn(unwrap(nil))
	}
	return nil
}

func adaptUnwrap(c libraryCall) []reflect.Value { return c.failure(unwrapOne(c.arg(0))) }

// errorIn returns the last of some results.
func errorIn(out []reflect.Value) error {
	err, _ := out[len(out)-1].Interface().(error)
	return err
}

// ErrorsAs returns errors.As for a target that points to a t, or errors.AsType[t], by its signature.
func ErrorsAs(t Target) Func {
	return func(sig reflect.Type, in []reflect.Value) []reflect.Value {
		if len(in) == 2 {
			return values(t.search(errorIn(in[:1]), in[1]))
		}
		target := reflect.New(sig.Out(0))
		return values(target.Elem(), t.search(errorIn(in), target))
	}
}

// adaptAs is errors.As for a target whose type is known only now.
func adaptAs(c libraryCall) []reflect.Value {
	target := valueOf(c.arg(1))
	switch t := TypeOf(c.arg(1)); {
	case target.Kind() != reflect.Pointer || target.IsNil():
		c.set(1, Unbox(c.arg(1))) // for errors.As to panic
	case t != nil:
		return values(Target{Type: t.parts()[0]}.search(errorIn(c.in[:1]), target.bare))
	case target.typ.Elem().Kind() == reflect.Interface && target.typ.Elem() != reflect.TypeFor[error]():
		refuse("errors.As cannot take a %s through an any: call it as errors.As(err, &target)", target.typ)
	}
	return c.run()
}

// search stores the first t in the tree of err through the pointer target.
func (t Target) search(err error, target reflect.Value) bool {
	if layout := target.Type().Elem(); t.holds(err, layout) {
		target.Elem().Set(t.fit(err, layout))
		return true
	}
	if own, ok := err.(interface{ As(any) bool }); ok && own.As(t.pointer().box(target.Interface())) {
		return true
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

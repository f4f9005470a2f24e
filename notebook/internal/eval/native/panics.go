package native

import (
	"fmt"
	"reflect"
	"regexp"
	"runtime"
	"strings"
)

// A runtimeError is a runtime.Error with the text that compiled Go gives it.
type runtimeError string

func (e runtimeError) Error() string { return string(e) }
func (runtimeError) RuntimeError()   {}

const errNil = runtimeError("runtime error: invalid memory address or nil pointer dereference")

// reflectPanics pairs the words of reflect's panics with those of the runtime.
var reflectPanics = []struct {
	words string
	err   runtimeError
}{
	{"Slice: slice index out of bounds", "runtime error: slice bounds out of range"},
	{"Slice: string slice index out of bounds", "runtime error: slice bounds out of range"},
	{"Slice3: slice index out of bounds", "runtime error: slice bounds out of range"},
	{"index out of range", "runtime error: index out of range"},
	{"MakeSlice: negative len", "runtime error: makeslice: len out of range"},
	{"MakeSlice", "runtime error: makeslice: cap out of range"},
	{"MakeChan: negative", "makechan: size out of range"},
	{"cannot convert slice", "runtime error: cannot convert slice to a longer array"},
	{"on zero Value", errNil},
	{"using zero Value", errNil},
	{"nil pointer", errNil},
	{"nil interface", errNil},
	{"nil function", errNil},
}

// Explain returns the value that compiled Go would have panicked with, where
// the interpreter panicked with p.
func Explain(p any) any {
	if t, ok := p.(thrown); ok {
		return t.err
	}
	if err, ok := p.(runtime.Error); ok {
		return withoutLayouts(err)
	}
	text, _ := p.(string)
	if err, ok := p.(*reflect.ValueError); ok {
		text = err.Error()
	}
	if strings.HasPrefix(text, "reflect") {
		for _, known := range reflectPanics {
			if strings.Contains(text, known.words) {
				return known.err
			}
		}
	}
	return p
}

var (
	layoutMarks = regexp.MustCompile(`Xˑ| "(?:json|\s*mend):(?:\\"|[^"])*"`)
	wrapperName = regexp.MustCompile(`type \w+\._\w*?([a-z]+)_([A-Z]\w*)$`)
)

// withoutLayouts rewrites a complaint about a type that cannot be compared or hashed.
func withoutLayouts(err runtime.Error) error {
	if name := wrapperName.FindStringSubmatch(err.Error()); name != nil {
		return fmt.Errorf("the interpreter cannot compare a value of yours in a %s.%s that is a map's key or part of a struct or an array: "+
			"declare an interface of your own with the same methods", name[1], name[2])
	}
	if text := layoutMarks.ReplaceAllString(err.Error(), ""); text != err.Error() {
		return runtimeError(text)
	}
	return err
}

// Panic is the builtin panic.
func Panic(_ reflect.Type, in []reflect.Value) []reflect.Value {
	if err, ok := in[0].Interface().(error); ok {
		panic(thrown{err})
	}
	panic(in[0].Interface())
}

// thrown is an error on its way up the stack. It is no error itself, or yaegi would call Error in every function that it leaves.
type thrown struct{ err error }

func (t thrown) String() string { return fmt.Sprint(t.err) }

// NotNil returns its argument, or panics.
func NotNil(_ reflect.Type, in []reflect.Value) []reflect.Value {
	if in[0].IsNil() {
		panic(errNil)
	}
	return in
}

// Fail returns a function that panics with a run-time error.
func Fail(message string) Func {
	return func(reflect.Type, []reflect.Value) []reflect.Value {
		panic(runtimeError("runtime error: " + message))
	}
}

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

// A refusal ends code that the interpreter would get wrong. No recover stops it.
type refusal string

// OrCompile ends the advice of every refusal.
const OrCompile = ", or compile the code with :go or go run"

func (r refusal) String() string { return string(r) + OrCompile }

func refuse(format string, args ...any) { panic(refusal(fmt.Sprintf(format, args...))) }

// reflectPanics pairs the words of reflect's panics with those of the runtime.
var reflectPanics = []struct {
	words string
	err   runtimeError
}{
	{"MakeSlice: negative len", "runtime error: makeslice: len out of range"},
	{"MakeSlice", "runtime error: makeslice: cap out of range"},
	{"MakeChan: negative", "makechan: size out of range"},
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
	if n := shortSlice.FindStringSubmatch(text); n != nil {
		return runtimeError("runtime error: cannot convert slice with length " + n[1] + " to array or pointer to array with length " + n[2])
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
	shortSlice  = regexp.MustCompile(`^reflect: cannot convert slice with length (\d+) .* length (\d+)$`)
	layoutMarks = regexp.MustCompile(Unexported + `| " ?mend:(?:\\"|[^"])*"`)
	wrapperName = regexp.MustCompile(`type \w+\._\w*?([a-z]+)_([A-Z]\w*)$`)
)

// withoutLayouts rewrites a complaint about a type that cannot be compared or hashed.
func withoutLayouts(err runtime.Error) any {
	if name := wrapperName.FindStringSubmatch(err.Error()); name != nil {
		return refusal(fmt.Sprintf("the interpreter cannot compare a value of yours in a %s.%s that is a map's key or part of a struct or an array: "+
			"declare an interface of your own with the same methods", name[1], name[2]))
	}
	if text := layoutMarks.ReplaceAllString(err.Error(), ""); text != err.Error() {
		return runtimeError(text)
	}
	return err
}

// Panic is the builtin panic.
func Panic(_ reflect.Type, in []reflect.Value) []reflect.Value {
	if err := errorIn(in); err != nil {
		panic(thrown{err})
	}
	panic(in[0].Interface())
}

// thrown is an error on its way up the stack. It is no error itself, or yaegi would call Error in every function that it leaves.
type thrown struct{ err error }

func (t thrown) String() string { return fmt.Sprint(t.err) }

// CheckBounds panics as compiled Go does if x[at[0]], x[at[0]:at[1]] or x[at[0]:at[1]:at[2]] is out of range.
func CheckBounds[I int64 | uint64](x reflect.Value, bounds []reflect.Value) {
	var at []I
	for _, bound := range bounds {
		at = append(at, bound.Convert(reflect.TypeFor[I]()).Interface().(I))
	}
	like := make([]struct{}, x.Len())
	if x.Kind() == reflect.Slice {
		like = make([]struct{}, x.Len(), x.Cap())
	} else {
		defer func() {
			if err, ok := recover().(error); ok {
				panic(runtimeError(strings.Replace(err.Error(), "capacity", "length", 1)))
			}
		}()
	}
	switch len(at) {
	case 1:
		_ = like[at[0]]
	case 2:
		_ = like[at[0]:at[1]]
	default:
		_ = like[at[0]:at[1]:at[2]]
	}
}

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

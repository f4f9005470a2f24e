package native

import (
	"bytes"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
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
	{"MakeChan", "makechan: size out of range"},
	{"cannot convert slice", "runtime error: cannot convert slice to a longer array"},
	{"zero Value", errNil},
	{"nil pointer", errNil},
	{"nil interface", errNil},
	{"nil function", errNil},
}

// Explain returns the value that compiled Go would have panicked with, where
// the interpreter panicked with p.
func Explain(p any) any {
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

// Panic is the builtin panic.
func Panic(_ reflect.Type, in []reflect.Value) []reflect.Value { panic(in[0].Interface()) }

// Fail returns a function that panics with a run-time error.
func Fail(message string) Func {
	return func(reflect.Type, []reflect.Value) []reflect.Value {
		panic(runtimeError("runtime error: " + message))
	}
}

// Defers runs the deferred calls of one session.
type Defers struct {
	panicking atomic.Int32 // deferred calls that run because of a panic
	running   sync.Map     // the innermost deferred call by goroutine, while panicking > 0
}

// A deferral is a deferred call.
type deferral struct {
	call     func()
	recovers bool // whether the function that it calls may call recover itself
	pending  any  // the panic in progress
}

// Run is func(body func(push func(call func(), recovers bool))). It runs the
// body of a function, and then the calls that the body pushed.
func (d *Defers) Run(_ reflect.Type, in []reflect.Value) []reflect.Value {
	var stack []*deferral
	defer func() { d.unwind(stack, recover()) }()
	in[0].Call(values(func(call func(), recovers bool) {
		stack = append(stack, &deferral{call: call, recovers: recovers})
	}))
	return nil
}

func (d *Defers) unwind(stack []*deferral, pending any) {
	for _, call := range slices.Backward(stack) {
		call.pending = Explain(pending)
		d.run(call)
		pending = call.pending
	}
	if pending != nil {
		panic(pending)
	}
}

func (d *Defers) run(call *deferral) {
	defer func() {
		if p := recover(); p != nil {
			call.pending = p
		}
	}()
	if call.pending != nil {
		d.panicking.Add(1)
		defer d.panicking.Add(-1)
	}
	if d.panicking.Load() > 0 {
		id := goroutine()
		if outer, nested := d.running.Swap(id, call); nested {
			defer d.running.Store(id, outer)
		} else {
			defer d.running.Delete(id)
		}
	}
	call.call()
}

// Recover is the builtin recover.
func (d *Defers) Recover(sig reflect.Type, _ []reflect.Value) []reflect.Value {
	var p any
	if d.panicking.Load() > 0 {
		running, _ := d.running.Load(goroutine())
		if call, ok := running.(*deferral); ok && call.recovers {
			p, call.pending = call.pending, nil
		}
	}
	return values(as(sig.Out(0), p))
}

// goroutine names the calling goroutine. It is slow, and used only in a panic.
func goroutine() string {
	var buf [32]byte
	name, _, _ := bytes.Cut(buf[:runtime.Stack(buf[:], false)], []byte("["))
	return string(name)
}

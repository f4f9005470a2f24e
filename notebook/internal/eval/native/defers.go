package native

import (
	"bytes"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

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
		call.pending = pending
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
		id := Goroutine()
		if outer, nested := d.running.Swap(id, call); nested {
			defer d.running.Store(id, outer)
		} else {
			defer d.running.Delete(id)
		}
	}
	call.call()
}

// Load returns a func() bool that reads flag.
func Load(flag *atomic.Bool) Func {
	return func(reflect.Type, []reflect.Value) []reflect.Value { return values(flag.Load()) }
}

// Recover is the builtin recover.
func (d *Defers) Recover(sig reflect.Type, _ []reflect.Value) []reflect.Value {
	var p any
	if d.panicking.Load() > 0 {
		running, _ := d.running.Load(Goroutine())
		if call, ok := running.(*deferral); ok && call.recovers {
			p, call.pending = Explain(call.pending), nil
		}
	}
	return values(as(sig.Out(0), p))
}

// Goroutine names the calling goroutine. It takes microseconds, and longer on a deep stack.
func Goroutine() string {
	var buf [32]byte
	name, _, _ := bytes.Cut(buf[:runtime.Stack(buf[:], false)], []byte("["))
	return string(name)
}

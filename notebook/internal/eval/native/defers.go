package native

import (
	"reflect"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Defers runs the deferred calls of one session.
//
// Only the function that a defer statement calls may recover. So each function of the
// user's starts with `if unclaimed { claim() }`, and the first to do so gets the panic.
type Defers struct {
	mu        sync.Mutex
	waiting   map[string]*deferral // by goroutine
	unclaimed *bool                // whether any is waiting
}

// A deferral is a deferred call.
type deferral struct {
	call    func()
	pending any // the panic in progress
}

// Signal gives d the interpreter's variable that says when to call Claim.
func (d *Defers) Signal(unclaimed reflect.Value) {
	d.waiting, d.unclaimed = map[string]*deferral{}, unclaimed.Addr().Interface().(*bool)
}

// Run is func(body func(push func(call func()))). It runs the
// body of a function, and then the calls that the body pushed.
func (d *Defers) Run(_ reflect.Type, in []reflect.Value) []reflect.Value {
	var stack []*deferral
	defer func() {
		pending := recover()
		for _, call := range slices.Backward(stack) {
			call.pending = pending
			d.run(call)
			pending = call.pending
		}
		if pending != nil {
			panic(pending)
		}
	}()
	in[0].Call(values(func(call func()) { stack = append(stack, &deferral{call: call}) }))
	return nil
}

func (d *Defers) run(call *deferral) {
	defer func() {
		if p := recover(); p != nil {
			call.pending = p
		}
	}()
	if call.pending != nil {
		id := Goroutine()
		d.swap(id, call)
		defer d.swap(id, nil)
	}
	call.call()
}

// swap replaces the call that waits on a goroutine.
func (d *Defers) swap(id string, call *deferral) (old *deferral) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if old, d.waiting[id] = d.waiting[id], call; call == nil {
		delete(d.waiting, id)
	}
	*d.unclaimed = len(d.waiting) > 0
	return old
}

// Claim is func() any. It returns the argument for Recover.
func (d *Defers) Claim(reflect.Type, []reflect.Value) []reflect.Value {
	return values(d.swap(Goroutine(), nil))
}

// Recover is the builtin recover, given what its function claimed.
func Recover(sig reflect.Type, in []reflect.Value) []reflect.Value {
	var p any
	if call, _ := in[0].Interface().(*deferral); call != nil {
		p = Explain(call.pending)
		if _, refused := p.(refusal); refused {
			p = nil
		} else {
			call.pending = nil
		}
	}
	return values(as(sig.Out(0), Canonical(p)))
}

// Goroutine names the calling goroutine. It takes microseconds, and longer on a deep stack.
func Goroutine() string {
	var buf [32]byte
	words := strings.Fields(string(buf[:runtime.Stack(buf[:], false)]))
	if len(words) < 2 || words[0] != "goroutine" {
		panic("this version of Go names its goroutines in an unknown way")
	}
	return words[1]
}

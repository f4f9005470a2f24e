package worker

import (
	"fmt"
	"time"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/rich"
)

// patience is how long goroutines get to end once they have been told to.
const patience = time.Second

// goroutine runs a go statement.
func (r *cellRuntime) goroutine(f func()) { r.spawn(func() { r.guard(f) }) }

// guardedStart is goroutine for a function that starts the goroutine itself, as WaitGroup.Go does.
func (r *cellRuntime) guardedStart(start func(func())) func(func()) {
	return func(f func()) {
		r.count(1)
		start(func() {
			defer r.count(-1)
			r.guard(f)
		})
	}
}

// guard is the body of a goroutine. A panic in it ends the running cell, as it would end a program.
func (r *cellRuntime) guard(f func()) {
	if failure := r.protect(f); failure != nil {
		failure.Message += " (in a goroutine)"
		if !r.stopCell(failure) {
			r.warn(failure.Error())
		}
	}
}

func (r *cellRuntime) protect(f func()) (failure *ipc.Error) {
	defer func() {
		if value := recover(); value != nil {
			failure = &ipc.Error{Name: ipc.Panic, Message: rich.SpellOut(fmt.Sprint(native.Explain(value))), Trace: r.trace.take()}
		}
	}()
	f()
	return nil
}

func (r *cellRuntime) spawn(f func()) {
	r.count(1)
	go func() {
		defer r.count(-1)
		f()
	}()
}

// count adds to the number of goroutines, and returns it.
func (r *cellRuntime) count(delta int) int {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.goroutines = max(0, r.goroutines+delta)
	return r.goroutines
}

// fallsTo reports whether the number of goroutines comes down to n in the given time.
func (r *cellRuntime) fallsTo(n int, limit time.Duration) bool {
	for deadline := time.Now().Add(limit); r.count(0) > n; time.Sleep(100 * time.Microsecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

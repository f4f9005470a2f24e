package worker

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"time"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/rich"
)

// stopTimeout is how long goroutines get to end once they have been told to.
const stopTimeout = time.Second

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

// Select is reflect.Select, except that an interrupt ends the goroutine.
func (r *cellRuntime) Select(cases []reflect.SelectCase) (chosen int, value reflect.Value, open bool) {
	interrupt := reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(r.context().Done())}
	chosen, value, open = reflect.Select(append(slices.Clip(cases), interrupt))
	if chosen == len(cases) {
		runtime.Goexit()
	}
	return chosen, value, open
}

// await runs compiled code that has no ticks. An interrupt abandons it, so it must be harmless to let it finish.
func (r *cellRuntime) await(f func()) {
	panicked := make(chan any, 1)
	go func() {
		defer func() { panicked <- recover() }()
		f()
	}()
	select {
	case value := <-panicked:
		if value != nil {
			panic(value)
		}
	case <-r.context().Done():
	}
	r.tick() // f may have ended only because of the interrupt
}

// abandonableWait is await for WaitGroup.Wait.
func (r *cellRuntime) abandonableWait(wait func()) func() { return func() { r.await(wait) } }

// afterFunc is time.AfterFunc, except that an interrupt cancels the call, as it ends a goroutine.
func (r *cellRuntime) afterFunc(d time.Duration, f func()) *time.Timer {
	ctx := r.context()
	return time.AfterFunc(d, func() {
		if ctx.Err() == nil {
			r.goroutine(f)
		}
	})
}

func (r *cellRuntime) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-r.context().Done():
		runtime.Goexit()
	}
}

// A timeSlice shares out WebAssembly's one thread, on which nothing preempts a loop. There each tick burns fuel.
type timeSlice struct {
	fuel  int
	slept time.Time
}

// spend lets timers and other goroutines run once the fuel is gone. Now and then it sleeps, since only then does the page's next message arrive.
func (t *timeSlice) spend() {
	const ticks, longestRun = 1000, 100 * time.Millisecond
	if t.fuel--; t.fuel > 0 {
		return
	}
	t.fuel = ticks
	if time.Since(t.slept) < longestRun {
		runtime.Gosched()
		return
	}
	t.slept = time.Now()
	time.Sleep(time.Millisecond)
}

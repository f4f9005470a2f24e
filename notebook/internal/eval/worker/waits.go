package worker

import (
	"reflect"
	"runtime"
	"slices"
	"time"
)

// Select is reflect.Select, except that an interrupt ends the goroutine.
func (r *cellRuntime) Select(cases []reflect.SelectCase) (chosen int, value reflect.Value, open bool) {
	interrupt := reflect.SelectCase{Dir: reflect.SelectRecv, Chan: reflect.ValueOf(r.interrupted())}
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
	case <-r.interrupted():
	}
	r.tick() // f may have ended only because of the interrupt
}

// abandonableWait is await for WaitGroup.Wait.
func (r *cellRuntime) abandonableWait(wait func()) func() { return func() { r.await(wait) } }

// afterFunc is time.AfterFunc, except that an interrupt cancels the call, as it ends a goroutine.
func (r *cellRuntime) afterFunc(d time.Duration, f func()) *time.Timer {
	interrupted := r.interrupted()
	return time.AfterFunc(d, func() {
		select {
		case <-interrupted:
		default:
			r.goroutine(f)
		}
	})
}

func (r *cellRuntime) sleep(d time.Duration) {
	select {
	case <-time.After(d):
	case <-r.interrupted():
		runtime.Goexit()
	}
}

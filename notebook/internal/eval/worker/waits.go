package worker

import (
	"reflect"
	"runtime"
	"slices"
	"time"

	"snakelab/notebook/internal/eval/native"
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

// substitute puts a new channel with room for one value in a variable, and returns what was there.
func substitute(pointer any) (original, substitute reflect.Value) {
	variable := reflect.ValueOf(native.Unbox(pointer)).Elem()
	original = reflect.ValueOf(variable.Interface())
	substitute = reflect.MakeChan(reflect.ChanOf(reflect.BothDir, variable.Type().Elem()), 1)
	variable.Set(substitute)
	return original, substitute
}

// receive waits for the channel in a variable, and leaves there one that yields the same at once.
func (r *cellRuntime) receive(pointer any) {
	channel, ready := substitute(pointer)
	if _, value, open := r.Select([]reflect.SelectCase{{Dir: reflect.SelectRecv, Chan: channel}}); open {
		ready.Send(value)
	} else {
		ready.Close()
	}
}

// outbox leaves in a variable a channel that takes a value at once. Its result sends that value on.
func (r *cellRuntime) outbox(pointer any) (deliver func()) {
	channel, outbox := substitute(pointer)
	return func() {
		value, _ := outbox.Recv()
		r.Select([]reflect.SelectCase{{Dir: reflect.SelectSend, Chan: channel, Send: value}})
	}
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

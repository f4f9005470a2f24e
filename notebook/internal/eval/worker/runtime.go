package worker

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"snakelab/internal/progress"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/native"
	cellos "snakelab/notebook/internal/eval/os"
)

// A cellRuntime is what the cells of one worker call in order to display values, to wait
// and to stop, and the standard streams that they use.
//
// An interrupt raises a flag, and each goroutine ends itself with runtime.Goexit at its
// next wait or tick, which is a check of the flag in each loop and function.
// Unlike a panic, that cannot be recovered, so a stopped cell never resumes.
type cellRuntime struct {
	*ipc.Writer
	settings ipc.Settings
	trace    trace
	streams  *cellos.Streams
	questions
	terms
	timeSlice timeSlice

	request atomic.Pointer[ipc.Request] // of the latest cell
	stop    atomic.Bool                 // whether some goroutine has to end, so that each should tick

	mu         sync.Mutex
	cells      context.Context // done when all goroutines have to end
	halt       context.CancelFunc
	supervised map[string]context.Context // by goroutine, what takes the place of cells for it
	goroutines int
	running    bool
	began      time.Time // while :time runs
	done       ipc.Done
}

func newRuntime(replies io.Writer, settings ipc.Settings) *cellRuntime {
	r := &cellRuntime{Writer: ipc.NewWriter(replies, settings.Mark), settings: settings}
	r.cells, r.halt = context.WithCancel(context.Background())
	r.answers, r.supervised = make(chan ipc.Input, 1), map[string]context.Context{}
	r.streams = cellos.NewStreams(r.Writer, r.ask)
	return r
}

// warn prints a line on standard error.
func (r *cellRuntime) warn(text string) { r.Print(ipc.Stderr, []byte(text+"\n")) }

// begin starts a cell. It comes before compiling, so that an interrupt during that is not missed.
func (r *cellRuntime) begin(request ipc.Request) {
	r.request.Store(&request)
	r.change(func() {
		if r.cells.Err() != nil {
			r.cells, r.halt = context.WithCancel(context.Background())
		}
		r.running, r.began, r.done = true, time.Time{}, ipc.Done{}
		progress.Watch(r.showProgress(r.cells))
	})
	r.trace.reset()
	r.streams.Begin(request.Stdin)
}

// change makes a change under the lock, and keeps stop true to it.
func (r *cellRuntime) change(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
	stop := r.cells.Err() != nil
	for _, call := range r.supervised {
		stop = stop || call.Err() != nil
	}
	r.stop.Store(stop)
}

// lang returns the language of the latest cell.
func (r *cellRuntime) lang() text.Language { return r.request.Load().Language }

// run runs the body of a cell, and returns when it has ended or been stopped.
func (r *cellRuntime) run(body func()) {
	ended := make(chan struct{})
	r.spawn(func() {
		defer close(ended)
		if failure := r.protect(body); failure != nil {
			r.fail(failure)
			return
		}
		r.stopClock()
		r.change(func() { r.done.Completed = true })
	})
	select {
	case <-ended:
	case <-r.context().Done():
	}
	if r.context().Err() != nil {
		stuck := !r.fallsTo(0, stopTimeout) // one that does not end might go on later
		r.change(func() { r.done.Stuck = stuck })
	}
}

// end finishes the cell.
func (r *cellRuntime) end() ipc.Done {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.running = false
	return r.done
}

// fail records why the cell failed. The first reason stands.
func (r *cellRuntime) fail(failure *ipc.Error) {
	r.change(func() { r.done.Error = cmp.Or(r.done.Error, failure) })
}

// interrupt stops the running cell and every goroutine that cells have started.
func (r *cellRuntime) interrupt() {
	r.stopCell(&ipc.Error{Name: ipc.Interrupted, Message: r.lang().Say(ipc.Stopped)})
}

// close stops every goroutine that cells have started, for a worker that does not take its process with it.
func (r *cellRuntime) close() { r.change(func() { r.halt() }) }

// stopCell reports whether there was a cell to stop.
func (r *cellRuntime) stopCell(failure *ipc.Error) (running bool) {
	r.change(func() {
		if running = r.running; running && r.cells.Err() == nil {
			r.done.Error = failure
			r.halt()
		}
	})
	return running
}

// context returns the context that is done when the calling goroutine has to end.
func (r *cellRuntime) context() context.Context {
	r.mu.Lock()
	defer r.mu.Unlock()
	if len(r.supervised) > 0 && r.cells.Err() == nil {
		return cmp.Or(r.supervised[native.Goroutine()], r.cells)
	}
	return r.cells
}

// exit is os.Exit for cells. It parks the goroutine for good, since ending it would run its deferred calls.
func (r *cellRuntime) exit(status int) {
	var failure *ipc.Error
	if status != 0 {
		failure = &ipc.Error{Name: ipc.Exit, Message: fmt.Sprint("exit status ", status)}
	}
	r.stopCell(failure)
	r.count(-1)
	select {}
}

// finished records that the first steps of the cell are done, and is a tick as well.
func (r *cellRuntime) finished(steps int) {
	r.change(func() { r.done.Steps = max(r.done.Steps, steps) }) // a goto may lead back
	r.tick()
}

// tick ends the goroutine if it has been told to stop.
func (r *cellRuntime) tick() {
	if r.context().Err() != nil {
		runtime.Goexit()
	}
}

// poll is tick for interpreted loops and functions, where it has to be quick.
func (r *cellRuntime) poll() {
	if runtime.GOARCH == "wasm" {
		r.timeSlice.spend()
	}
	if r.stop.Load() {
		r.tick()
	}
}

// quit ends the cell as an interrupt would, but without an error.
func (r *cellRuntime) quit() {
	r.stopCell(nil)
	runtime.Goexit()
}

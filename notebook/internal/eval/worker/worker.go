// Package worker is the process in which cells run, so that whatever ends it leaves the session standing.
package worker

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"runtime/debug"

	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
)

// stackLimit allows recursion 100,000 calls deep, and ends a runaway one in about a second.
const stackLimit = 256 << 20

type worker struct {
	runtime     *cellRuntime
	compiler    *compile.Compiler
	interpreter *interpreter
	pollMemory  func()
}

// Serve answers the session at the other end of requests and replies. It returns when
// that end closes, even in the middle of a cell, so a worker never outlives its parent.
func Serve(requests io.Reader, replies io.Writer) error {
	decoder := gob.NewDecoder(requests)
	var first ipc.Request
	if decoder.Decode(&first) != nil {
		return nil
	}
	os.Args = []string{"main"}
	w := &worker{compiler: compile.New(), runtime: newRuntime(replies, first.Settings)}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	debug.SetMaxStack(stackLimit)
	debug.SetGCPercent(400) // yaegi makes garbage at every step, on a heap that is mostly tiny
	stderr := os.Stderr
	w.pollMemory = ipc.LimitMemory(ctx, first.Settings.MemoryLimit, func(err error) {
		fmt.Fprintln(stderr, "fatal error:", err) // as Go's runtime would put it
		os.Exit(2)
	})
	var err error
	if w.interpreter, err = newInterpreter(w.runtime); err != nil {
		return err
	}
	defer w.runtime.close()
	cells := make(chan ipc.Cell, 1)
	defer close(cells)
	go func() { // one goroutine for all cells, since compiling needs a deep stack that is slow to grow
		for cell := range cells {
			w.run(cell)
		}
	}()
	for { // nothing here blocks, since the session sends one cell at a time
		var request ipc.Request
		switch {
		case decoder.Decode(&request) != nil:
			return nil
		case request.Interrupt:
			w.runtime.interrupt()
		case request.Input != nil:
			w.runtime.answer(*request.Input)
		default:
			w.runtime.begin(request)
			cells <- *request.Cell
		}
	}
}

func (w *worker) run(cell ipc.Cell) {
	var done ipc.Done
	if unit, body, err := w.prepare(cell); err != nil {
		w.runtime.fail(&ipc.Error{Name: ipc.CompileError, Message: err.Error()})
		done = w.runtime.end()
	} else {
		w.runtime.run(body)
		w.runtime.streams.Drain()
		done = w.runtime.end()
		done.Defined = unit.Defined(done.Steps)
		w.compiler.Scope.Define(done.Defined)
	}
	w.pollMemory()
	w.runtime.Send(ipc.Reply{Done: &done})
}

// prepare declares what the cell declares, and returns its statements. An error leaves everything as it was.
func (w *worker) prepare(cell ipc.Cell) (unit *compile.Unit, body func(), err error) {
	defer func() {
		if value := recover(); value != nil {
			err = fmt.Errorf("snakelab cannot compile this cell; please report it: %v", value)
		}
	}()
	if unit, err = w.compiler.Compile(cell); err != nil {
		return nil, nil, err
	}
	if body, err = w.interpreter.load(unit); err != nil {
		return nil, nil, err
	}
	if len(unit.Change.Imports)+len(unit.Change.Symbols) > 0 {
		w.pollMemory() // a variable that is too large must not be declared again in the next worker
		w.compiler.Scope.Apply(unit.Change)
		w.runtime.Send(ipc.Reply{Declared: &unit.Change})
	}
	if unit.Program {
		w.runtime.streams.Restart()
	}
	if !cell.Redeclared {
		for _, warning := range unit.Warnings {
			w.runtime.warn("warning: " + warning)
		}
	}
	return unit, body, nil
}

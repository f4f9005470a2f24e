package repl

import (
	"context"
	"os"
	"os/signal"
	"strings"
	"sync"

	"snakelab/notebook/internal/eval"
)

// attempt does work that Ctrl-C may interrupt, and reports its failure.
func (r *repl) attempt(ctx context.Context, work func(context.Context, eval.IO) error) (ok bool) {
	// Reading outlasts Ctrl-C, or the cell could see the end of its input first, and go on.
	readLine, stopReading := r.lendInput(ctx)
	defer stopReading()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	emit := func(out eval.Output) {
		if r.printer.emit(out); r.printer.failure() != nil {
			stop() // or a cell that prints for ever would never end
		}
	}
	err := work(ctx, eval.IO{Emit: emit, ReadLine: readLine})
	r.printer.endWork()
	if r.printer.failure() != nil {
		return false
	}
	if ctx.Err() != nil {
		r.printer.noteEcho("^C")
	}
	if err != nil {
		r.report(err)
	}
	return err == nil
}

// lendInput lets a cell read until stop has returned. The evaluator does not wait
// for an interrupted cell's read, which would then compete with the editor for keys.
func (r *repl) lendInput(ctx context.Context) (readLine func() (string, error), stop func()) {
	var reading sync.Mutex
	ctx, cancel := context.WithCancel(ctx)
	readLine = func() (string, error) {
		reading.Lock()
		defer reading.Unlock()
		if err := ctx.Err(); err != nil {
			return "", err
		}
		return r.readForCell(ctx)
	}
	return readLine, func() {
		cancel()
		reading.Lock()
		defer reading.Unlock()
	}
}

// readForCell gives a cell the next of the lines that follow it.
func (r *repl) readForCell(ctx context.Context) (string, error) {
	var ahead string
	if r.editor != nil {
		ahead = r.editor.typedAhead()
	}
	if ahead != "" {
		r.printer.emit(eval.Output{Kind: eval.Stdout, Text: ahead}) // the terminal has not shown these keys
	}
	if line, whole := strings.CutSuffix(ahead, "\n"); whole {
		return line, nil
	}
	line, err := r.input.read(ctx)
	if err == nil && r.input.terminal != nil {
		r.printer.noteEcho("\n")
	}
	return ahead + line, err
}

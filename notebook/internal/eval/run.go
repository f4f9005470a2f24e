package eval

import (
	"context"
	"fmt"
	"strings"
	"time"

	"snakelab/notebook/internal/eval/cell"
	"snakelab/notebook/internal/eval/scope"
	"snakelab/notebook/internal/eval/wire"
)

const (
	// grace is how long a worker may take to answer an interrupt. It gives up on stuck
	// goroutines sooner by itself, so this is for a worker that does not answer at all.
	grace = 3 * time.Second
	// lastWords is how many bytes a cell may still print once interrupted, so that a slow front catches up.
	lastWords = 8 << 10
)

// A run is one call of Session.Run.
type run struct {
	*Session
	ctx     context.Context
	io      IO
	name    string
	printed int
	late    int // of printed, what came after the interrupt
}

// cell runs code, and remembers it if it succeeds.
func (r *run) cell(name, code string) error {
	code, err := r.leadingCommands(name, code)
	if err != nil || strings.TrimSpace(code) == "" {
		return err
	}
	if cell.IsProgram(code) {
		r.program = &entry{name, code}
	}
	source, err := gameOrGo(code)
	if err == nil {
		err = r.execute(name, source)
	}
	if err == nil {
		r.history = append(r.history, entry{name, code})
	}
	return err
}

// execute runs Go in the worker, after giving a new one the declarations of the last.
func (r *run) execute(name, code string) error {
	if r.ctx.Err() != nil {
		return &Error{Name: wire.Interrupted, Message: "the cell was stopped"}
	}
	p, fresh, err := r.worker()
	if err != nil {
		return err
	}
	if fresh {
		if err := r.restoreDeclarations(p); err != nil {
			return err
		}
	}
	return r.exchange(p, wire.Request{Cell: &wire.Cell{Name: name, Code: code}})
}

// restoreDeclarations runs no statement, so it needs no interrupting.
func (r *run) restoreDeclarations(p *process) error {
	lost := r.forgetScope().Snapshot()
	if len(lost.Imports)+len(lost.Symbols) == 0 {
		return nil
	}
	steady := *r
	steady.ctx = context.WithoutCancel(r.ctx)
	return steady.exchange(p, wire.Request{Restore: &lost})
}

// exchange sends a request, and serves the worker until it is done or gone.
func (r *run) exchange(p *process, request wire.Request) error {
	p.send(request)
	answer := r.input(p)
	interrupted := r.ctx.Done()
	var deadline <-chan time.Time
	for {
		select {
		case <-interrupted:
			p.send(wire.Request{Interrupt: true})
			interrupted, deadline = nil, time.After(grace)
		case <-deadline:
			return r.lose(wire.Interrupted, "the cell did not stop, so its worker process was ended")
		case reply, alive := <-p.replies:
			switch {
			case !alive:
				p.kill()
				return r.lose(wire.WorkerLost, p.cause())
			case reply.Output != nil:
				r.emit(*reply.Output)
			case reply.Declared != nil:
				r.withScope(func(s *scope.Scope) { s.Apply(*reply.Declared) })
			case reply.WantInput > 0:
				answer(reply.WantInput)
			default:
				return r.finish(reply.Done)
			}
		}
	}
}

func (r *run) finish(done *wire.Done) error {
	r.withScope(func(s *scope.Scope) { s.Define(done.Defined) })
	const stuck = "a goroutine was blocked beyond reach, so the worker process was ended"
	switch {
	case done.Stuck && done.Error != nil:
		return r.lose(done.Error.Name, done.Error.Message+"; "+stuck)
	case done.Stuck:
		return r.lose(wire.WorkerLost, stuck)
	case done.Error != nil:
		return done.Error
	}
	return nil
}

// lose ends the worker, and returns an error that says what went with it.
func (r *run) lose(name, cause string) error {
	r.dropWorker()
	var names []string
	r.withScope(func(s *scope.Scope) {
		for _, symbol := range s.Select(func(v *scope.Symbol) bool { return v.Kind == scope.Var && v.Unset == "" }) {
			names = append(names, symbol.Name)
			symbol.Unset = scope.UnsetByLoss
		}
	})
	if len(names) == 0 {
		return &Error{Name: name, Message: cause, Trace: []string{"No variable was lost. Imports, types and functions are kept."}}
	}
	const mostNames = 12
	if len(names) > mostNames {
		names = append(names[:mostNames], fmt.Sprint("and ", len(names)-mostNames, " more"))
	}
	return &Error{Name: name, Message: cause, Trace: []string{
		"Variables lost: " + strings.Join(names, ", ") + ". Imports, types and functions are kept.",
		":restore runs the earlier cells again.",
	}}
}

// input returns the function that answers one cell's requests for input.
func (r *run) input(p *process) func(serial int) {
	var given *strings.Reader
	if r.stdin != nil {
		given = strings.NewReader(*r.stdin)
	}
	return func(serial int) {
		var text strings.Builder
		if given != nil {
			_, _ = given.WriteTo(&text) // a Builder cannot fail
		}
		go func() {
			if given == nil && r.io.ReadLine != nil {
				if line, err := r.io.ReadLine(); err == nil || line != "" {
					text.WriteString(line + "\n")
				}
			}
			p.send(wire.Request{Input: &wire.Input{Serial: serial, Text: text.String()}})
		}()
	}
}

// emit passes an output to the front, within the limits.
func (r *run) emit(output Output) {
	if r.io.Emit == nil {
		return
	}
	if r.ctx.Err() != nil {
		if r.late += len(output.Text); r.late > lastWords {
			return
		}
	}
	limit := r.options.OutputLimit
	if limit == 0 || output.Kind != Stdout && output.Kind != Stderr {
		r.io.Emit(output)
		return
	}
	room := limit - r.printed
	r.printed += len(output.Text)
	switch {
	case len(output.Text) <= room:
		r.io.Emit(output)
	case room >= 0:
		output.Text = strings.ToValidUTF8(output.Text[:room], "") + "\n"
		r.io.Emit(output)
		r.io.Emit(Output{Kind: Stderr, Text: fmt.Sprintf("warning: the cell printed more than %d bytes, and the rest is dropped\n", limit)})
	}
}

func (r *run) println(text string) { r.emit(Output{Kind: Stdout, Text: text + "\n"}) }

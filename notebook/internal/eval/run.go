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

// grace is how long a worker may take to answer an interrupt. It gives up on stuck
// goroutines sooner by itself, so this is for a worker that does not answer at all.
const grace = 3 * time.Second

const restoreHint = ":restore runs the earlier cells again."

// A run is one call of Session.Run.
type run struct {
	*Session
	ctx      context.Context
	io       IO
	name     string
	printed  int
	late     int          // the bytes that came after the interrupt
	declared scope.Change // by the latest request
}

// cell runs code, and remembers what is worth running again.
func (r *run) cell(name, code string) error {
	code, err := r.leadingCommands(name, code)
	if err != nil || strings.TrimSpace(code) == "" {
		return err
	}
	if cell.IsProgram(code) {
		r.program = &entry{name, code}
	}
	r.declared = scope.Change{}
	source, err := gameOrGo(code)
	if err == nil {
		err = r.execute(name, source)
	}
	if err != nil { // later cells may depend on what it declared before it failed
		code = r.declared.Declarations()
	}
	if code != "" {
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
	if err := steady.exchange(p, wire.Request{Restore: &lost}); err != nil {
		r.dropWorker()
		r.forgetScope()
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return &Error{Name: wire.WorkerLost, Message: "the declarations could not be brought back: " + cause, Trace: []string{restoreHint}}
	}
	return nil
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
				r.declared = *reply.Declared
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
		restoreHint,
	}}
}

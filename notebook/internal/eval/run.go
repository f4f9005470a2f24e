package eval

import (
	"context"
	"errors"
	"go/token"
	"strings"
	"time"

	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/scope"
)

// interruptTimeout is how long a worker may take to answer an interrupt. It gives up on stuck
// goroutines sooner by itself, so this is for a worker that does not answer at all.
const interruptTimeout = 3 * time.Second

const restoreHint text.Phrase = ":restore runs the earlier cells again."

// A run is one call of Session.Run.
type run struct {
	*Session
	ctx      context.Context
	io       IO
	name     string
	printed  int
	late     int            // the bytes that came after the interrupt
	declared bool           // whether the latest cell declared anything
	done     ipc.Done       // how it ended
	at       token.Position // of the argument of the latest command
}

// cell runs a cell, and remembers what is worth running again.
func (r *run) cell(c ipc.Cell) (err error) {
	if c.Code, err = r.leadingCommands(c.Name, c.Code); err != nil || strings.TrimSpace(c.Code) == "" {
		return err
	}
	source, skipped, err := gameOrGo(c)
	if err != nil {
		return err
	}
	for _, notice := range skipped {
		r.emit(ipc.Output{Kind: ipc.Stderr, Text: notice + "\n"})
	}
	if compile.IsProgram(c.Code) {
		r.program = &ipc.Cell{Name: c.Name, Code: c.Code}
	}
	if err = r.execute(source); err != nil {
		c.Cut, c.Steps = true, r.done.Steps
	}
	if err == nil || r.declared { // later cells may depend on what a failed one declared
		r.history = append(r.history, c)
	}
	return err
}

// execute runs Go in the worker, after giving a new one the declarations of the last.
func (r *run) execute(c ipc.Cell) error {
	r.declared, r.done = false, ipc.Done{}
	p, fresh, err := r.worker()
	if err == nil && !fresh && p.gone.Err() != nil { // between cells, so this one is not to blame
		r.warn(r.lose(ipc.WorkerLost, p.cause()).Error())
		p, fresh, err = r.worker()
	}
	if err == nil && fresh {
		err = r.redeclare(p)
	}
	if err == nil && r.ctx.Err() != nil {
		err = r.interrupted()
	}
	if err != nil {
		return err
	}
	return r.exchange(p, c)
}

func (r *run) interrupted() error {
	return &ipc.Error{Name: ipc.Interrupted, Message: r.say(ipc.Stopped)}
}

// stopped reports whether err tells of an interrupt or of a lost worker.
func stopped(err error) bool {
	failure, ok := errors.AsType[*ipc.Error](err)
	return ok && (failure.Name == ipc.Interrupted || failure.Name == ipc.WorkerLost)
}

// redeclare compiles the cells that declared anything again, in order, so that each name
// means what it meant. It runs no statement, so it needs no interrupting.
func (r *run) redeclare(p *workerLink) error {
	uninterrupted := &run{Session: r.Session, ctx: context.WithoutCancel(r.ctx)}
	earlier := r.forgetNames()
	for i, c := range earlier {
		if err := uninterrupted.exchange(p, declarationsOf(c)); err != nil {
			r.dropWorker()
			r.declarations = earlier[:i]
			cause, _, _ := strings.Cut(err.Error(), "\n")
			message := r.say("the declarations from %s on could not be brought back: %s", c.Name, cause)
			return &ipc.Error{Name: ipc.WorkerLost, Message: message, Trace: []string{r.say(restoreHint)}}
		}
	}
	return nil
}

// declarationsOf returns c as a cell that declares what it did, and runs no statement.
func declarationsOf(c ipc.Cell) ipc.Cell {
	return ipc.Cell{Name: c.Name, Code: c.Code, Cut: true, Redeclared: true}
}

// exchange sends a cell, and serves the worker until it is done or gone.
func (r *run) exchange(p *workerLink, c ipc.Cell) error {
	stdin, fetch := r.input(p)
	p.send(ipc.Request{Cell: &c, Stdin: stdin, Language: r.Language()})
	interrupted := r.ctx.Done()
	var deadline <-chan time.Time
	for {
		select {
		case <-interrupted:
			p.send(ipc.Request{Interrupt: true})
			interrupted, deadline = nil, time.After(interruptTimeout)
		case <-deadline:
			return r.lose(ipc.Interrupted, r.say("the cell did not stop, so its worker process was ended"))
		case reply, alive := <-p.replies:
			switch {
			case !alive:
				return r.lose(ipc.WorkerLost, p.cause())
			case reply.Output != nil:
				r.emit(*reply.Output)
			case reply.Declared != nil:
				r.withScope(func(s *scope.Scope) { s.Apply(*reply.Declared) })
				r.declared, r.declarations = true, append(r.declarations, c)
				for _, symbol := range reply.Declared.Symbols {
					if r.io.Declare != nil {
						r.io.Declare(symbol.Name)
					}
				}
			case reply.WantInput > 0:
				go func() { p.send(ipc.Request{Input: &ipc.Input{Serial: reply.WantInput, Text: fetch()}}) }()
			default:
				return r.finish(reply.Done)
			}
		}
	}
}

func (r *run) finish(done *ipc.Done) error {
	r.withScope(func(s *scope.Scope) { s.Define(done.Defined) })
	if !done.Stuck {
		r.done = *done
	}
	stuck := r.say("a call could not be interrupted, so the worker process was ended")
	switch {
	case done.Stuck && done.Error != nil:
		return r.lose(done.Error.Name, done.Error.Message+"; "+stuck)
	case done.Stuck:
		return r.lose(ipc.WorkerLost, stuck)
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
		return &ipc.Error{Name: name, Message: cause, Trace: []string{r.say("No variable was lost. Imports, types and functions are kept.")}}
	}
	const mostNames = 12
	if len(names) > mostNames {
		names = append(names[:mostNames], r.say("and %v more", len(names)-mostNames))
	}
	return &ipc.Error{Name: name, Message: cause, Trace: []string{
		r.say("Variables lost: %s. Imports, types and functions are kept.", strings.Join(names, ", ")),
		r.say(restoreHint),
	}}
}

// printableAfterInterrupt is how many bytes a cell may still print once interrupted, so that a slow front catches up.
const printableAfterInterrupt = 8 << 10

// emit passes an output to the front, within the limits.
func (r *run) emit(output ipc.Output) {
	if r.io.Emit == nil || output.Kind == ipc.Progress && !r.options.Progress {
		return
	}
	if r.ctx.Err() != nil {
		if r.late += len(output.Text); r.late > printableAfterInterrupt {
			return
		}
	}
	limit := r.options.OutputLimit
	if limit == 0 || output.Kind == ipc.Result || output.Kind == ipc.Update || output.Kind == ipc.Progress {
		r.io.Emit(output)
		return
	}
	room := limit - r.printed
	r.printed += len(output.Text)
	for _, rendering := range output.Data {
		r.printed += len(rendering)
	}
	switch {
	case r.printed <= limit:
		r.io.Emit(output)
	case room >= 0:
		if output.Kind != ipc.Display {
			r.io.Emit(ipc.Output{Kind: output.Kind, Text: strings.ToValidUTF8(output.Text[:room], "") + "\n"})
		}
		r.io.Emit(ipc.Output{Kind: ipc.Stderr, Text: r.say("warning: the cell wrote more than %d bytes, and the rest is dropped", limit) + "\n"})
	}
}

func (r *run) println(line string) { r.emit(ipc.Output{Kind: ipc.Stdout, Text: line + "\n"}) }

func (r *run) warn(line string) {
	r.emit(ipc.Output{Kind: ipc.Stderr, Text: r.say("warning: %s", line) + "\n"})
}

func (r *run) say(p text.Phrase, args ...any) string { return r.Language().Say(p, args...) }

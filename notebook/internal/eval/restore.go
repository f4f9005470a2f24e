package eval

import (
	"context"
	"maps"

	"snakelab/notebook/internal/eval/ipc"
)

func (r *run) reset(string) error {
	r.dropWorker()
	r.forgetNames()
	r.history, r.stdin, r.program = nil, nil, nil
	r.timed = timedFunctions{}
	clear(r.saved) // those files now hold work that the session does not
	return nil
}

// restore runs the history from nothing, so that no cell sees a later one. It goes on past a cell that
// now fails, unless that was interrupted or lost the worker again. Then the rest are only declared.
func (r *run) restore(string) error {
	history, saved, timed := r.history, maps.Clone(r.saved), r.timed
	defer func() { r.history, r.saved, r.timed = history, saved, timed }()
	_ = r.reset("") // it cannot fail
	quiet := &run{Session: r.Session, ctx: r.ctx, io: IO{ReadLine: r.io.ReadLine, Stdin: r.io.Stdin}, name: r.name}
	ran := 0
	for i, c := range history {
		err := quiet.cell(c)
		if stopped(err) {
			if quiet.declared {
				i++
			}
			r.declareOnly(history[i:])
			return err
		}
		if err != nil {
			r.warn(r.say("%s failed this time: %v", c.Name, err))
			continue
		}
		ran++
	}
	r.println(r.say("Ran %s again, without showing the output.", cells(ran)))
	return nil
}

func (r *run) declareOnly(history []ipc.Cell) {
	steady := &run{Session: r.Session, ctx: context.WithoutCancel(r.ctx)}
	for _, c := range history {
		if !isCommand(c.Code) {
			_ = steady.cell(declarationsOf(c)) // the history keeps one that fails
		}
	}
}

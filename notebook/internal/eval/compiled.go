//go:build !js

package eval

import (
	"fmt"

	"snakelab/bench"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
	"snakelab/notebook/internal/eval/toolchain"
)

// goCompiled is :go.
func (r *run) goCompiled(expr argument) error {
	evaluate, show, err := r.statementsOf(expr)
	if err == nil {
		_, err = r.runCompiled(evaluate+show, bench.Plan{})
	}
	return err
}

// runCompiled builds a statement with the declarations that it needs, and runs it.
func (r *run) runCompiled(statement string, plan bench.Plan) (bench.Result, error) {
	var history []ipc.Cell
	for _, c := range r.history {
		if pasted, _, _ := gameOrGo(c); pasted.Game != nil { // a game that is refused is never in the history
			c.Code = fmt.Sprintf("s, _ := %s.Parse(%q)", scope.Alias(library.Core), pasted.Game.Scenario().Input())
		}
		history = append(history, c)
	}
	var program *toolchain.Program
	var err error
	r.withScope(func(s *scope.Scope) { program, err = toolchain.Assemble(s, history, statement) })
	if err != nil {
		return nil, err
	}
	for _, warning := range program.Warnings {
		r.warn(warning)
	}
	result, err := program.Run(r.ctx, toolchain.Job{
		Dir: r.options.Dir, Stdin: r.givenInput(), Rich: r.options.Rich, MemoryLimit: r.options.MemoryLimit, Plan: plan,
		Emit: r.emitWanted,
	})
	return result, r.unlessInterrupted(err)
}

// givenInput is what :stdin has set.
func (r *run) givenInput() string {
	if r.stdin == nil {
		return ""
	}
	return *r.stdin
}

// emitWanted is emit, but for progress that the front has not asked for.
func (r *run) emitWanted(output Output) {
	if output.Kind != ipc.Progress || r.options.Progress {
		r.emit(output)
	}
}

func (r *run) unlessInterrupted(err error) error {
	if err != nil && r.ctx.Err() != nil {
		return &Error{Name: ipc.Interrupted, Message: r.say(ipc.Stopped)}
	}
	return err
}

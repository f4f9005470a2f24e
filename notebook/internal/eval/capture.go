package eval

import (
	"cmp"
	"errors"
	"fmt"
	"go/types"
	"strings"

	"snakelab/core"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
	"snakelab/notebook/internal/eval/typecheck"
)

// capture runs statements in a block of their own, and returns the strings that they pass to _return.
func (r *run) capture(statements string) (texts []string, err error) {
	inner := &run{Session: r.Session, ctx: r.ctx, io: IO{ReadLine: r.io.ReadLine, Stdin: r.io.Stdin, Emit: func(output Output) {
		if output.Kind == Result {
			texts = append(texts, output.Text)
		} else {
			r.emit(output)
		}
	}}}
	err = inner.execute(ipc.Cell{Name: r.name, Code: fmt.Sprintf("{ _return := %s.Return; %s }", scope.Alias(library.Runtime), statements)})
	return texts, err
}

// scenario brings the value of expr out of the worker, as its rules and its input.
func (r *run) scenario(expr string) (core.Scenario, error) {
	t, err := r.checkedType(expr)
	if err != nil {
		return core.Scenario{}, err
	}
	if types.Unalias(t).String() != library.Core+".Scenario" {
		return core.Scenario{}, fmt.Errorf("%s is of type %s, not a Scenario", expr, typecheck.TypeString(t))
	}
	texts, err := r.capture("_game := " + expr + `
		if err := _game.Err(); err != nil { _return(err.Error()) } else { _return(_game.Rules().String()); _return(_game.Input()) }`)
	if err != nil {
		return core.Scenario{}, err
	}
	if len(texts) != 2 {
		return core.Scenario{}, errors.New(cmp.Or(strings.Join(texts, ""), expr+" gave no value"))
	}
	rules, err := core.ParseRules(texts[0])
	if err != nil {
		return core.Scenario{}, err
	}
	game, err := core.Parse(texts[1])
	return game.Under(rules), err
}

// inputOf returns the text that a string or a scenario stands for as standard input.
func (r *run) inputOf(expr string) (string, error) {
	if t, err := r.checkedType(expr); err == nil && types.AssignableTo(t, types.Typ[types.String]) {
		texts, err := r.capture("_text := " + expr + "\n_return(_text)")
		return strings.Join(texts, ""), err
	}
	game, err := r.scenario(expr)
	if err != nil {
		return "", err
	}
	return game.Input(), nil
}

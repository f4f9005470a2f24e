package eval

import (
	"errors"
	"fmt"
	"go/types"
	"strings"

	"snakelab/core"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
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

// scenario brings the value of expr out of the worker whole, as JSON.
func (r *run) scenario(expr string) (core.Scenario, error) {
	t, err := r.checkedType(expr)
	if err != nil {
		return core.Scenario{}, err
	}
	if types.Unalias(t).String() != library.Core+".Scenario" {
		return core.Scenario{}, text.Errorf("%s is of type %s, not a Scenario", expr, compile.TypeString(t))
	}
	texts, err := r.capture("_game := " + expr + `
		if _json, err := _game.MarshalJSON(); err != nil { _return(""); _return(err.Error()) } else { _return(` + scope.Alias("fmt") + `.Sprintf("%s", _json)) }`)
	var game core.Scenario
	switch {
	case err != nil:
	case len(texts) == 0:
		err = text.Errorf("%s has no value", expr)
	case texts[0] == "":
		err = errors.New(texts[1])
	default:
		err = game.UnmarshalJSON([]byte(texts[0]))
	}
	return game, err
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
	if variations := game.Variations(); len(variations) > 0 {
		return "", text.Errorf("the problem's input format cannot hold a variation, and this game has: %s", strings.Join(variations, ", "))
	}
	return game.Input(), nil
}

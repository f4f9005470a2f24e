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

func (r *run) scenario(expr string) (core.Scenario, error) {
	t, err := r.checkedType(expr)
	if err != nil {
		return core.Scenario{}, err
	}
	if types.Unalias(t).String() != library.Core+".Scenario" {
		return core.Scenario{}, text.Errorf("%s is of type %s, not a Scenario", expr, compile.TypeString(t))
	}
	games, err := r.scenarios("_game := "+expr, "_game")
	if err != nil {
		return core.Scenario{}, err
	}
	return games[0], nil
}

// scenarios runs a statement, and brings the named scenarios out of the worker whole, as JSON.
func (r *run) scenarios(statement string, names ...string) ([]core.Scenario, error) {
	for _, name := range names {
		statement += `
		if _json, err := ` + name + `.MarshalJSON(); err != nil { _return(""); _return(err.Error()) } else { _return(` + scope.Alias("fmt") + `.Sprintf("%s", _json)) }`
	}
	texts, err := r.capture(statement)
	if err != nil {
		return nil, err
	}
	games := make([]core.Scenario, len(names))
	for i, name := range names {
		if i >= len(texts) {
			return nil, text.Errorf("%s has no value", name)
		} else if texts[i] == "" {
			return nil, errors.New(texts[i+1])
		} else if err := games[i].UnmarshalJSON([]byte(texts[i])); err != nil {
			return nil, err
		}
	}
	return games, nil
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

package eval

import (
	"errors"
	"go/types"
	"slices"
	"strings"

	"snakelab/bench"
	"snakelab/core"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// expression checks the argument of a command, and returns its type too.
func (r *run) expression(expr string) (c *compile.Checked, value types.TypeAndValue, err error) {
	c, err = checked(r.scope, r.at.Filename, strings.Repeat("\n", r.at.Line-1)+strings.Repeat(" ", r.at.Column-1)+expr)
	switch {
	case err != nil:
		return nil, value, &ipc.Error{Name: ipc.CompileError, Message: err.Error()}
	case c.Cell.Expression() == nil:
		return nil, value, text.Errorf("%s is not an expression; statements can go in func() { ... }()", expr)
	case len(c.Errors) > 0:
		return nil, value, &ipc.Error{Name: ipc.CompileError, Message: c.Errors[0].Error()}
	}
	return c, c.Info.Types[c.Cell.Expression().X], nil
}

func (r *run) checkedType(expr string) (types.Type, error) {
	_, value, err := r.expression(expr)
	if err == nil && value.IsVoid() {
		err = text.Errorf("%s has no value", expr)
	}
	return value.Type, err
}

// fits reports whether a valid expression can be assigned to a type, in which packages go by their aliases.
func (r *run) fits(expr, typ string) bool {
	c, err := checked(r.scope, r.name, "var _ "+typ+" = "+expr)
	return err == nil && len(c.Errors) == 0
}

var (
	runtimeAlias   = scope.Alias(library.Runtime)
	scenarioType   = scope.Alias(library.Core) + ".Scenario"
	divergenceType = scope.Alias(library.Core+"/lab") + ".Divergence"
)

// ask runs statements that call the worker's runtime, which leaves its answer in r.done.
func (r *run) ask(statements string) error {
	err := r.execute(ipc.Cell{Name: r.name, Code: "{ " + statements + " }"})
	if err == nil && !r.done.Completed {
		return errors.New("os.Exit was called before there was a value")
	}
	return err
}

// evaluate brings the value of a string, a scenario or a divergence out of the worker.
func (r *run) evaluate(expr string) error {
	return r.ask("_value :=" + compile.At(r.at) + expr + "\n" + runtimeAlias + ".Return(_value)")
}

// games returns the value of an expression of type Scenario or, if two games will do, those of a Divergence.
func (r *run) games(expr string, two bool) (games []core.Scenario, err error) {
	t, err := r.checkedType(expr)
	if err != nil {
		return nil, err
	}
	if !r.fits(expr, scenarioType) && (!two || !r.fits(expr, divergenceType)) {
		return nil, text.Errorf("%s is of type %s, not a Scenario", expr, compile.TypeString(t))
	}
	err = r.evaluate(expr)
	for _, parts := range r.done.Games {
		games = append(games, parts.Scenario())
	}
	return games, err
}

// inputOf returns the text that a string or a scenario stands for as standard input.
func (r *run) inputOf(expr string) (string, error) {
	if t, err := r.checkedType(expr); err == nil && types.AssignableTo(t, types.Typ[types.String]) {
		err := r.evaluate(expr)
		return strings.Join(r.done.Texts, ""), err
	}
	games, err := r.games(expr, false)
	if err != nil {
		return "", err
	}
	if variations := games[0].Variations(); len(variations) > 0 {
		return "", text.Errorf("the problem's input format cannot hold a variation, and this game has: %s", strings.Join(variations, ", "))
	}
	return games[0].Input(), nil
}

// time reads the clock in the worker, so that checking and lowering the expression do not count.
func (r *run) time(expr string) error {
	if _, _, err := r.expression(expr); err != nil {
		return err
	}
	err := r.execute(ipc.Cell{Name: r.at.Filename, Code: runtimeAlias + ".StartClock()" + compile.At(r.at) + expr})
	if r.done.Took > 0 {
		r.println(r.say("took %v", bench.Duration(r.done.Took.Seconds())))
	}
	return err
}

// vars lists the declarations, and asks the worker for the values of the variables among them.
func (r *run) vars(string) error {
	symbols := r.scope.Select(func(*scope.Symbol) bool { return true })
	if len(symbols) == 0 {
		r.println(r.say("Nothing is declared yet."))
		return nil
	}
	var valued []string
	for _, symbol := range symbols {
		if symbol.Kind == scope.Var && symbol.Unset == "" {
			valued = append(valued, symbol.Name)
		}
	}
	if err := r.ask(runtimeAlias + ".Summarize(" + strings.Join(valued, ", ") + ")"); err != nil {
		return err
	}
	for _, symbol := range symbols {
		obj := objectAtEnd(r.scope, symbol.Name)
		if obj == nil { // a method that a program declared through an alias
			continue
		}
		line := declarationLine(obj)
		if i := slices.Index(valued, symbol.Name); i >= 0 && !isAddress(obj.Type()) {
			line += " = " + r.done.Texts[i]
		} else if symbol.Unset != "" {
			line += " // no value: " + symbol.Unset
		}
		r.println(line)
	}
	return nil
}

// isAddress reports whether a value of type t prints as an address, which says nothing.
func isAddress(t types.Type) bool {
	_, function := t.Underlying().(*types.Signature)
	_, channel := t.Underlying().(*types.Chan)
	return function || channel
}

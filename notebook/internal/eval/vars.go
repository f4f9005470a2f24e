package eval

import (
	"fmt"

	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// vars lists the declarations, and asks the worker for the values of the variables among them.
func (r *run) vars(string) error {
	var all []declaration
	r.withScope(func(s *scope.Scope) { all = declarations(s) })
	if len(all) == 0 {
		r.println(r.say("Nothing is declared yet."))
		return nil
	}
	var statements string
	for _, d := range all {
		if d.Printable {
			statements += fmt.Sprintf("_return(%s.Summary(%s))\n", scope.Alias(library.Runtime), d.Name)
		}
	}
	values, err := r.capture(statements)
	if err != nil {
		return err
	}
	for _, d := range all {
		if d.Printable && len(values) > 0 {
			d.Text, values = d.Text+" = "+values[0], values[1:]
		}
		r.println(d.Text)
	}
	return nil
}

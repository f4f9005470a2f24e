package eval

import (
	"fmt"
	"strings"

	"snakelab/notebook/internal/eval/assist"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/scope"
)

// vars lists the declarations, and asks the worker for the values of the variables among them.
func (r *run) vars(string) error {
	var all []assist.Declaration
	r.withScope(func(s *scope.Scope) { all = assist.Declarations(s) })
	if len(all) == 0 {
		r.println("Nothing is declared yet.")
		return nil
	}
	statements := `_values := ""`
	for _, d := range all {
		if d.Printable {
			statements += fmt.Sprintf(`; _values += %s.Summary(%s) + "\n"`, scope.Alias(library.Runtime), d.Name)
		}
	}
	values, err := r.capture(statements, "_values")
	if err != nil {
		return err
	}
	for _, d := range all {
		if d.Printable {
			var value string
			value, values, _ = strings.Cut(values, "\n")
			d.Text += " = " + value
		}
		r.println(d.Text)
	}
	return nil
}

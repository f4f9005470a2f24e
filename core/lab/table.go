package lab

import (
	"encoding/json"
	"fmt"
	"strconv"

	"snakelab/core"
	"snakelab/internal/progress"
	"snakelab/internal/text"
)

// A Table is many games with their outcomes. It prints as a table, and its rows are data.
type Table struct {
	Title string // the heading of the labels
	Rows  []Row
}

// A Row is one game of a [Table].
type Row struct {
	X        int    // in a sweep the swept value, and elsewhere the row's index
	Label    string // what sets this game apart
	Scenario core.Scenario
	Outcome  core.Outcome // zero if Err is set
	Err      error        // why the game could not be played
}

func newRow(x int, label string, s core.Scenario) Row {
	outcome, err := s.Try()
	return Row{x, label, s, outcome, err}
}

// String returns the label and the outcome on one line.
func (r Row) String() string {
	if r.Err != nil {
		return fmt.Sprintf("%s: %v", text.Visible(r.Label), r.Err)
	}
	return fmt.Sprintf("%s: %v", text.Visible(r.Label), r.Outcome)
}

// MarshalJSON writes an invalid game as null, so that one such row does not fail a whole table.
func (r Row) MarshalJSON() ([]byte, error) {
	type fields Row // without this method
	row := struct {
		fields
		Scenario *core.Scenario
	}{fields: fields(r)}
	if r.Scenario.Err() == nil {
		row.Scenario = &r.Scenario
	}
	return json.Marshal(row)
}

// String returns a line for each row, under a line of headings.
func (t Table) String() string { return t.sheet().String() }

func (t Table) sheet() Sheet {
	var rows [][]string
	for _, r := range t.Rows {
		switch o := r.Outcome; {
		case r.Err != nil:
			rows = append(rows, []string{r.Label, "-", "-", "-", r.Err.Error()})
		case o.Cause == core.Endless:
			rows = append(rows, []string{r.Label, "-", strconv.Itoa(o.Length), "-", o.Cause.String()})
		default:
			rows = append(rows, []string{r.Label, strconv.Itoa(o.Seconds), strconv.Itoa(o.Length), o.Cell.String(), o.Cause.String()})
		}
	}
	return Sheet{[]string{t.Title, "seconds", "length", "cell", "cause"}, rows}
}

const maxRows = 1_000_000

// Sweep plays game(x) for each x from first to last, both included: at most 1,000,000 games.
func Sweep(first, last int, game func(x int) core.Scenario) Table {
	games := span("sweep", first, last, maxRows)
	task := progress.Start("Sweep", games)
	defer task.End()
	table := Table{Title: "x"}
	for i := range games {
		x := first + i
		table.Rows = append(table.Rows, newRow(x, strconv.Itoa(x), game(x)))
		task.Step()
	}
	return table
}

// span returns how many values there are from first to last, and refuses none or too many.
func span(what string, first, last, limit int) int {
	switch {
	case last < first:
		panic(fmt.Errorf("a %s from %d to %d is empty: the first value must not exceed the last", what, first, last))
	case uint(last-first) >= uint(limit):
		panic(fmt.Errorf("a %s from %d to %d is past the limit of %d games", what, first, last, limit))
	}
	return last - first + 1
}

// Misreadings plays s under the official rule, and then under each misreading.
func Misreadings(s core.Scenario) Table {
	if err := s.Err(); err != nil {
		panic(err)
	}
	table := Table{Title: "rule"}
	for i, rules := range append([]core.Rules{core.Official}, core.AllMisreadings()...) {
		table.Rows = append(table.Rows, newRow(i, rules.String(), s.Under(rules)))
	}
	return table
}

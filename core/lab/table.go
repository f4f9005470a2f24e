package lab

import (
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"snakelab/core"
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
		return fmt.Sprintf("%s: %v", r.Label, r.Err)
	}
	return fmt.Sprintf("%s: %v", r.Label, r.Outcome)
}

// String returns a line for each row, under a line of headings.
func (t Table) String() string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "%s\tseconds\tlength\tcell\tcause", t.Title)
	for _, r := range t.Rows {
		if o := r.Outcome; r.Err == nil {
			fmt.Fprintf(w, "\n%s\t%d\t%d\t%v\t%v", r.Label, o.Seconds, o.Length, o.Cell, o.Cause)
		} else {
			fmt.Fprintf(w, "\n%s\t-\t-\t-\t%v", r.Label, r.Err)
		}
	}
	w.Flush()
	return b.String()
}

const maxRows = 1_000_000

// Sweep plays game(x) for each x from first to last, both included: at most 1,000,000 games.
func Sweep(first, last int, game func(x int) core.Scenario) Table {
	switch {
	case last < first:
		panic(fmt.Errorf("a sweep from %d to %d is empty: the first value must not exceed the last", first, last))
	case uint(last-first) >= maxRows:
		panic(fmt.Errorf("a sweep from %d to %d is past the limit of %d games", first, last, maxRows))
	}
	table := Table{Title: "x"}
	for i := range last - first + 1 {
		x := first + i
		table.Rows = append(table.Rows, newRow(x, strconv.Itoa(x), game(x)))
	}
	return table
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

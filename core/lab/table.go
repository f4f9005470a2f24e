package lab

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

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
func (r Row) String() string { return r.In(text.English) }

// In is String in a language.
func (r Row) In(lang text.Language) string {
	if r.Err != nil {
		return text.Visible(r.Label) + ": " + lang.Error(r.Err)
	}
	return text.Visible(r.Label) + ": " + r.Outcome.In(lang)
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
func (t Table) String() string { return t.In(text.English) }

// In is String in a language.
func (t Table) In(lang text.Language) string { return t.SheetIn(lang).String() }

// The titles that this package gives its tables. Any other is the user's own word, and is not translated.
const (
	changeTitle text.Phrase = "change"
	ruleTitle   text.Phrase = "rule"
)

// SheetIn returns the cells that the table prints in a language.
func (t Table) SheetIn(lang text.Language) Sheet {
	if title := text.Phrase(t.Title); title == changeTitle || title == ruleTitle {
		t.Title = lang.Say(title)
	}
	var rows [][]string
	for _, r := range t.Rows {
		switch o := r.Outcome; {
		case r.Err != nil:
			rows = append(rows, []string{r.Label, "-", "-", "-", lang.Error(r.Err)})
		case o.Cause == core.Endless:
			rows = append(rows, []string{r.Label, "-", strconv.Itoa(o.Length), "-", o.Cause.In(lang)})
		default:
			rows = append(rows, []string{r.Label, strconv.Itoa(o.Seconds), strconv.Itoa(o.Length), o.Cell.String(), o.Cause.In(lang)})
		}
	}
	return Sheet{[]string{t.Title, lang.Say("seconds"), lang.Say("length"), lang.Say("cell"), lang.Say("cause")}, rows}
}

const maxRows = 1_000_000

// Sweep plays game(x) for each x from first to last, both included: at most 1,000,000 games.
func Sweep(first, last int, game func(x int) core.Scenario) Table {
	table := Table{Title: "x"}
	forEach("Sweep", first, last, maxRows, func(x int) { table.Rows = append(table.Rows, newRow(x, strconv.Itoa(x), game(x))) })
	return table
}

// forEach does a task for each x from first to last, and refuses none or too many.
func forEach(name string, first, last, limit int, do func(x int)) {
	switch {
	case last < first:
		panic(text.Errorf("the range from %d to %d is empty: the first value must not exceed the last", first, last))
	case uint(last-first) >= uint(limit):
		panic(text.Errorf("the range from %d to %d is past the limit of %d games", first, last, limit))
	}
	task := progress.Start(name, last-first+1)
	defer task.End()
	for i := range last - first + 1 {
		do(first + i)
		task.Step()
	}
}

// Misreadings plays s under the official rule, and then under each misreading.
func Misreadings(s core.Scenario) Table {
	table := Table{Title: string(ruleTitle)}
	for i, rules := range append([]core.Rules{core.Official}, core.AllMisreadings()...) {
		table.Rows = append(table.Rows, newRow(i, rules.String(), valid(s).Under(rules)))
	}
	return table
}

// Counts says how often each label came up.
type Counts struct {
	Total int
	Rows  []Count // the most frequent first, and equals in the order in which they came up
}

// A Count is one label of [Counts].
type Count struct {
	Label string
	Count int
	First int // the first x that gave the label, to look at an example
}

const maxTallied = 10_000_000

// Tally counts the labels that label(x) gives, for each x from first to last, both
// included: at most 10,000,000 of them.
func Tally(first, last int, label func(x int) string) Counts {
	counts, rowOf := Counts{Total: last - first + 1}, map[string]int{}
	forEach("Tally", first, last, maxTallied, func(x int) {
		name := label(x)
		row, seen := rowOf[name]
		if !seen {
			row, rowOf[name] = len(counts.Rows), len(counts.Rows)
			counts.Rows = append(counts.Rows, Count{Label: name, First: x})
		}
		counts.Rows[row].Count++
	})
	slices.SortStableFunc(counts.Rows, func(a, b Count) int { return cmp.Compare(b.Count, a.Count) })
	return counts
}

// String returns a line for each label, with its count, its share, its first x and a bar.
func (c Counts) String() string { return c.In(text.English) }

// In is String in a language.
func (c Counts) In(lang text.Language) string {
	const fullBar = 20
	rows := [][]string{{lang.Say("label"), lang.Say("count"), lang.Say("share"), lang.Say("first x")}}
	for _, r := range c.Rows {
		bar := strings.Repeat("#", max(0, int(fullBar*float64(r.Count)/float64(max(c.Total, r.Count, 1))+0.5)))
		rows = append(rows, []string{cmp.Or(r.Label, `""`), strconv.Itoa(r.Count), text.Share(r.Count, c.Total), strconv.Itoa(r.First), bar})
	}
	return text.Table(rows)
}

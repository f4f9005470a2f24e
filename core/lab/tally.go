package lab

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"snakelab/internal/progress"
	"snakelab/internal/text"
)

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
	counts := Counts{Total: span(first, last, maxTallied)}
	task := progress.Start("Tally", counts.Total)
	defer task.End()
	rowOf := map[string]int{}
	for i := range counts.Total {
		name := label(first + i)
		row, seen := rowOf[name]
		if !seen {
			row, rowOf[name] = len(counts.Rows), len(counts.Rows)
			counts.Rows = append(counts.Rows, Count{Label: name, First: first + i})
		}
		counts.Rows[row].Count++
		task.Step()
	}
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

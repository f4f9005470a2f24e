package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"snakelab/internal/text"
)

// series groups the rows by the name of their case, and then by its size or length.
func (r Result) series() (all [][]Result) {
	for _, rows := range runsOf(r, func(row Row) string { return row.Case + string(row.axis()) }) {
		slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.x(), b.x()) })
		all = append(all, runsOf(rows, Row.point))
	}
	return all
}

// x is the value that a series varies.
func (row Row) x() int { return cmp.Or(row.Length, row.Size) }

func (row Row) axis() text.Phrase {
	if row.Length > 0 {
		return "length"
	}
	return "N"
}

// point names the value that a series varies: "N=100" or "length 8".
func (row Row) point() string {
	if row.Length > 0 {
		return row.Language.Say("length %d", row.Length)
	}
	return fmt.Sprint("N=", row.Size)
}

func (row Row) title() string { return row.Case + ", " + row.point() }

// Winners returns, for each case that was timed at several sizes or
// lengths, a sentence on who is fastest where, and on where that changes.
func (r Result) Winners() (sentences []string) {
	for _, series := range r.series() {
		series = slices.DeleteFunc(series, func(rows Result) bool { return rows.Fastest() == nil })
		if len(series) < 2 || len(series[0]) < 2 {
			continue
		}
		lang := series[0][0].Language
		fastest := func(rows Result) string { return strings.Join(rows.Fastest(), lang.Say(" or ")) }
		var spans, changes []string
		var winner, wonAt string // the last that stood alone
		for _, run := range runsOf(series, fastest) {
			who, from, to := fastest(run[0]), run[0][0], run[len(run)-1][0]
			span := lang.Say("%s from %s to %d", who, from.point(), to.x())
			if len(run) == 1 {
				span = lang.Say("%s at %s", who, from.point())
			}
			spans = append(spans, span)
			if len(run[0].Fastest()) > 1 {
				continue
			}
			if winner != "" && winner != who {
				changes = append(changes, lang.Say("The winner changes between %s and %d.", wonAt, from.x()))
			}
			winner, wonAt = who, to.point()
		}
		sentences = append(sentences, lang.Say("On %s the fastest is %s.", series[0][0].Case, strings.Join(spans, "; "))+" "+
			cmp.Or(strings.Join(changes, " "), lang.Say("No change of winner was detected.")))
	}
	return sentences
}

// Fastest names the entrant with the least time among the rows of one case, and those that cannot be told from it.
func (r Result) Fastest() (names []string) {
	timed := r.Where(Row.Timed)
	for _, row := range timed {
		best := slices.MinFunc(timed, func(a, b Row) int { return cmp.Compare(a.Seconds.Value, b.Seconds.Value) })
		if !row.Against(best).Differs() {
			names = append(names, row.Entrant)
		}
	}
	return names
}

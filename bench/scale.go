package bench

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"snakelab/internal/text"
)

// series groups the figures by the name of their case, and then by its size or length.
func (r Result) series() [][][]Figure {
	all := runsOf(r.cases(), func(figures []Figure) string { return figures[0].Case + string(figures[0].axis()) })
	for _, series := range all {
		slices.SortFunc(series, func(a, b []Figure) int { return cmp.Compare(a[0].x(), b[0].x()) })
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

// Winners returns, for each case that was timed at several sizes or
// lengths, a sentence on who is fastest where, and on where that changes.
func (r Result) Winners() (sentences []string) {
	for _, series := range r.series() {
		series = slices.DeleteFunc(series, func(figures []Figure) bool { return !slices.ContainsFunc(figures, Figure.Timed) })
		if len(series) < 2 || len(series[0]) < 2 {
			continue
		}
		lang := series[0][0].Language
		var spans, changes []string
		var winner, wonAt string // the last that stood alone
		for _, run := range runsOf(series, func(figures []Figure) string { return strings.Join(Fastest(figures), "\n") }) {
			names, from, to := Fastest(run[0]), run[0][0], run[len(run)-1][0]
			who := strings.Join(names, lang.Say(" or "))
			if len(run) == 1 {
				spans = append(spans, lang.Say("%s at %s", who, from.point()))
			} else {
				spans = append(spans, lang.Say("%s from %s to %d", who, from.point(), to.x()))
			}
			if len(names) > 1 {
				continue
			}
			if winner != "" && winner != who {
				changes = append(changes, lang.Say("The winner changes between %s and %d.", wonAt, from.x()))
			}
			winner, wonAt = who, to.point()
		}
		if changes == nil {
			changes = append(changes, lang.Say("No change of winner was detected."))
		}
		fastest := lang.Say("On %s the fastest is %s.", series[0][0].Case, strings.Join(spans, "; "))
		sentences = append(sentences, fastest+" "+strings.Join(changes, " "))
	}
	return sentences
}

// Fastest names the entrant with the least time among the figures of one case, and those that cannot be told from it.
func Fastest(figures []Figure) (names []string) {
	timed := slices.DeleteFunc(slices.Clone(figures), func(f Figure) bool { return !f.Timed() })
	for _, f := range timed {
		best := slices.MinFunc(timed, func(a, b Figure) int { return cmp.Compare(a.Seconds.Value, b.Seconds.Value) })
		if !f.Against(best.Row).Differs() {
			names = append(names, f.Entrant)
		}
	}
	return names
}

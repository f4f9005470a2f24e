package draw

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

const mostBars = 30

// Sweep draws a table of games with a bar for each answer. A sweep of more than 30
// values becomes a plot of the answer against the value, and any other table of
// that length shows its first 30 rows.
func Sweep(t lab.Table) Picture { return inEnglish(Language.sweep, t) }

func (l Language) sweep(t lab.Table) Picture {
	if len(t.Rows) == 0 {
		return l.refusal(text.Errorf("the table has no rows"))
	}
	t.Title = lab.Table{Title: t.Title}.SheetIn(text.Language(l)).Columns[0]
	summary, longest := l.overview(t)
	if named := func(r lab.Row) bool { return r.Label != strconv.Itoa(r.X) }; len(t.Rows) > mostBars && !slices.ContainsFunc(t.Rows, named) {
		c := l.canvas(640)
		c.heading(l.say("Seconds by %v", t.Title), summary)
		c.plot(t.Rows, longest)
		return c.picture(summary, l.show(t))
	}
	bars := []Measurement{{Name: t.Title, Figure: l.say("seconds"), Note: l.say("end")}}
	for _, r := range t.Rows[:min(len(t.Rows), mostBars)] {
		bar := counted(r.Label, r.Outcome.Seconds, l.say("%v, length %v", l.ending(r.Outcome), r.Outcome.Length))
		if r.Err != nil {
			bar.Figure, bar.Note = "", l.show(r.Err)
		} else if !answered(r) {
			bar.Figure = "∞"
		}
		bars = append(bars, bar)
	}
	c := l.canvas(leastWidth)
	c.bars(bars)
	if more := len(t.Rows) - mostBars; more > 0 {
		c.paragraph(noteFont, c.width, l.show(text.Count(more, "And %v more row.", "And %v more rows.")))
	}
	return c.picture(summary, l.show(t))
}

func counted(name string, count int, note string) Measurement {
	return Measurement{Name: name, Value: float64(count), Figure: strconv.Itoa(count), Note: note}
}

// answered reports whether a row has a number of seconds.
func answered(r lab.Row) bool { return r.Err == nil && r.Outcome.Cause != core.Endless }

// overview says how many games a table has, and which of them lasts longest.
func (l Language) overview(t lab.Table) (summary string, longest int) {
	best, failed, endless := t.Rows[0], 0, 0
	for _, r := range t.Rows {
		switch {
		case r.Err != nil:
			failed++
		case !answered(r):
			endless++
		case !answered(best) || r.Outcome.Seconds > best.Outcome.Seconds:
			best = r
		}
	}
	summary = l.show(text.Count(len(t.Rows), "%v game", "%v games"))
	if failed > 0 {
		summary += l.say(", of which %d cannot be played", failed)
	}
	if endless > 0 {
		summary += l.say("; %d endless", endless)
	}
	if answered(best) {
		summary += l.say(". The largest answer is %d, first at %s = %s", best.Outcome.Seconds, t.Title, best.Label)
	}
	return summary + ".", max(best.Outcome.Seconds, 1)
}

// plot draws a dot for each game that has an answer.
func (c *canvas) plot(rows []lab.Row, longest int) {
	byX := func(a, b lab.Row) int { return cmp.Compare(a.X, b.X) }
	low, high := slices.MinFunc(rows, byX).X, slices.MaxFunc(rows, byX).X
	numberRoom := max(digitsWidth(low), digitsWidth(high))
	xs := scale{low, high, max(digitsWidth(longest)+12, numberRoom/2), c.width - numberRoom/2}
	ys, dots := scale{0, longest, plotHeight, 6}, newMarks()
	for _, r := range rows {
		if answered(r) {
			dots.mark("M%v %vh0", xs.at(r.X), ys.at(r.Outcome.Seconds))
		}
	}
	c.block(plotHeight+rulerHeight, func() {
		c.field(xs.from, xs.to, plotHeight, xs.ticks(numberRoom+30), ys.ticks(30))
		c.stroke("pencil", 1, svg("M%v %vH%v", xs.from, ys.from, xs.to))
		c.stroke("body", min(max(c.width/float64(len(rows)), 3), 6), dots.String())
	})
}

// Tally draws a bar for each of the first 30 labels, with its count and its share, and sums up the rest.
func Tally(counts lab.Counts) Picture { return inEnglish(Language.tally, counts) }

func (l Language) tally(counts lab.Counts) Picture {
	if len(counts.Rows) == 0 {
		return l.refusal(text.Errorf("the tally has no labels"))
	}
	var bars []Measurement
	others := 0
	for i, r := range counts.Rows {
		if i < mostBars {
			bars = append(bars, counted(cmp.Or(text.Visible(r.Label), `""`), r.Count, text.Share(r.Count, counts.Total)))
		} else {
			others += r.Count
		}
	}
	c, title := l.canvas(leastWidth), l.say("%v, %v in all", text.Count(len(counts.Rows), "%v label", "%v labels"), counts.Total)
	c.heading(title)
	c.bars(bars)
	if more := len(counts.Rows) - mostBars; more > 0 {
		labels := text.Count(more, "%v more label", "%v more labels")
		c.paragraph(noteFont, c.width, l.say("And %v: %v, or %v.", labels, others, text.Share(others, counts.Total)))
	}
	return c.picture(fmt.Sprintf("%s. %s: %s.", title, clip(bars[0].Name, widestWords), bars[0].Figure), l.show(counts))
}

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

const (
	mostBars    = 30
	widestWords = 480 // pixels, for a bar's label or note
)

// Sweep draws a table of games with a bar for each answer. A sweep of more than 30
// values becomes a plot of the answer against the value, and any other table of
// that length shows its first 30 rows.
func Sweep(t lab.Table) Picture { return inEnglish(Language.sweep, t) }

func (l Language) sweep(t lab.Table) Picture {
	if len(t.Rows) == 0 {
		return l.refusal(text.Errorf("the table has no rows"))
	}
	t.Title = lab.Table{Title: t.Title}.SheetIn(text.Language(l)).Columns[0]
	named := func(r lab.Row) bool { return r.Label != strconv.Itoa(r.X) }
	if len(t.Rows) <= mostBars || slices.ContainsFunc(t.Rows, named) {
		return l.sweepBars(t)
	}
	return l.plot(t)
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

func (l Language) sweepBars(t lab.Table) Picture {
	bars := []bar{{label: t.Title, figure: l.say("seconds"), note: l.say("end")}}
	for _, r := range t.Rows[:min(len(t.Rows), mostBars)] {
		b := bar{r.Label, strconv.Itoa(r.Outcome.Seconds), l.say("%v, length %v", l.ending(r.Outcome), r.Outcome.Length), r.Outcome.Seconds}
		if r.Err != nil {
			b.figure, b.note = "", l.show(r.Err)
		} else if !answered(r) {
			b.figure = "∞"
		}
		bars = append(bars, b)
	}
	rest := ""
	if more := len(t.Rows) - mostBars; more > 0 {
		rest = l.show(text.Count(more, "And %v more row.", "And %v more rows."))
	}
	summary, _ := l.overview(t)
	return barChart("", bars, rest, summary, l.show(t))
}

func (l Language) plot(t lab.Table) Picture {
	const width, height = 640, 220
	summary, longest := l.overview(t)
	low, high := t.Rows[0].X, t.Rows[0].X
	for _, r := range t.Rows {
		low, high = min(low, r.X), max(high, r.X)
	}
	var c, grid canvas
	top := c.heading(width, l.say("Seconds by %v", t.Title), []string{summary}) + 6
	numberRoom := max(digitsWidth(low), digitsWidth(high))
	xs := scale{low, high, max(digitsWidth(longest)+12, numberRoom/2), width - numberRoom/2}
	ys := scale{0, longest, top + height, top}
	for _, x := range xs.ticks(numberRoom + 30) {
		grid.add("M%v %vV%v", xs.at(x), ys.from, ys.to)
		c.text(xs.at(x), ys.from+16, "tick", strconv.Itoa(x))
	}
	for _, y := range ys.ticks(30) {
		grid.add("M%v %vH%v", xs.from, ys.at(y), xs.to)
		c.text(xs.from-8, ys.at(y)+4, "label", strconv.Itoa(y))
	}
	c.stroke("grid", 1, &grid)
	c.add(`<path class="axis" d="M%v %vH%v"/>`, xs.from, ys.from, xs.to)
	c.stroke("body", min(max(width/float64(len(t.Rows)), 3), 6), dots(t.Rows, xs, ys))
	return c.picture(width, ys.from+20, summary, l.show(t))
}

// dots returns a dot for each game that has an answer, but only one to two pixels square.
func dots(rows []lab.Row, xs, ys scale) *canvas {
	var d canvas
	taken := map[[2]int]bool{}
	for _, r := range rows {
		x, y := xs.at(r.X), ys.at(r.Outcome.Seconds)
		if spot := [2]int{int(x / 2), int(y / 2)}; answered(r) && !taken[spot] {
			taken[spot] = true
			d.add("M%s %sh0", decimal(x, 1), decimal(y, 1))
		}
	}
	return &d
}

// Tally draws a bar for each of the first 30 labels, with its count and its share, and sums up the rest.
func Tally(counts lab.Counts) Picture { return inEnglish(Language.tally, counts) }

func (l Language) tally(counts lab.Counts) Picture {
	if len(counts.Rows) == 0 {
		return l.refusal(text.Errorf("the tally has no labels"))
	}
	var bars []bar
	rest, others := "", 0
	for i, r := range counts.Rows {
		if i < mostBars {
			bars = append(bars, bar{cmp.Or(text.Visible(r.Label), `""`), strconv.Itoa(r.Count), text.Share(r.Count, counts.Total), r.Count})
		} else {
			others += r.Count
		}
	}
	if more := len(counts.Rows) - mostBars; more > 0 {
		rest = l.say("And %v: %v, or %v.", text.Count(more, "%v more label", "%v more labels"), others, text.Share(others, counts.Total))
	}
	title := l.say("%v, %v in all", text.Count(len(counts.Rows), "%v label", "%v labels"), counts.Total)
	return barChart(title, bars, rest, fmt.Sprintf("%s. %s: %s.", title, clip(bars[0].label, widestWords), bars[0].figure), l.show(counts))
}

// A bar is a row of a bar chart: a line of three columns, above a bar of the given size.
type bar struct {
	label, figure, note string
	size                int
}

// barChart draws bars between a title and a note on the rest. The words
// stand above each bar and not beside it, so that the picture fits a phone.
func barChart(title string, bars []bar, rest, summary, plain string) Picture {
	const rowHeight, gap = 30, 12
	labelRoom, figureRoom, noteRoom, largest := 140.0, 0.0, 0.0, 1
	for _, b := range bars {
		labelRoom, figureRoom = max(labelRoom, min(textWidth(b.label), widestWords)), max(figureRoom, 1.1*textWidth(b.figure))
		noteRoom, largest = max(noteRoom, min(textWidth(b.note), widestWords)), max(largest, b.size)
	}
	figures := labelRoom + gap + figureRoom // their right edge
	width := figures + gap + noteRoom

	var c, shapes canvas
	y := c.heading(width, title, nil)
	for _, b := range bars {
		c.text(0, y+12, "plain", clip(b.label, labelRoom))
		if b.figure != "" {
			c.text(figures, y+12, "figure", b.figure)
		}
		c.text(figures+gap, y+12, "note", clip(b.note, noteRoom))
		if b.size > 0 {
			shapes.add("M0 %vh%vv6H0z", y+16, max(width*float64(b.size)/float64(largest), 1.5))
		}
		y += rowHeight
	}
	c.path("bar", &shapes)
	return c.picture(width, c.paragraph(y, width, "note", rest), summary, plain)
}

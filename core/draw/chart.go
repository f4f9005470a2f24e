package draw

import (
	"cmp"
	"fmt"
	"math"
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
	named := func(r lab.Row) bool { return r.Label != strconv.Itoa(r.X) }
	if len(t.Rows) <= mostBars || slices.ContainsFunc(t.Rows, named) {
		return l.bars(t)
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

func (l Language) bars(t lab.Table) Picture {
	const rowHeight, barRoom, endingRoom, gap = 22, 180, 330, 12
	summary, longest := l.overview(t)
	rows := t.Rows[:min(len(t.Rows), mostBars)]
	labelRoom := textWidth(t.Title)
	for _, r := range rows {
		labelRoom = max(labelRoom, textWidth(r.Label))
	}
	labelRoom = min(labelRoom, 240)
	figures := labelRoom + gap + max(digitsWidth(longest)*1.2, 48) // their right edge
	endings := figures + gap + barRoom + gap
	width := endings + endingRoom

	var c, rules, bars canvas
	c.text(0, 13, "note", clip(t.Title, labelRoom))
	c.text(figures, 13, "label", l.say("seconds"))
	c.text(endings, 13, "note", l.say("end"))
	for i, r := range rows {
		top := float64(i+1) * rowHeight
		rules.add("M0 %vH%v", top-0.5, width)
		c.text(0, top+15, "plain", clip(r.Label, labelRoom))
		if r.Err != nil {
			c.text(figures+gap, top+15, "note", clip(l.show(r.Err), width-figures-gap))
			continue
		}
		if answered(r) {
			c.text(figures, top+15, "figure", strconv.Itoa(r.Outcome.Seconds))
			bars.add("M%v %vh%vv12H%[1]vz", figures+gap, top+5, barRoom*float64(r.Outcome.Seconds)/float64(longest))
		} else {
			c.text(figures, top+15, "figure", "∞")
		}
		c.text(endings, top+15, "note", clip(l.say("%v, length %v", l.ending(r.Outcome), r.Outcome.Length), endingRoom))
	}
	c.stroke("grid", 1, &rules)
	c.path("bar", &bars)
	height := float64(len(rows)+1) * rowHeight
	if more := len(t.Rows) - len(rows); more > 0 {
		height = c.paragraph(height+4, width, "note", l.show(text.Count(more, "And %v more row.", "And %v more rows.")))
	}
	return c.picture(width, height, summary, l.show(t))
}

// A scale maps the numbers from low to high onto pixels.
type scale struct {
	low, high int
	from, to  float64
}

// at subtracts in whole numbers first, since floating point would lose the
// difference between two large ones.
func (s scale) at(i int) float64 {
	return s.from + (s.to-s.from)*float64(uint(i-s.low))/max(float64(uint(s.high-s.low)), 1)
}

// ticks returns round numbers of the scale that lie at least apart pixels apart.
func (s scale) ticks(apart float64) []int {
	step := roundStep(float64(uint(s.high-s.low)) * apart / math.Abs(s.to-s.from))
	var ticks []int
	for i := s.low / step; i <= s.high/step; i++ {
		if tick := i * step; s.low <= tick && tick <= s.high {
			ticks = append(ticks, tick)
		}
		if i == math.MaxInt {
			break
		}
	}
	return ticks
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
	const rowHeight, gap, shareRoom = 30, 12, 56
	rows := counts.Rows[:min(len(counts.Rows), mostBars)]
	label := func(r lab.Count) string { return cmp.Or(text.Visible(r.Label), `""`) }
	// A label stands above its bar and not beside it, so that the picture fits a phone.
	room, most := 220.0, 1
	for _, r := range rows {
		room, most = max(room, min(textWidth(label(r)), 480)), max(most, r.Count)
	}
	figures := room + gap + digitsWidth(most)*1.2 // their right edge
	width := figures + shareRoom
	title := l.say("%v, %v in all", text.Count(len(counts.Rows), "%v label", "%v labels"), counts.Total)

	var c, bars canvas
	y := c.heading(width, title, nil)
	for _, r := range rows {
		c.text(0, y+12, "plain", clip(label(r), room))
		c.text(figures, y+12, "figure", strconv.Itoa(r.Count))
		c.text(width, y+12, "label", text.Share(r.Count, counts.Total))
		if r.Count > 0 {
			bars.add("M0 %vh%vv6H0z", y+16, max(width*float64(r.Count)/float64(most), 1.5))
		}
		y += rowHeight
	}
	c.path("bar", &bars)
	if rest := counts.Rows[len(rows):]; len(rest) > 0 {
		sum := 0
		for _, r := range rest {
			sum += r.Count
		}
		y = c.paragraph(y+4, width, "note", l.say("And %v: %v, or %v.", text.Count(len(rest), "%v more label", "%v more labels"), sum, text.Share(sum, counts.Total)))
	}
	return c.picture(width, y, fmt.Sprintf("%s. %s: %d.", title, clip(label(rows[0]), room), rows[0].Count), l.show(counts))
}

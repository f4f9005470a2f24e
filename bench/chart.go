package bench

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"snakelab/internal/text"
)

// The chart's measures, in pixels.
const (
	rowHeight   = 22
	letterWidth = 8
	plotWidth   = 400
	plotHeight  = 240
	timeRoom    = 130 // for a time beside a bar
	axisRoom    = 70  // for the times on an axis
)

// colours are Okabe and Ito's, which stay apart for colour-blind readers.
var colours = []string{"#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#56b4e9", "#787878"}

// A chart is panels, one under the other.
type chart struct {
	strings.Builder
	nameRoom float64 // for the widest entrant's name
	y        float64 // how far down it has been drawn
}

// SVG returns a chart of the times and their intervals, or "" if nothing was timed.
// A case has bars or, if it was timed at several sizes or lengths, lines.
func (r Result) SVG() string {
	if !slices.ContainsFunc(r, Row.Timed) {
		return ""
	}
	var c chart
	for _, row := range r {
		c.nameRoom = max(c.nameRoom, float64(24+letterWidth*text.Width(row.Entrant)))
	}
	for _, series := range r.series() {
		c.y += rowHeight + 6
		if len(series) == 1 {
			c.bars(series[0])
		} else {
			c.lines(series)
		}
	}
	// The white ground keeps it legible on a dark page.
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%.0f" height="%.0f" viewBox="0 0 %.0[1]f %.0[2]f">
<title>%s</title>
<rect width="100%%" height="100%%" fill="#fff"/>
<g font-family="sans-serif" font-size="13" fill="#222">
%s</g></svg>
`, c.nameRoom+plotWidth+timeRoom, c.y+rowHeight, r[0].Language.Say("Time a game, with 95%% intervals. Less is faster."), c.String())
}

const (
	bold     = `font-weight="bold"`
	toLeft   = `text-anchor="end"`
	toRight  = `text-anchor="start"`
	centered = `text-anchor="middle"`
)

func (c *chart) label(x, y float64, style, words string) {
	fmt.Fprintf(c, `<text x="%.1f" y="%.1f" %s>%s</text>`+"\n", x, y, style, html.EscapeString(words))
}

func (c *chart) stroke(colour, path string, args ...any) {
	fmt.Fprintf(c, `<path d="%s" fill="none" stroke="%s" stroke-width="1.5"/>`+"\n", fmt.Sprintf(path, args...), colour)
}

// whisker is the interval or, without one, the value.
func (e Estimate) whisker() (low, high float64) {
	if !e.bounded() {
		return e.Value, e.Value
	}
	return e.Low, e.High
}

// timeRange returns the ends of the figures' whiskers.
func timeRange(figures []Figure) (least, most float64) {
	least = math.Inf(1)
	for _, f := range figures {
		if low, high := f.Seconds.whisker(); f.Timed() {
			least, most = min(least, low), max(most, high)
		}
	}
	return least, most
}

// bars draws one case on a scale of its own, which starts from zero.
func (c *chart) bars(figures []Figure) {
	c.label(8, c.y, bold, figures[0].title())
	_, most := timeRange(figures)
	x := func(seconds float64) float64 { return c.nameRoom + plotWidth*seconds/most }
	for i, f := range figures {
		c.y += rowHeight
		c.label(c.nameRoom-8, c.y, toLeft, f.Entrant)
		if !f.Timed() {
			c.label(c.nameRoom, c.y, toRight, f.Language.Translate(f.Problem))
			continue
		}
		low, high := f.Seconds.whisker()
		fmt.Fprintf(c, `<rect x="%.1f" y="%.1f" width="%.1f" height="16" fill="%s"/>`, c.nameRoom, c.y-13, x(f.Seconds.Value)-c.nameRoom, colours[i%len(colours)])
		c.stroke("#222", "M%.1f %.1fv8m0-4H%.1fm0-4v8", x(low), c.y-9, x(high))
		c.label(x(high)+6, c.y, toRight, f.Seconds.Time())
	}
}

// lines draws a line, and a row of the legend, for each entrant.
// Both scales are logarithmic, so that equal ratios look equal.
func (c *chart) lines(series [][]Figure) {
	first, last := series[0][0], series[len(series)-1][0]
	c.label(8, c.y, bold, first.Language.Say("%s: time a game, by %s", first.Case, first.axis()))
	least, most := timeRange(slices.Concat(series...))
	if most == 0 {
		return
	}
	lowest, highest := math.Floor(math.Log10(least)), math.Floor(math.Log10(most))+1
	top := c.y + rowHeight
	y := func(seconds float64) float64 { return top + plotHeight*(highest-math.Log10(seconds))/(highest-lowest) }
	x := func(f Figure) float64 {
		return axisRoom + 10 + (plotWidth-20)*math.Log(float64(f.x())/float64(first.x()))/math.Log(float64(last.x())/float64(first.x()))
	}
	for power := lowest; power <= highest; power++ {
		seconds := math.Pow(10, power)
		c.stroke("#e4e4e4", "M%d %.1fh%d", axisRoom, y(seconds), plotWidth)
		value, unit := scaled(seconds*1e9, 1000, "ns", "µs", "ms", "s")
		c.label(axisRoom-8, y(seconds)+4, toLeft, fmt.Sprintf("%.3g %s", value, unit))
	}
	free := 0.0 // where the next label of the axis may begin
	for _, figures := range series {
		at, words := x(figures[0]), fmt.Sprint(figures[0].x())
		c.stroke("#e4e4e4", "M%.1f %.1fv%d", at, top, plotHeight)
		if half := float64(letterWidth*len(words))/2 + 2; at-half >= free {
			c.label(at, top+plotHeight+18, centered, words)
			free = at + half
		}
	}
	for i, entry := range series[0] {
		colour, points := colours[i%len(colours)], []string(nil)
		for _, figures := range series {
			if f := figures[i]; f.Timed() {
				low, high := f.Seconds.whisker()
				points = append(points, fmt.Sprintf("%.1f %.1f", x(f), y(f.Seconds.Value)))
				c.stroke(colour, "M%.1f %.1fh8m-4 0V%.1fm-4 0h8", x(f)-4, y(low), y(high))
			}
		}
		if points != nil {
			c.y += rowHeight
			c.stroke(colour, "M%s", strings.Join(points, "L"))
			c.stroke(colour, "M%d %.1fh24", axisRoom+plotWidth+12, c.y)
			c.label(axisRoom+plotWidth+42, c.y+4, toRight, entry.Entrant)
		}
	}
	c.y = max(c.y, top+plotHeight+18)
}

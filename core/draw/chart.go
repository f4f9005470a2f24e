package draw

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
)

const (
	widestWords = 480 // pixels, for a bar's name or note
	plotHeight  = 240
)

// A Measurement is a bar of a [Chart], or a point on the line that has its name.
type Measurement struct {
	Name             string
	X                int     // where on its line it lies, from 1; or 0 for a bar
	Value, Low, High float64 // with its interval, unless Low is 0. A Value of 0 is not drawn
	Figure, Note     string  // the words of a bar
}

// A Chart is bars on a scale from zero, or lines on logarithmic scales, where equal ratios look equal.
type Chart struct {
	Title        string
	Measurements []Measurement // those of a line in the order of their X
}

// Charts draws charts one under the other. On the axis of a line chart, unit writes the values.
func Charts(summary string, unit func(float64) string, charts ...Chart) Picture {
	c := English.canvas(600)
	outOfRange := func(m Measurement) bool { return !(min(m.Value, m.Low) >= 0 && max(m.Value, m.High) < 1e300) }
	offLines := func(m Measurement) bool { return m.X <= 0 || m.Value <= 0 }
	for _, chart := range charts {
		if slices.ContainsFunc(chart.Measurements, outOfRange) {
			return English.refusal(errors.New("a chart takes finite numbers from 0 up"))
		}
		c.heading(chart.Title)
		if points := slices.DeleteFunc(slices.Clone(chart.Measurements), offLines); len(points) > 0 {
			c.lines(points, unit)
		} else {
			c.bars(chart.Measurements)
		}
		c.height += 10
	}
	c.paragraph(noteFont, c.width, summary)
	return c.picture(summary, summary)
}

// bars draws each bar beside its words if there is room. Otherwise it stands below them, so that the
// picture fits a phone. The canvas grows to hold the words.
func (c *canvas) bars(bars []Measurement) {
	const gap = 12
	var names, figures, notes, largest float64
	for _, b := range bars {
		names, figures = max(names, min(textWidth(b.Name), widestWords)), max(figures, 1.1*textWidth(b.Figure))
		notes, largest = max(notes, min(textWidth(b.Note), widestWords)), max(largest, b.Value, b.High)
	}
	figures += names + gap // their right edge
	left, middle, thickness := figures+gap+notes, 8.0, 14.0
	if c.width = max(c.width, left); c.width-left < 300 {
		left, middle, thickness = 0, 19, 6
	}
	x := func(value float64) float64 { return left + max((c.width-left)*value/largest, 1.5) }
	for _, b := range bars {
		c.block(middle+thickness/2+8, func() {
			c.text(0, 12, plainFont, clip(b.Name, names))
			c.text(figures, 12, figureFont, b.Figure)
			c.text(figures+gap, 12, noteFont, clip(b.Note, notes))
			if b.Value > 0 {
				c.fill("body", svg("M%v %vH%vv%vH%[1]vz", left, middle-thickness/2, x(b.Value), thickness))
			}
			if b.Low > 0 {
				c.stroke("ink", 1.25, svg("M%v %vv6m0-3H%vm0-3v6", x(b.Low), middle-3, x(b.High)))
			}
		})
	}
}

// Lines differ in their dashes as well as in their colours.
var (
	lineColours = []string{"body", "apple", "heat", "ink", "gold", "pencil", "leaf"}
	lineDashes  = []string{"none", "7 4", "1 4", "9 4 1 4"}
)

// lines draws a line for each name, with a dot and a whisker at each point.
func (c *canvas) lines(points []Measurement, unit func(float64) string) {
	const left, margin = 60, 1.6 // that factor around the values leaves room for a tick
	var names []string
	var xs []int
	least, most := math.Inf(1), 0.0
	for _, p := range points {
		xs = append(xs, p.X)
		if !slices.Contains(names, p.Name) {
			names = append(names, p.Name)
		}
		least, most = min(least, p.Value/margin, cmp.Or(p.Low, p.Value)), max(most, p.Value*margin, p.High)
	}
	xs = slices.Compact(slices.Sorted(slices.Values(xs)))
	x := logScale(float64(xs[0])/1.1, float64(xs[len(xs)-1])*1.1, left, c.width-8)
	y := logScale(least, most, plotHeight, 0)
	var across []tick
	for _, i := range xs {
		across = append(across, tick{x(float64(i)), strconv.Itoa(i)})
	}
	var legend []entry
	c.block(plotHeight+rulerHeight, func() {
		c.field(left, c.width-8, plotHeight, across, logTicks(least, most, y, unit))
		for i, name := range names {
			var line, dots, whiskers markup
			for _, p := range points {
				if at := x(float64(p.X)); p.Name == name {
					line.add("L%v %v", at, y(p.Value))
					dots.add("M%v %vh0", at, y(p.Value))
					if p.Low > 0 {
						whiskers.add("M%v %vh8m-4 0V%vm-4 0h8", at-4, y(p.Low), y(p.High))
					}
				}
			}
			colour := lineColours[i%len(lineColours)]
			look := svg(`class="stroke-%s" stroke-width="2" stroke-dasharray="%s"`, colour, lineDashes[i%len(lineDashes)])
			c.add(`<path %s d="M%s"/>`, look, strings.TrimPrefix(line.String(), "L"))
			c.stroke(colour, 5, dots.String())
			c.stroke(colour, 1, whiskers.String())
			legend = append(legend, entry{look + ` d="M0 9h18"`, name})
		}
	})
	c.legend(legend)
}

// logScale maps the numbers from low to high onto pixels.
func logScale(low, high, from, to float64) func(float64) float64 {
	return func(x float64) float64 {
		return from + (to-from)*math.Log(x/low)/math.Log(high/low)
	}
}

// logTicks returns the powers of ten from low to high and, if there is room, their doubles and halves.
func logTicks(low, high float64, at func(float64) float64, unit func(float64) string) (ticks []tick) {
	for power := int(math.Log10(low)) - 1; power <= int(math.Log10(high)); power++ {
		for _, factor := range []float64{1, 2, 5} {
			if value := factor * math.Pow10(power); low <= value && value <= high && (factor == 1 || high/low < 1000) {
				ticks = append(ticks, tick{at(value), unit(value)})
			}
		}
	}
	return ticks
}

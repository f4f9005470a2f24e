package draw

import (
	"math"
	"strconv"
)

// This file has what the charts share: scales, a ruled field, marks on it, and a legend.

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

// A tick is a place on an axis, in pixels, and what is written there.
type tick struct {
	at    float64
	label string
}

// ticks returns round numbers of the scale that lie at least apart pixels apart.
func (s scale) ticks(apart float64) (ticks []tick) {
	for _, i := range multiples(s.low, s.high, roundStep(float64(uint(s.high-s.low))*apart/math.Abs(s.to-s.from))) {
		ticks = append(ticks, tick{s.at(i), strconv.Itoa(i)})
	}
	return ticks
}

// multiples lists the multiples of step from low to high. It counts steps, so that nothing overflows.
func multiples(low, high, step int) (list []int) {
	for i := range high/step - low/step + 1 {
		if multiple := (low/step + i) * step; low <= multiple && multiple <= high {
			list = append(list, multiple)
		}
	}
	return list
}

// roundStep returns the least of 1, 2, 5, 10, 20, 50... that is at least x.
func roundStep(x float64) int {
	for power := 1; ; power *= 10 {
		for _, step := range []int{power, 2 * power, 5 * power} {
			if float64(step) >= x || power > math.MaxInt/100 {
				return step
			}
		}
	}
}

const rulerHeight = 16 // the numbers below a field

// field rules the space between left and right at the ticks, and labels them. Of labels that would touch, the first is written.
func (c *canvas) field(left, right, height float64, xs, ys []tick) {
	var grid markup
	free := math.Inf(-1)
	for _, x := range xs {
		grid.add("M%v 0V%v", x.at, height)
		if half := textWidth(x.label) / 2; x.at-half >= free {
			c.text(x.at, height+13, columnFont, x.label)
			free = x.at + half + 2
		}
	}
	for _, y := range ys {
		grid.add("M%v %vH%v", left, y.at, right)
		c.text(left-10, y.at+4, rowFont, y.label)
	}
	c.stroke("grid", 1, grid.String())
}

// marks is a path with at most one command to two pixels square, so that it stays small however much it shows.
type marks struct {
	markup
	taken map[[2]int]bool
}

func newMarks() *marks { return &marks{taken: map[[2]int]bool{}} }

// mark adds a command that takes a point, unless there has been one at that point.
func (m *marks) mark(command string, x, y float64) {
	if spot := [2]int{int(x / 2), int(y / 2)}; !m.taken[spot] {
		m.taken[spot] = true
		m.add(command, x, y)
	}
}

// An entry of a legend is the attributes of a path, 18 pixels square, and what that stands for.
type entry struct{ swatch, label string }

// legend lists the entries in as many columns as fit.
func (c *canvas) legend(entries []entry) {
	const indent = 24
	each := 0.0
	for _, e := range entries {
		each = max(each, indent+textWidth(e.label)+14)
	}
	columns := max(int(c.width/each), 1)
	rows := (len(entries) + columns - 1) / columns
	for i, e := range entries {
		c.shifted(float64(i/rows)*c.width/float64(columns), c.height+float64(12+i%rows*lineHeight), func() {
			c.add("<path %s/>", e.swatch)
			c.text(indent, 13, plainFont, clip(e.label, c.width-indent))
		})
	}
	c.height += float64(12 + rows*lineHeight)
}

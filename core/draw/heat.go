package draw

import (
	"maps"
	"slices"
	"strconv"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

const largestHeat = 200 // past this a cell is too small to see

// Heat draws a number for each cell of a board of up to 200 x 200: as a shade, which
// is the stronger the higher the number, and in figures where they fit. The start,
// the apples and the rocks are marked in the corners of their cells.
func Heat(h lab.HeatMap) Picture { return inEnglish(Language.heat, h) }

func (l Language) heat(h lab.HeatMap) Picture {
	n := len(h.Values)
	if err := checkHeat(h); err != nil {
		return l.refusal(err)
	}
	numbers := map[core.Point]int{}
	for r, values := range h.Values {
		for c, value := range values {
			numbers[core.Point{Row: r + 1, Col: c + 1}] = value
		}
	}
	for _, p := range h.Blank {
		delete(numbers, p)
	}
	if len(numbers) == 0 {
		return l.refusal(text.Errorf("no cell has a number"))
	}
	shades := shadesOf(numbers)
	low, high := shades[0].low, shades[len(shades)-1].high
	title := l.say("From %d to %d", low, high)
	if low == high {
		title = l.say("Every number is %d", low)
	}

	w := whole(h.Frame)
	v, needed := w.fullSize(), max(digitsWidth(low), digitsWidth(high), 14)+6
	if v.cell < needed && needed*float64(n) <= 760 {
		v = w.fit(needed*float64(n), needed)
	}
	width := max(v.width(), leastWidth)
	var c canvas
	y := c.heading(width, title+l.under(h.Frame.Rules), []string{l.setting(w)})
	c.shifted((width-v.width())/2, y, func() {
		c.board(v, func() {
			c.shade(v, numbers, shades)
			c.add(`<g opacity=".4">`)
			c.grid(v)
			c.add("</g>")
			c.stroke("axis", v.atLeast(0.03, 1), v.stamps(h.Blank, "m-.25.25l.5-.5"))
			c.cornerPieces(v, h.Frame)
		})
		if v.cell >= needed {
			c.figures(v, numbers, shades)
		}
	})
	y = c.legend(l, y+v.height()+12, width, shades, len(h.Blank))
	return c.picture(width, y, l.say("A number for each cell of a %d × %[1]d board. %s.", n, title), l.show(h))
}

func checkHeat(h lab.HeatMap) error {
	n := len(h.Values)
	if n > largestHeat {
		return text.Errorf("a heat map is drawn up to %d x %[1]d, not %d x %[2]d", largestHeat, n)
	}
	if n != h.Frame.N || slices.ContainsFunc(h.Values, func(row []int) bool { return len(row) != n }) {
		return text.Errorf("the numbers do not fit the frame's %d x %[1]d board", h.Frame.N)
	}
	return checkFrame(h.Frame)
}

// shade draws a path for each shade, with a stroke for each run of its cells in a row.
func (c *canvas) shade(v view, numbers map[core.Point]int, list shades) {
	shadeAt := func(row, col int) int {
		if number, ok := numbers[core.Point{Row: row, Col: col}]; ok {
			return list.of(number)
		}
		return -1
	}
	paths := make([]canvas, len(list))
	for row := 1; row <= v.n; row++ {
		for first, end := 1, 1; first <= v.n; first = end {
			i := shadeAt(row, first)
			for end <= v.n && shadeAt(row, end) == i {
				end++
			}
			if i >= 0 {
				paths[i].add("M%d %dh%d", first-v.left, row-v.top, end-first)
			}
		}
	}
	c.shifted(-0.5, 0, func() {
		for i, s := range list {
			c.add(`<path class="heat" opacity="%v" d="%s"/>`, s.strength, paths[i].String())
		}
	})
}

func (c *canvas) figures(v view, numbers map[core.Point]int, list shades) {
	for _, p := range slices.SortedFunc(maps.Keys(numbers), byRowThenCol) {
		class := "cool"
		if list[list.of(numbers[p])].strength > 0.6 {
			class = "hot"
		}
		x, y := v.pixel(p)
		c.text(x, y+4, class, strconv.Itoa(numbers[p]))
	}
}

// cornerPieces draws the pieces small, to leave their cells in sight.
func (c *canvas) cornerPieces(v view, f core.Frame) {
	size := v.atLeast(0.22, 3)
	c.shifted(-0.3, -0.3, func() {
		c.stroke("berry", size, v.stamps(f.Apples, "h0"))
		c.stroke("pebble", size, v.stamps(f.Rocks, "h0"))
		c.place(v, f.Head(), f.Heading, func() {
			c.add(`<g transform="scale(.4)"><circle class="cover" r="%v"/>`, v.atLeast(0.55, 12))
			c.head(v)
			c.add("</g>")
		})
	})
}

// A shade stands for the numbers from low to high.
type shade struct {
	low, high, cells int
	strength         float64 // up to 1
}

type shades []shade

// shadesOf shares the distinct numbers out evenly by rank, so that one far from the
// rest does not make those look alike. A number that fills most of the board has a
// shade to itself: the question is most often where something differs.
func shadesOf(numbers map[core.Point]int) (list shades) {
	const most = 7
	cells := map[int]int{}
	for _, number := range numbers {
		cells[number]++
	}
	usual := func(number int) bool { return 2*cells[number] > len(numbers) }
	sorted := slices.Sorted(maps.Keys(cells))
	for i, number := range sorted {
		if i == 0 || i*most/len(sorted) != (i-1)*most/len(sorted) || usual(number) || usual(sorted[i-1]) {
			list = append(list, shade{low: number})
		}
		last := &list[len(list)-1]
		last.high, last.cells = number, last.cells+cells[number]
	}
	for i := range list {
		list[i].strength = 0.1 + 0.9*float64(i)/float64(max(len(list)-1, 1))
	}
	return list
}

func (list shades) of(number int) int {
	return slices.IndexFunc(list, func(s shade) bool { return number <= s.high })
}

// legend lists the shades in as many columns as fit, and returns its bottom.
func (c *canvas) legend(l Language, top, width float64, list shades, blank int) float64 {
	const swatch = 18
	var labels []string
	for _, s := range list {
		label := strconv.Itoa(s.low)
		if s.high != s.low {
			label = l.say("%v to %v", s.low, s.high)
		}
		labels = append(labels, l.say("%v: %v", label, cellCount(s.cells)))
	}
	if blank > 0 {
		labels = append(labels, l.say("no number: %v", cellCount(blank)))
	}
	each := 0.0
	for _, label := range labels {
		each = max(each, swatch+12+textWidth(label))
	}
	columns := max(int(width/each), 1)
	rows := (len(labels) + columns - 1) / columns
	for i, label := range labels {
		c.shifted(float64(i/rows)*width/float64(columns), top+float64(i%rows*lineHeight), func() {
			if i < len(list) {
				c.add(`<path class="heat" opacity="%v" stroke-width="14" d="M0 9h%d"/>`, list[i].strength, swatch)
			} else {
				c.add(`<path class="axis" d="M4 14l10-10"/>`)
			}
			c.text(swatch+6, 13, "plain", clip(label, width-swatch-6))
		})
	}
	return top + float64(rows*lineHeight)
}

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
	shades, err := shadesOf(h)
	if err != nil {
		return l.refusal(err)
	}
	low, high := shades[0].low, shades[len(shades)-1].high
	title := l.say("From %d to %d", low, high)
	if low == high {
		title = l.say("Every number is %d", low)
	}
	v, needed := whole(h.Frame).fullSize(), max(digitsWidth(low), digitsWidth(high), 14)+6
	if needed*float64(v.n) <= 760 {
		v.cell = max(v.cell, needed)
	}
	c := l.canvas(max(v.across(), leastWidth))
	c.heading(title+l.under(h.Frame.Rules), l.setting(v))
	b := c.board(v, func(b board) {
		for _, s := range shades {
			b.add(`<path %s d="%s"/>`, s.look(), s.runs())
		}
		b.grid(0.4)
		b.stroke("pencil", b.atLeast(0.03, 1), b.stamps("m-.25.25l.5-.5", h.Blank...))
		b.cornerPieces(h.Frame)
	})
	var legend []entry
	for _, s := range shades {
		for _, p := range s.cells {
			if v.cell >= needed {
				b.label(p, 0, 0, s.font(), strconv.Itoa(h.Values[p.Row-1][p.Col-1]))
			}
		}
		numbers := strconv.Itoa(s.low)
		if s.high != s.low {
			numbers = l.say("%v to %v", s.low, s.high)
		}
		legend = append(legend, entry{s.look() + ` stroke-width="14" d="M0 9h18"`, l.say("%v: %v", numbers, cellCount(len(s.cells)))})
	}
	if len(h.Blank) > 0 {
		legend = append(legend, entry{`class="stroke-pencil" d="M4 14l10-10"`, l.say("no number: %v", cellCount(len(h.Blank)))})
	}
	c.legend(legend)
	return c.picture(l.say("A number for each cell of a %d × %[1]d board. %s.", v.n, title), l.show(h))
}

// cornerPieces draws the pieces small, to leave their cells in sight.
func (b board) cornerPieces(f core.Frame) {
	size := b.atLeast(0.22, 3)
	b.shifted(-0.3, -0.3, func() {
		b.stroke("apple", size, b.stamps("h0", f.Apples...))
		b.fill("pencil", b.stamps(square(size), f.Rocks...))
		b.place(f.Head(), f.Heading, func() {
			b.fill("paper", circle(b.atLeast(0.22, 5)))
			b.scaled(0.4, b.head)
		})
	})
}

// A shade stands for the numbers from low to high.
type shade struct {
	low, high int
	cells     []core.Point // by row and then column
	strength  float64      // up to 1
}

// shadesOf shares the distinct numbers out evenly by rank, so that one far from the
// rest does not make those look alike. A number that fills most of the board has a
// shade to itself: the question is most often where something differs.
func shadesOf(h lab.HeatMap) (shades []shade, err error) {
	const most = 7
	if err := checkHeat(h); err != nil {
		return nil, err
	}
	blank, cells := map[core.Point]bool{}, map[int][]core.Point{}
	for _, p := range h.Blank {
		blank[p] = true
	}
	for i, number := range slices.Concat(h.Values...) {
		if p := (core.Point{Row: i/h.Frame.N + 1, Col: i%h.Frame.N + 1}); !blank[p] {
			cells[number] = append(cells[number], p)
		}
	}
	if len(cells) == 0 {
		return nil, text.Errorf("no cell has a number")
	}
	usual := func(number int) bool { return 2*len(cells[number]) > h.Frame.N*h.Frame.N-len(blank) }
	sorted := slices.Sorted(maps.Keys(cells))
	for i, number := range sorted {
		if i == 0 || i*most/len(sorted) != (i-1)*most/len(sorted) || usual(number) || usual(sorted[i-1]) {
			shades = append(shades, shade{low: number})
		}
		last := &shades[len(shades)-1]
		last.high, last.cells = number, append(last.cells, cells[number]...)
	}
	for i, s := range shades {
		shades[i].cells, shades[i].strength = distinct(s.cells), 0.1+0.9*float64(i)/float64(max(len(shades)-1, 1))
	}
	return shades, nil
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

// look returns the attributes of a line of the shade.
func (s shade) look() string {
	return svg(`class="stroke-heat" opacity="%v" stroke-linecap="butt" shape-rendering="crispEdges"`, s.strength)
}

// font is that of a figure on the shade.
func (s shade) font() font {
	if s.strength > 0.6 {
		return `class="fill-paper" text-anchor="middle" font-size="11"`
	}
	return `class="fill-ink" text-anchor="middle" font-size="11"`
}

// runs returns a path with a line through each run of the shade's cells in a row.
func (s shade) runs() string {
	var d markup
	for cells := s.cells; len(cells) > 0; {
		first, length := cells[0], 1
		for length < len(cells) && cells[length] == (core.Point{Row: first.Row, Col: first.Col + length}) {
			length++
		}
		d.add("M%v %dh%d", float64(first.Col)-1.5, first.Row-1, length)
		cells = cells[length:]
	}
	return d.String()
}

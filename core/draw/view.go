package draw

import (
	"math"
	"strconv"

	"snakelab/core"
)

// This file is the geometry of a board: which part is shown, and where each cell lies.

// A window is the square part of a board that a picture shows.
type window struct {
	n         int // the board's side
	top, left int // the first row and column
	side      int
	wraps     bool // whether the walls lead to the other side
}

func whole(f core.Frame) window { return window{f.N, 1, 1, f.N, f.Wrap} }

// around returns a window with a side of least to most cells that holds the head
// and, if there is room, the other cells too.
func around(f core.Frame, least, most int, others []core.Point) window {
	const margin = 2
	n, focus := f.N, f.Head()
	low, high := focus, focus
	for _, p := range others {
		low = core.Point{Row: min(low.Row, p.Row), Col: min(low.Col, p.Col)}
		high = core.Point{Row: max(high.Row, p.Row), Col: max(high.Col, p.Col)}
	}
	needed := max(high.Row-low.Row, high.Col-low.Col) + 1 + 2*margin
	side := min(max(needed, least), most, n)
	first := func(low, high, focus int) int {
		centred := (low + high + 1 - side) / 2
		holding := min(max(centred, focus+margin-side+1), focus-margin)
		return max(min(holding, n-side+1), 1)
	}
	return window{n, first(low.Row, high.Row, focus.Row), first(low.Col, high.Col, focus.Col), side, f.Wrap}
}

// leastSide keeps a board whole up to the given size, and allows a close-up of a larger one.
func leastSide(n, whole int) int {
	if n <= whole {
		return n
	}
	return 16
}

// holds reports whether p is in the window.
func (w window) holds(p core.Point) bool {
	return w.top <= p.Row && p.Row < w.top+w.side && w.left <= p.Col && p.Col < w.left+w.side
}

// shows reports whether p is in the window or on its rim.
func (w window) shows(p core.Point) bool {
	return w.top-1 <= p.Row && p.Row <= w.top+w.side && w.left-1 <= p.Col && p.Col <= w.left+w.side
}

// wrapped returns the cell of the board that p stands for, if the walls wrap.
func (w window) wrapped(p core.Point) core.Point {
	if !w.wraps {
		return p
	}
	onBoard := func(i int) int { return ((i-1)%w.n+w.n)%w.n + 1 }
	return core.Point{Row: onBoard(p.Row), Col: onBoard(p.Col)}
}

// A view is a window at a size. Inside its rim the unit of length is the cell,
// and the centres of cells lie on whole numbers, with (0,0) at the top left.
type view struct {
	window
	cell   float64 // pixels to a cell
	rim    float64 // the wall's thickness, in pixels
	labels float64 // room for the row numbers, in pixels
}

const columnLabels = 16 // room for the column numbers, in pixels

// fit gives w the largest cells, up to maxCell pixels, that fit in room.
func (w window) fit(room, maxCell float64) view {
	cell := min(room/float64(w.side), maxCell)
	if cell >= 5 {
		cell = math.Floor(cell) // whole pixels keep the grid even
	}
	return view{w, cell, max(math.Round(cell*0.6), 12), digitsWidth(w.top+w.side-1) + 5}
}

// fullSize is the view for a picture of one board.
func (w window) fullSize() view { return w.fit(min(240+8*float64(w.side), 600), 60) }

func digitsWidth(n int) float64 { return 7 * float64(len(strconv.Itoa(n))) }

func (v view) outer() float64  { return float64(v.side)*v.cell + 2*v.rim }
func (v view) width() float64  { return v.labels + v.outer() }
func (v view) height() float64 { return columnLabels + v.outer() }

// detailed reports whether a cell has room for a leaf or a scale.
func (v view) detailed() bool { return v.cell >= 14 }

// atLeast returns a length in cells: size, or more if that would be fewer than px pixels.
func (v view) atLeast(size, px float64) float64 { return max(size, px/v.cell) }

// at returns the centre of p. A cell of the wall is centred in the rim.
func (v view) at(p core.Point) (x, y float64) {
	place := func(i, first int) float64 {
		switch {
		case i < 1:
			return float64(1-first) - 0.5 - v.rim/v.cell/2
		case i > v.n:
			return float64(v.n-first) + 0.5 + v.rim/v.cell/2
		}
		return float64(i - first)
	}
	return place(p.Col, v.left), place(p.Row, v.top)
}

// pixel returns the centre of p, in pixels from the top left of the view.
func (v view) pixel(p core.Point) (x, y float64) {
	x, y = v.at(p)
	return v.labels + v.rim + (x+0.5)*v.cell, columnLabels + v.rim + (y+0.5)*v.cell
}

// floor returns the edges of the board. Where it goes on beyond the window, they lie just out of sight.
func (v view) floor() (left, top, right, bottom float64) {
	beyond := (v.rim + 2) / v.cell
	ends := func(first int) (float64, float64) {
		return max(-beyond, float64(1-first)) - 0.5, min(float64(v.side)+beyond, float64(v.n-first+1)) - 0.5
	}
	left, right = ends(v.left)
	top, bottom = ends(v.top)
	return left, top, right, bottom
}

// board draws the coordinates and the ground, then pieces, clipped to the rim.
func (c *canvas) board(v view, pieces func()) {
	c.coordinates(v)
	c.shifted(v.labels, columnLabels, func() {
		c.clipped(v.outer(), v.outer(), func() {
			c.add(`<g class="cells" transform="translate(%v %[1]v)scale(%s)">`, v.rim+v.cell/2, decimal(v.cell, 8))
			c.ground(v)
			pieces()
			c.add("</g>")
		})
	})
}

// ground draws the wall, the floor and the grid. A wall that wraps is only a dashed line.
func (c *canvas) ground(v view) {
	from, size, rim := -0.5-v.rim/v.cell, v.outer()/v.cell, "wall"
	if v.wraps {
		from, size, rim = from-1, size+2, "cover" // with room to spare, to hide a still snake that lies in it
	}
	c.add(`<rect class="%s" x="%v" y="%[2]v" width="%v" height="%[3]v" rx="%v"/>`, rim, from, size, 5/v.cell)
	var floor canvas
	x0, y0, x1, y1 := v.floor()
	floor.add("M%v %vH%vV%vH%[1]vz", x0, y0, x1, y1)
	c.path("floor", &floor)
	c.grid(v)
	if v.wraps {
		c.add(`<path class="axis" stroke-width="%v" stroke-dasharray="%v" d="%s"/>`, 1.5/v.cell, 5/v.cell, floor.String())
	}
}

func (c *canvas) grid(v view) {
	x0, y0, x1, y1 := v.floor()
	var grid canvas
	step := roundStep(10 / v.cell)
	if step > 1 {
		step = roundStep(24 / v.cell)
	}
	for _, col := range multiples(max(v.left-1, 1), min(v.left+v.side, v.n)-1, step) {
		grid.add("M%v %vV%v", float64(col-v.left)+0.5, y0, y1)
	}
	for _, row := range multiples(max(v.top-1, 1), min(v.top+v.side, v.n)-1, step) {
		grid.add("M%v %vH%v", x0, float64(row-v.top)+0.5, x1)
	}
	c.stroke("grid", 1/v.cell, &grid)
}

// stroke draws the path d, if it is not empty, with a line of the given width.
func (c *canvas) stroke(class string, width float64, d *canvas) {
	if d.Len() > 0 {
		c.add(`<path class="%s" stroke-width="%s" d="%s"/>`, class, decimal(width, 3), d.String())
	}
}

func (c *canvas) coordinates(v view) {
	room := digitsWidth(max(v.top, v.left)+v.side) + 8
	step := roundStep(room / v.cell)
	if step > 1 {
		step = roundStep(max(room, 36) / v.cell)
	}
	numbered := func(first int) []int {
		numbers := multiples(first, first+v.side-1, step)
		if first == 1 && step > 2 {
			return append([]int{1}, numbers...)
		}
		return numbers
	}
	for _, col := range numbered(v.left) {
		x, _ := v.pixel(core.Point{Row: v.top, Col: col})
		c.text(x, columnLabels-5, "tick", strconv.Itoa(col))
	}
	for _, row := range numbered(v.top) {
		_, y := v.pixel(core.Point{Row: row, Col: v.left})
		c.text(v.labels-5, y+4, "label", strconv.Itoa(row))
	}
}

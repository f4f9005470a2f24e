package draw

import (
	"math"

	"snakelab/core"
)

// A view is the square part of a board that a picture shows, and its size. Inside its rim the unit
// of length is the cell, and the centres of cells lie on whole numbers, with (0,0) at the top left.
type view struct {
	n         int // the board's side
	top, left int // the first row and column
	side      int
	wraps     bool    // whether the walls lead to the other side
	cell      float64 // pixels to a cell
}

func whole(f core.Frame) view { return view{n: f.N, top: 1, left: 1, side: f.N, wraps: f.Wrap} }

// around shows all of a board with a side of up to wholeSide. Of a larger one it shows a
// close-up, with a side of at most mostSide, that holds the head and, if there is room, the other cells.
func around(f core.Frame, wholeSide, mostSide int, others []core.Point) view {
	const margin, leastSide = 2, 16
	v, head := whole(f), f.Head()
	if f.N <= wholeSide {
		return v
	}
	low, high := head, head
	for _, p := range others {
		low = core.Point{Row: min(low.Row, p.Row), Col: min(low.Col, p.Col)}
		high = core.Point{Row: max(high.Row, p.Row), Col: max(high.Col, p.Col)}
	}
	v.side = min(max(apart(low, high)+1+2*margin, leastSide), mostSide, f.N)
	first := func(low, high, head int) int {
		centred := (low + high + 1 - v.side) / 2
		holding := min(max(centred, head+margin-v.side+1), head-margin)
		return max(min(holding, f.N-v.side+1), 1)
	}
	v.top, v.left = first(low.Row, high.Row, head.Row), first(low.Col, high.Col, head.Col)
	return v
}

// fit gives the view the largest cells, up to maxCell pixels, that fit in room.
func (v view) fit(room, maxCell float64) view {
	if v.cell = min(room/float64(v.side), maxCell); v.cell >= 5 {
		v.cell = math.Floor(v.cell) // whole pixels keep the grid even
	}
	return v
}

// fullSize is the view for a picture of one board.
func (v view) fullSize() view { return v.fit(min(240+8*float64(v.side), 600), 60) }

// The measures of a view, in pixels. The numbers of the rows and columns stand outside the rim.
func (v view) rim() float64        { return max(math.Round(v.cell*0.6), 12) }
func (v view) outer() float64      { return float64(v.side)*v.cell + 2*v.rim() }
func (v view) rowNumbers() float64 { return digitsWidth(v.top+v.side-1) + 5 }
func (v view) across() float64     { return v.rowNumbers() + v.outer() }
func (v view) down() float64       { return columnNumbers + v.outer() }

const columnNumbers = 16

// detailed reports whether a cell has room for a leaf or a scale.
func (v view) detailed() bool { return v.cell >= 14 }

// atLeast returns a length in cells: size, or more if that would be fewer than px pixels.
func (v view) atLeast(size, px float64) float64 { return max(size, px/v.cell) }

// holds reports whether p is in the view, or within margin cells of it.
func (v view) holds(p core.Point, margin int) bool {
	row, col := p.Row-v.top, p.Col-v.left
	return min(row, col) >= -margin && max(row, col) < v.side+margin
}

// wrapped returns the cell of the board that p stands for, if the walls wrap.
func (v view) wrapped(p core.Point) core.Point {
	if !v.wraps {
		return p
	}
	onBoard := func(i int) int { return ((i-1)%v.n+v.n)%v.n + 1 }
	return core.Point{Row: onBoard(p.Row), Col: onBoard(p.Col)}
}

// at returns the centre of p. A cell of the wall is centred in the rim.
func (v view) at(p core.Point) (x, y float64) {
	toRim := 0.5 + v.rim()/v.cell/2 // from the centre of the outermost cell
	place := func(i, first int) float64 {
		inside := min(max(i, 1), v.n)
		return float64(inside-first) + float64(i-inside)*toRim
	}
	return place(p.Col, v.left), place(p.Row, v.top)
}

// stamps returns a path that repeats shape, in relative commands, on each cell in view.
func (v view) stamps(shape string, cells ...core.Point) string {
	var d markup
	for _, p := range cells {
		if x, y := v.at(p); v.holds(p, 1) {
			d.add("M%v %v%s", x, y, shape)
		}
	}
	return d.String()
}

// square is the shape of a square around a point.
func square(side float64) string { return svg("m%v %[1]vh%vv%[2]vh-%[2]vz", -side/2, side) }

package draw

import (
	"strconv"

	"snakelab/core"
)

// A board is a view on a canvas.
type board struct {
	*canvas
	view
	x, y float64 // the centre of its top left cell, in pixels
}

// board draws a numbered board in the middle of the canvas, and then its pieces, which are clipped to the rim.
func (c *canvas) board(v view, pieces func(board)) board {
	left, top, inset := (c.width-v.across())/2+v.rowNumbers(), c.height+columnNumbers, v.rim()+v.cell/2
	b := board{c, v, left + inset, top + inset}
	room := digitsWidth(max(v.top, v.left)+v.side) + 8
	for _, col := range v.numbered(v.left, room) {
		c.text(b.x+float64(col-v.left)*v.cell, top-5, columnFont, strconv.Itoa(col))
	}
	for _, row := range v.numbered(v.top, room) {
		c.text(left-5, b.y+float64(row-v.top)*v.cell+4, rowFont, strconv.Itoa(row))
	}
	c.shifted(left, top, func() {
		c.clipped(v.outer(), v.outer(), func() {
			c.group(svg(`class="cells" transform="translate(%v %[1]v)scale(%s)"`, inset, decimal(v.cell, 8)), func() {
				b.ground()
				pieces(b)
			})
		})
	})
	c.height += v.down()
	return b
}

// step returns 1 if a cell takes as many pixels as are needed, and else a round number of cells that takes the sparse ones too.
func (v view) step(needed, sparse float64) int {
	if v.cell >= needed {
		return 1
	}
	return roundStep(max(needed, sparse) / v.cell)
}

// numbered returns the rows or columns whose numbers are written, each of which needs some room.
func (v view) numbered(first int, room float64) []int {
	step := v.step(room, 36)
	numbers := multiples(first, first+v.side-1, step)
	if first == 1 && step > 2 {
		return append([]int{1}, numbers...)
	}
	return numbers
}

// label writes over a cell, some pixels from its centre. It is for a board whose pieces are done.
func (b board) label(p core.Point, right, down float64, f font, s string) {
	x, y := b.at(p)
	b.text(b.x+x*b.cell+right, b.y+y*b.cell+down+4, f, s)
}

// ground draws the wall, the floor and the grid. A wall that wraps is only a dashed line.
func (b board) ground() {
	from, size, colour := -0.5-b.rim()/b.cell, b.outer()/b.cell, "wall"
	if b.wraps {
		from, size, colour = from-1, size+2, "paper" // with room to spare, to hide a still snake that lies in it
	}
	b.add(`<rect class="fill-%s" x="%v" y="%[2]v" width="%v" height="%[3]v" rx="%v"/>`, colour, from, size, 5/b.cell)
	x0, x1 := b.edges(b.left)
	y0, y1 := b.edges(b.top)
	floor := svg("M%v %vH%vV%vH%[1]vz", x0, y0, x1, y1)
	b.fill("floor", floor)
	b.grid(1)
	if b.wraps {
		b.group(svg(`stroke-dasharray="%v"`, 5/b.cell), func() { b.stroke("pencil", 1.5/b.cell, floor) })
	}
}

// edges returns where the floor begins and ends, given the first row or column. Where it goes on, that is just out of sight.
func (v view) edges(first int) (from, to float64) {
	beyond := (v.rim() + 2) / v.cell
	return max(-beyond, float64(1-first)) - 0.5, min(float64(v.side)+beyond, float64(v.n-first+1)) - 0.5
}

func (b board) grid(opacity float64) {
	var d markup
	rule := func(line string, first, firstAcross int) {
		from, to := b.edges(firstAcross)
		for _, i := range multiples(max(first-1, 1), min(first+b.side, b.n)-1, b.step(10, 24)) {
			d.add(line, float64(i-first)+0.5, from, to)
		}
	}
	rule("M%v %vV%v", b.left, b.top)
	rule("M%[2]v %[1]vH%[3]v", b.top, b.left)
	b.group(svg(`opacity="%v" stroke-linecap="butt"`, opacity), func() { b.stroke("grid", 1/b.cell, d.String()) })
}

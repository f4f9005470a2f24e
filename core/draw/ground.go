package draw

import (
	"strconv"

	"snakelab/core"
)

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
	for _, col := range multiples(v.left-1, min(v.left+v.side, v.n)-1, step) {
		grid.add("M%v %vV%v", float64(col-v.left)+0.5, y0, y1)
	}
	for _, row := range multiples(v.top-1, min(v.top+v.side, v.n)-1, step) {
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

// multiples lists the positive multiples of step in [from, to].
func multiples(from, to, step int) []int {
	var list []int
	for i := max((from+step-1)/step, 1) * step; i <= to; i += step {
		list = append(list, i)
	}
	return list
}

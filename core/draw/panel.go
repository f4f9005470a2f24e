package draw

import (
	"strings"

	"snakelab/core"
)

// A panel is one of several boards in a picture, with its title and notes.
type panel struct {
	frame  core.Frame
	view   view
	title  string
	notes  []string
	marked []core.Point // cells to draw the eye to
}

// panels lays the panels out in rows below top, with the boards in line below the
// longest heading, and returns the size of it all.
func (c *canvas) panels(top, leastWidth float64, columns int, panels []panel) (width, bottom float64) {
	each, words, board := leastWidth, 0.0, 0.0
	for _, p := range panels {
		each, board = max(each, p.view.width()), max(board, p.view.height())
	}
	for _, p := range panels {
		words = max(words, new(canvas).heading(each, p.title, p.notes)-4)
	}
	for i, p := range panels {
		x, y := float64(i%columns)*(each+gutter), top+float64(i/columns)*(words+board+gutter)
		c.shifted(x, y, func() {
			c.part(each, words+board, p.title+". "+strings.Join(p.notes, " "), func() {
				c.heading(each, p.title, p.notes)
				c.shifted(0, words, func() {
					c.board(p.view, func() {
						c.highlight(p.view, p.marked)
						c.pieces(p.view, p.frame)
					})
				})
			})
		})
		bottom = y + words + board
	}
	return float64(min(columns, len(panels)))*(each+gutter) - gutter, bottom
}

// highlight puts a framed square under each cell, a smaller one in the wall.
func (c *canvas) highlight(v view, cells []core.Point) {
	var d canvas
	for _, p := range cells {
		side := v.atLeast(0.96, 9)
		if min(p.Row, p.Col) < 1 || max(p.Row, p.Col) > v.n {
			side = (v.rim - 1) / v.cell
		}
		if x, y := v.at(p); v.shows(p) {
			d.add("M%v %vh%[3]vv%[3]vh-%[3]vz", x-side/2, y-side/2, side)
		}
	}
	c.stroke("differs", 1.5/v.cell, &d)
}

package draw

import "snakelab/core"

// A panel is one of several boards in a picture, with its title and notes.
type panel struct {
	frame  core.Frame
	view   view
	title  string
	notes  []string
	marked []core.Point // cells to draw the eye to
}

// panels lays the panels out in rows below top, and returns the size of it all.
func (c *canvas) panels(top, leastWidth float64, columns int, panels []panel) (width, bottom float64) {
	each := leastWidth
	for _, p := range panels {
		each = max(each, p.view.width())
	}
	for first := 0; first < len(panels); first += columns {
		bottom = c.panelRow(top, each, panels[first:min(first+columns, len(panels))])
		top = bottom + gutter
	}
	return float64(min(columns, len(panels)))*(each+gutter) - gutter, bottom
}

// panelRow lines the boards up below the longest heading.
func (c *canvas) panelRow(top, each float64, row []panel) (bottom float64) {
	var words float64
	for i, p := range row {
		c.shifted(float64(i)*(each+gutter), top, func() { words = max(words, c.heading(each, p.title, p.notes)) })
	}
	for i, p := range row {
		c.shifted(float64(i)*(each+gutter), top+words-4, func() {
			c.board(p.view, func() {
				c.highlight(p.view, p.marked)
				c.pieces(p.view, p.frame)
			})
		})
		bottom = max(bottom, top+words-4+p.view.height())
	}
	return bottom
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

package draw

import "snakelab/core"

// Pieces are measured in cells, and grow beyond their cell where it is too
// small to see.

func (v view) girth() float64 { return v.atLeast(0.62, 3.5) }

// place draws a piece that is centred on the origin and faces right, at p.
func (c *canvas) place(v view, p core.Point, facing core.Heading, piece func()) {
	x, y := v.at(p)
	c.add(`<g transform="translate(%v %v)rotate(%d)">`, x, y, 90*int(facing))
	piece()
	c.add("</g>")
}

// snake draws body, which runs from tail to head.
func (c *canvas) snake(v view, body walk, heading core.Heading) {
	blunt := body
	if v.detailed() && len(body.moves) > 0 && !body.crosses(0) {
		c.place(v, body.cells[0], body.moves[0], func() {
			c.add(`<path class="tail" d="M1-.31C.5-.31.1-.22-.27-.09a.095.095 0 0 0 0 .18C.1.22.5.31 1 .31z"/>`)
		})
		blunt = walk{body.cells[1:], body.moves[1:]}
	}
	line, _ := v.line(blunt)
	c.stroke("body", v.girth(), line)
	if v.detailed() {
		c.scales(v, body)
	}
	c.place(v, body.cells[len(body.moves)], heading, func() { c.head(v) })
}

// scales puts a chevron on each cell but the head's, pointing to the next one.
func (c *canvas) scales(v view, body walk) {
	chevrons := [...]string{
		core.East:  "m-.05-.1l.1.1-.1.1",
		core.South: "m-.1-.05l.1.1.1-.1",
		core.West:  "m.05-.1l-.1.1.1.1",
		core.North: "m-.1.05l.1-.1.1.1",
	}
	var d canvas
	for i, move := range body.moves {
		d.WriteString(v.stamps(body.cells[i:i+1], chevrons[move]).String())
	}
	c.stroke("scales", v.atLeast(0.045, 1), &d)
}

// head draws a head whose tongue shows the heading.
func (c *canvas) head(v view) {
	c.add(`<g transform="scale(%v)">`, v.atLeast(1, 12))
	if !v.detailed() {
		c.add(`<circle class="halo" r="1" stroke-width=".1"/>`)
	}
	c.add(`<path class="turn" stroke-width=".05" d="M.3 0H.47l.08-.07M.47 0l.08.07"/>`) // the tongue
	c.add(`<path class="head" d="M-.08-.37C.14-.37.36-.22.36 0S.14.37-.08.37C-.28.37-.4.2-.4 0s.12-.37.32-.37z"/>`)
	c.add(`<path class="eyes" stroke-width=".19" d="M.04-.18h0m0 .36h0"/>`)
	c.add(`<path class="halo" stroke-width=".09" d="M.07-.175h0m0 .35h0"/></g>`)
}

func (c *canvas) apples(v view, apples []core.Point) {
	if !v.detailed() {
		c.stroke("berry", v.atLeast(0.9, 5), v.stamps(apples, "h0"))
		return
	}
	c.path("apple", v.stamps(apples, "m0-.17c.2-.12.34.03.3.22s-.16.32-.3.25c-.14.07-.26-.06-.3-.25s.1-.34.3-.22z"))
	c.path("leaf", v.stamps(apples, "m0-.2q0-.18.2-.18q0 .18-.2.18z"))
}

func (c *canvas) rocks(v view, rocks []core.Point) {
	if !v.detailed() {
		c.stroke("pebble", v.atLeast(0.9, 4), v.stamps(rocks, "h0"))
		return
	}
	c.path("rock", v.stamps(rocks, "m-.4.32l.06-.36.2-.28.3.04.22.3.02.3z"))
	c.stroke("scales", v.atLeast(0.04, 1), v.stamps(rocks, "m-.12-.2l.1.2.26.06"))
}

// rings marks where apples used to be.
func (c *canvas) rings(v view, cells []core.Point) {
	var ring canvas
	r := v.atLeast(0.2, 2.5)
	ring.add("m%v 0a%v %[2]v 0 1 0 0-.01z", -r, r)
	c.stroke("eaten", v.atLeast(0.05, 1), v.stamps(cells, ring.String()))
}

// stamps returns a path that repeats shape, in relative commands, on each cell in view.
func (v view) stamps(cells []core.Point, shape string) *canvas {
	var d canvas
	for _, p := range cells {
		if v.shows(p) {
			x, y := v.at(p)
			d.add("M%v %v%s", x, y, shape)
		}
	}
	return &d
}

// turnSign draws a bent arrow on the cell in which the snake will turn.
func (c *canvas) turnSign(v view, p core.Point, arriving core.Heading, side core.Side) {
	c.place(v, p, arriving, func() {
		c.add(`<path class="turn" stroke-width=".07" transform="scale(%s)" d="%s"/>`, v.signScale(side), rightTurn)
	})
}

const rightTurn = "M-.34 0H-.12Q0 0 0 .12V.36m-.12-.12L0 .36.12.24"

// signScale sizes the sign of a right turn, and mirrors it for a left one.
func (v view) signScale(side core.Side) string {
	size := decimal(v.atLeast(1, 16), 2)
	if side == core.Left {
		return size + " -" + size
	}
	return size + " " + size
}

// ending marks the fatal cell. One on the board is boxed and has its cross on the
// side that was hit, so that what lies in it stays in sight.
func (c *canvas) ending(v view, f core.Frame) {
	x, y := v.at(f.Outcome.Cell)
	radius := v.atLeast(0.25, 6)
	stopped := f.Outcome.Cause == core.OutOfTurns // nothing was hit
	if stopped || (f.Outcome.Cause == core.Body || f.Outcome.Cause == core.HitRock) && v.detailed() {
		side := v.atLeast(1, 14)
		c.add(`<path class="box" stroke-width="%v" d="M%v %vh%[4]vv%[4]vh-%[4]vz"/>`, v.atLeast(0.05, 1.5), x-side/2, y-side/2, side)
		backX, backY := offset(f.Heading, -0.42)
		x, y, radius = x+backX, y+backY, v.atLeast(0.19, 5.5)
	}
	if !stopped {
		c.cross(x, y, radius)
	}
}

func (c *canvas) cross(x, y, radius float64) {
	c.add(`<g transform="translate(%v %v)scale(%v)"><circle class="fatal" r="1" stroke-width=".12"/>`, x, y, radius)
	c.add(`<path class="cross" stroke-width=".24" d="M-.38-.38l.76.76m0-.76l-.76.76"/></g>`)
}

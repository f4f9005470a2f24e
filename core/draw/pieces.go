package draw

import (
	"snakelab/core"
	"snakelab/core/internal/route"
)

// Pieces are measured in cells, and grow beyond their cell where it is too small to see.

func (v view) girth() float64 { return v.atLeast(0.62, 3.5) }

// pieces draws all that a frame holds.
func (b board) pieces(f core.Frame) {
	b.things(f)
	b.snake(b.walk(f.Body), f.Heading)
	if cell, ok := nextTurnCell(f); ok && b.holds(cell, 0) && cell != f.Head() {
		b.place(cell, f.Heading, func() { b.group(svg(`transform="scale(1 %d)"`, sense(f.Next.Side)), b.turnSign) })
	}
	b.fatalCell(f)
}

// place draws a piece that is centred on the origin and faces right, at p.
func (b board) place(p core.Point, facing core.Heading, piece func()) {
	x, y := b.at(p)
	b.group(svg(`transform="translate(%v %v)rotate(%d)"`, x, y, 90*int(facing)), piece)
}

func (c *canvas) scaled(size float64, draw func()) { c.group(svg(`transform="scale(%v)"`, size), draw) }

// snake draws body, which runs from tail to head. A chevron on each cell points to the next one.
func (b board) snake(body walk, heading core.Heading) {
	blunt := body
	if b.detailed() && len(body.moves) > 0 && !body.crosses(0) {
		b.place(body.cells[0], body.moves[0], func() { b.fill("body", "M1-.31C.5-.31.1-.22-.27-.09a.095.095 0 0 0 0 .18C.1.22.5.31 1 .31z") })
		blunt = walk{body.cells[1:], body.moves[1:]}
	}
	line, _ := b.line(blunt)
	b.stroke("body", b.girth(), line)
	if b.detailed() {
		var d markup
		for i, move := range body.moves {
			x, y := offset(move, 0.1)
			d.WriteString(b.stamps(svg("m%v %vl%v %v %v %v", y-x/2, -x-y/2, x-y, x+y, -x-y, x-y), body.cells[i]))
		}
		b.stroke("scales", b.atLeast(0.045, 1), d.String())
	}
	b.place(body.cells[len(body.moves)], heading, b.head)
}

// head draws a head whose tongue shows the heading. A small one has a halo.
func (b board) head() {
	b.scaled(b.atLeast(1, 12), func() {
		if !b.detailed() {
			b.stroke("head", 0.1, circle(1))
		}
		b.stroke("head", 0.05, "M.3 0H.47l.08-.07M.47 0l.08.07") // the tongue
		b.fill("head", "M-.08-.37C.14-.37.36-.22.36 0S.14.37-.08.37C-.28.37-.4.2-.4 0s.12-.37.32-.37z")
		b.stroke("paper", 0.19, "M.04-.18h0m0 .36h0") // the eyes
		b.stroke("head", 0.09, "M.07-.175h0m0 .35h0")
	})
}

// circle is the shape of a circle around a point.
func circle(radius float64) string { return svg("m%v 0a%v %[2]v 0 1 0 0-.01z", -radius, radius) }

// things draws the apples and the rocks.
func (b board) things(f core.Frame) {
	b.apples(f.Apples...)
	if !b.detailed() {
		b.fill("pencil", b.stamps(square(b.atLeast(0.9, 4)), f.Rocks...))
		return
	}
	b.fill("pencil", b.stamps("m-.4.32l.06-.36.2-.28.3.04.22.3.02.3z", f.Rocks...))
	b.stroke("wall", b.atLeast(0.04, 1), b.stamps("m-.12-.2l.1.2.26.06", f.Rocks...))
}

func (b board) apples(cells ...core.Point) {
	if !b.detailed() {
		b.stroke("apple", b.atLeast(0.9, 5), b.stamps("h0", cells...))
		return
	}
	b.fill("apple", b.stamps("m0-.17c.2-.12.34.03.3.22s-.16.32-.3.25c-.14.07-.26-.06-.3-.25s.1-.34.3-.22z", cells...))
	b.fill("leaf", b.stamps("m0-.2q0-.18.2-.18q0 .18-.2.18z", cells...))
}

// turnSign draws the bent arrow of a right turn. That of a left turn is its mirror image.
func (b board) turnSign() {
	b.scaled(b.atLeast(1, 16), func() { b.stroke("head", 0.07, "M-.34 0H-.12Q0 0 0 .12V.36m-.12-.12L0 .36.12.24") })
}

// sense is 1 for a turn to the right, and -1 for one to the left.
func sense(side core.Side) int { return [...]int{core.Left: -1, core.Right: 1}[side] }

// nextTurnCell returns where the head makes its next turn, if it gets that far.
func nextTurnCell(f core.Frame) (core.Point, bool) {
	moves := f.Next.Second - f.Second
	switch {
	case f.Rules&core.TurnEarly != 0:
		moves--
	case f.Rules&core.TurnLate != 0:
		moves++
	}
	return whole(f).wrapped(route.Ahead(f.Head(), f.Heading, moves)), f.Next.Side == core.Left || f.Next.Side == core.Right
}

// fatalCell marks where a game has ended. A cell of the board is boxed and has its
// cross on the side that was hit, so that what lies in it stays in sight.
func (b board) fatalCell(f core.Frame) {
	x, y := b.at(f.Outcome.Cell)
	box := func() { b.stroke("ink", b.atLeast(0.05, 1.5), b.stamps(square(b.atLeast(1, 14)), f.Outcome.Cell)) }
	switch cause := f.Outcome.Cause; {
	case !f.Over:
	case cause == core.OutOfTurns: // nothing was hit
		box()
	case (cause == core.Body || cause == core.HitRock) && b.detailed():
		box()
		backX, backY := offset(f.Heading, -0.42)
		b.cross(x+backX, y+backY, b.atLeast(0.19, 5.5))
	default:
		b.cross(x, y, b.atLeast(0.25, 6))
	}
}

func (c *canvas) cross(x, y, radius float64) {
	c.group(svg(`transform="translate(%v %v)scale(%v)"`, x, y, radius), func() {
		c.add(`<circle class="fill-ink stroke-paper" r="1" stroke-width=".12"/>`)
		c.stroke("paper", 0.24, "M-.38-.38l.76.76m0-.76l-.76.76")
	})
}

package draw

import (
	"math"

	"snakelab/core"
	"snakelab/core/internal/route"
)

// A walk is a cell after another, and the move from each to the next.
type walk struct {
	cells []core.Point
	moves []core.Heading
}

// walk finds the moves along a body. It stops short where the body is in pieces.
func (w window) walk(cells []core.Point) walk {
	k := walk{cells: cells}
	for i, to := range cells[1:] {
		heading, ok := w.move(cells[i], to)
		if !ok {
			break
		}
		k.moves = append(k.moves, heading)
	}
	return k
}

// move returns the heading that leads from a cell to its neighbour: through a wall only if no other does.
func (w window) move(from, to core.Point) (_ core.Heading, ok bool) {
	for _, board := range []window{{wraps: false}, w} {
		for heading := range core.North + 1 {
			if board.wrapped(route.Ahead(from, heading, 1)) == to {
				return heading, true
			}
		}
	}
	return 0, false
}

// crosses reports whether move i goes through a wall to the other side.
func (k walk) crosses(i int) bool { return route.Ahead(k.cells[i], k.moves[i], 1) != k.cells[i+1] }

// line returns the path of a walk, with one command for each straight leg, and
// how far along it each cell lies. The path is never broken, since a dash would
// start afresh on each part: through a wall that wraps, it goes round out of sight.
func (v view) line(k walk) (d *canvas, along []int) {
	d, along = new(canvas), make([]int, len(k.cells))
	at, across := k.cells[0], false
	d.add("M%d %d", at.Col-v.left, at.Row-v.top)
	endLeg := func() {
		if across {
			d.add("H%d", at.Col-v.left)
		} else {
			d.add("V%d", at.Row-v.top) // for a lone cell, a dot
		}
	}
	distance := 0
	goTo := func(p core.Point) {
		if distance > 0 && across != (p.Row == at.Row) {
			endLeg()
		}
		at, across, distance = p, p.Row == at.Row, distance+apart(at, p)
	}
	for i, to := range k.cells[1:] {
		if k.crosses(i) {
			for _, p := range v.detour(at, to, k.moves[i]) {
				goTo(p)
			}
		}
		goTo(to)
		along[i+1] = distance
	}
	endLeg()
	return d, along
}

// detour leads from a cell out past the rim, round the top or the left, to where the way comes in again.
func (v view) detour(from, to core.Point, heading core.Heading) []core.Point {
	clearance := int(math.Ceil(v.rim/v.cell+v.girth())) + 1
	out, in := route.Ahead(from, heading, clearance), route.Ahead(to, heading, -clearance)
	if heading == core.East || heading == core.West {
		return []core.Point{out, {Row: -clearance, Col: out.Col}, {Row: -clearance, Col: in.Col}, in}
	}
	return []core.Point{out, {Row: out.Row, Col: -clearance}, {Row: in.Row, Col: -clearance}, in}
}

// apart returns how many rows or columns lie between two cells, whichever is more.
func apart(p, q core.Point) int { return max(p.Row-q.Row, q.Row-p.Row, p.Col-q.Col, q.Col-p.Col) }

// offset returns a length in the direction of a heading, across and down.
func offset(heading core.Heading, length float64) (x, y float64) {
	unit := route.Ahead(core.Point{}, heading, 1)
	return length * float64(unit.Col), length * float64(unit.Row)
}

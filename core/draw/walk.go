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

// walk finds the moves along a body: through a wall only where no other will do. It stops short where the body is in pieces.
func (v view) walk(body []core.Point) walk {
	k := walk{cells: body}
	for i, to := range body[1:] {
		var moves []core.Heading
		for heading := range core.North + 1 {
			if ahead := route.Ahead(body[i], heading, 1); ahead == to {
				moves = []core.Heading{heading}
			} else if v.wrapped(ahead) == to {
				moves = append(moves, heading)
			}
		}
		if moves == nil {
			break
		}
		k.moves = append(k.moves, moves[0])
	}
	return k
}

// crosses reports whether move i goes through a wall to the other side.
func (k walk) crosses(i int) bool { return route.Ahead(k.cells[i], k.moves[i], 1) != k.cells[i+1] }

// line returns the path of a walk, with one command for each straight leg, and
// how far along it each cell lies. The path is never broken, since a dash would
// start afresh on each part: through a wall that wraps, it goes round out of sight.
func (v view) line(k walk) (path string, along []float64) {
	var d markup
	at, distance := k.cells[0], 0
	d.add("M%d %d", at.Col-v.left, at.Row-v.top)
	lineTo := func(corners ...core.Point) {
		for _, p := range corners {
			d.add("L%d %d", p.Col-v.left, p.Row-v.top)
			at, distance = p, distance+apart(at, p)
		}
	}
	along = make([]float64, len(k.cells))
	for i, move := range k.moves {
		next := k.cells[i+1]
		if k.crosses(i) {
			lineTo(v.detour(k.cells[i], next, move)...)
		}
		if i+1 == len(k.moves) || k.moves[i+1] != move {
			lineTo(next)
		}
		along[i+1] = float64(distance + apart(at, next))
	}
	return d.String(), along
}

// detour leads from a cell out past the rim, round the top or the left, to where the way comes in again.
func (v view) detour(from, to core.Point, heading core.Heading) []core.Point {
	clearance := int(math.Ceil(v.rim()/v.cell+v.girth())) + 1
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

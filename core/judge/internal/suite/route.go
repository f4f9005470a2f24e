package suite

import (
	"slices"

	"snakelab/core"
)

// The problem's limits.
const (
	maxSize   = 100
	maxApples = 100
	maxTurns  = 100
	maxSecond = 10_000
)

// A route is a game described by where the head goes. It knows nothing of
// collisions: the expected answer always comes from playing the game.
type route struct {
	n       int
	cells   []core.Point // cells[t] is where the head is after second t
	heading core.Heading
	turns   []core.Turn
	apples  []core.Point
}

func on(n int) *route { return &route{n: n, cells: []core.Point{{Row: 1, Col: 1}}} }

func (r *route) now() int { return len(r.cells) - 1 }

func (r *route) head() core.Point { return r.cells[r.now()] }

func (r *route) holds(p core.Point) bool {
	return min(p.Row, p.Col) >= 1 && max(p.Row, p.Col) <= r.n
}

func next(p core.Point, h core.Heading) core.Point {
	step := [...]core.Point{core.East: {Col: 1}, core.South: {Row: 1}, core.West: {Col: -1}, core.North: {Row: -1}}[h]
	return core.Point{Row: p.Row + step.Row, Col: p.Col + step.Col}
}

func turned(h core.Heading, side core.Side) core.Heading {
	if side == core.Left {
		return (h + 3) % 4
	}
	return (h + 1) % 4
}

// move goes straight on.
func (r *route) move(seconds int) *route {
	for range seconds {
		r.cells = append(r.cells, next(r.head(), r.heading))
	}
	return r
}

// turn turns now, and then goes straight on.
func (r *route) turn(side core.Side, seconds int) {
	r.turns = append(r.turns, core.Turn{Second: r.now(), Side: side})
	r.heading = turned(r.heading, side)
	r.move(seconds)
}

// legs makes count turns to one side, taking the lengths of the legs after them in rotation.
func (r *route) legs(side core.Side, count int, lengths ...int) *route {
	for i := range count {
		r.turn(side, lengths[i%len(lengths)])
	}
	return r
}

func (r *route) left(lengths ...int) *route { return r.legs(core.Left, len(lengths), lengths...) }

func (r *route) right(lengths ...int) *route { return r.legs(core.Right, len(lengths), lengths...) }

// eat puts apples where the head is in count seconds in a row, starting with second from.
func (r *route) eat(from, count int) *route {
	for _, p := range r.cells[from : from+count] {
		r.apple(p)
	}
	return r
}

// apple adds an apple, if the problem's limits allow it.
func (r *route) apple(p core.Point) *route {
	if r.holds(p) && p != r.cells[0] && len(r.apples) < maxApples && !slices.Contains(r.apples, p) {
		r.apples = append(r.apples, p)
	}
	return r
}

// list lists turns beyond the end of the route.
func (r *route) list(side core.Side, seconds ...int) *route {
	for _, second := range seconds {
		r.turns = append(r.turns, core.Turn{Second: second, Side: side})
	}
	return r
}

func (r *route) scenario() core.Scenario { return core.New(r.n, r.apples, r.turns) }

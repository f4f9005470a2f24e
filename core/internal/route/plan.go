// Package route designs games by where the head goes, for the judge and for lab's searches.
package route

import (
	"slices"

	"snakelab/core"
)

// The problem's limits.
const (
	MaxSize   = 100
	MaxApples = 100
	MaxTurns  = 100
	MaxSecond = 10_000
)

// A plan is a game described by where the head goes. It knows nothing of
// bites: the expected answer always comes from playing the game.
type plan struct {
	n       int
	cells   []core.Point // cells[t] is where the head is after second t
	heading core.Heading
	turns   []core.Turn // those made, and those listed beyond the end of the route
	apples  []core.Point
}

func on(n int) *plan { return &plan{n: n, cells: []core.Point{core.Board(n).Start()}} }

func (r *plan) now() int { return len(r.cells) - 1 }

func (r *plan) head() core.Point { return r.cells[r.now()] }

func (r *plan) holds(p core.Point) bool {
	return min(p.Row, p.Col) >= 1 && max(p.Row, p.Col) <= r.n
}

// move goes straight on.
func (r *plan) move(seconds int) *plan {
	for range seconds {
		r.cells = append(r.cells, Ahead(r.head(), r.heading, 1))
	}
	return r
}

// turn turns now, and then goes straight on.
func (r *plan) turn(side core.Side, seconds int) {
	r.list(side, r.now())
	r.heading = Turned(r.heading, side)
	r.move(seconds)
}

// legs makes count turns to one side, taking the lengths of the legs after them in rotation.
func (r *plan) legs(side core.Side, count int, lengths ...int) *plan {
	for i := range count {
		r.turn(side, lengths[i%len(lengths)])
	}
	return r
}

func (r *plan) left(lengths ...int) *plan { return r.legs(core.Left, len(lengths), lengths...) }

func (r *plan) right(lengths ...int) *plan { return r.legs(core.Right, len(lengths), lengths...) }

// eat puts apples where the head is in count seconds in a row, starting with second from.
func (r *plan) eat(from, count int) *plan {
	for _, p := range r.cells[from : from+count] {
		r.apple(p)
	}
	return r
}

// apple adds an apple, if the problem's limits allow it.
func (r *plan) apple(p core.Point) *plan {
	if r.holds(p) && p != r.cells[0] && len(r.apples) < MaxApples && !slices.Contains(r.apples, p) {
		r.apples = append(r.apples, p)
	}
	return r
}

// list lists turns, with no notice taken of the route.
func (r *plan) list(side core.Side, seconds ...int) *plan {
	for _, second := range seconds {
		r.turns = append(r.turns, core.Turn{Second: second, Side: side})
	}
	return r
}

func (r *plan) scenario() core.Scenario { return core.New(r.n, r.apples, r.turns) }

func scenarios(plans []*plan) []core.Scenario {
	games := make([]core.Scenario, len(plans))
	for i, r := range plans {
		games[i] = r.scenario()
	}
	return games
}

var moves = [...]core.Point{core.East: {Col: 1}, core.South: {Row: 1}, core.West: {Col: -1}, core.North: {Row: -1}}

// Ahead returns the cell that lies so many moves from p, with no notice taken of walls.
func Ahead(p core.Point, h core.Heading, count int) core.Point {
	return core.Point{Row: p.Row + count*moves[h].Row, Col: p.Col + count*moves[h].Col}
}

// Turned returns the heading after a turn.
func Turned(h core.Heading, side core.Side) core.Heading {
	if side == core.Left {
		return (h + 3) % 4
	}
	return (h + 1) % 4
}

// Opposite returns the other side.
func Opposite(side core.Side) core.Side { return core.Left + core.Right - side }

// Room returns how many moves lie between p and the wall of an n x n board.
func Room(n int, p core.Point, h core.Heading) int {
	return [...]int{core.East: n - p.Col, core.South: n - p.Row, core.West: p.Col - 1, core.North: p.Row - 1}[h]
}

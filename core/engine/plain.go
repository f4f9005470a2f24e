package engine

import (
	"iter"
	"math"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/internal/text"
)

const (
	// anyBoard is the largest board of an engine whose memory does not follow
	// the area. The others stop where their board would pass 100 MB.
	anyBoard = math.MaxInt

	// maxSeconds is where the plain engines give up. The slowest of them spends
	// some 50 ns on a second, so nobody waits a whole second to be refused.
	maxSeconds = 10_000_000
)

var errTooLong = text.Errorf("the game lasts more than %d seconds", maxSeconds)

// A game is a valid scenario, unpacked. Engines only read it.
type game struct {
	n      int
	apples []core.Point
	turns  []core.Turn
}

// legs yields each straight leg: its heading, and the second of its last move.
// It stops at maxSeconds, so a snake that outlives its legs means errTooLong.
func (g *game) legs() iter.Seq2[core.Heading, int] {
	return func(yield func(core.Heading, int) bool) {
		heading := core.East
		for i := 0; ; i++ {
			last := maxSeconds
			if i < len(g.turns) {
				last = min(last, g.turns[i].Second)
			}
			if !yield(heading, last) || last == maxSeconds {
				return
			}
			heading = route.Turned(heading, g.turns[i].Side)
		}
	}
}

var (
	start = core.Board(1).Start()
	moves = [...]core.Point{core.East: {Col: 1}, core.South: {Row: 1}, core.West: {Col: -1}, core.North: {Row: -1}}
)

// cell numbers the board and the wall around it, row by row. It is linear, so
// the number of a move is what that move adds to the number of a cell.
func (g *game) cell(p core.Point) int { return p.Row*(g.n+2) + p.Col }

// point is the inverse of cell.
func (g *game) point(cell int) core.Point {
	return core.Point{Row: cell / (g.n + 2), Col: cell % (g.n + 2)}
}

// area is the number of cells, wall included.
func (g *game) area() int { return (g.n + 2) * (g.n + 2) }

// room is how many moves a head on cell can make before the one that hits the wall.
func (g *game) room(cell int, heading core.Heading) int {
	return route.Room(g.n, g.point(cell), heading)
}

// ending is the outcome of a head that could not enter cell.
func (g *game) ending(second, cell, length int) core.Outcome {
	p, cause := g.point(cell), core.Body
	switch {
	case p.Row < 1:
		cause = core.TopWall
	case p.Row > g.n:
		cause = core.BottomWall
	case p.Col < 1:
		cause = core.LeftWall
	case p.Col > g.n:
		cause = core.RightWall
	}
	return core.Outcome{Seconds: second, Cause: cause, Cell: p, Length: length}
}

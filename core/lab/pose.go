package lab

import (
	"snakelab/core"
	"snakelab/core/internal/route"
)

// A pose is the head on its way, with no notice taken of the body. Unless it wraps,
// the wall alone thus bounds a snake's life, at a cost of one step for each leg.
type pose struct {
	second  int
	at      core.Point
	heading core.Heading
}

// wall returns the second in which the head hits the wall of an n x n board, if it goes straight on.
func (p pose) wall(n int) int { return p.second + route.Room(n, p.at, p.heading) + 1 }

// after returns the pose after the turns, as far as the wall lets the head come.
func (p pose) after(n int, turns ...core.Turn) pose {
	for _, t := range turns {
		if t.Second >= p.wall(n) {
			break
		}
		p = pose{t.Second, route.Ahead(p.at, p.heading, t.Second-p.second), route.Turned(p.heading, t.Side)}
	}
	return p
}

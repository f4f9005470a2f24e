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

// room returns how many moves are left before the wall of an n x n board.
func (p pose) room(n int) int { return route.Room(n, p.at, p.heading) }

// after returns the pose after a turn, or p and false if the wall comes first.
func (p pose) after(n int, t core.Turn) (pose, bool) {
	if t.Second-p.second > p.room(n) {
		return p, false
	}
	return pose{t.Second, route.Ahead(p.at, p.heading, t.Second-p.second), route.Turned(p.heading, t.Side)}, true
}

// wall returns the second in which the head hits the wall, if it takes a first turn and then the rest.
func (p pose) wall(n int, first core.Turn, rest []core.Turn) int {
	p, alive := p.after(n, first)
	for i := 0; alive && i < len(rest); i++ {
		p, alive = p.after(n, rest[i])
	}
	return p.second + p.room(n) + 1
}

// legs returns the pose in which each leg begins, as far as the wall lets the head come.
func legs(n int, first pose, turns []core.Turn) []pose {
	poses := []pose{first}
	for _, t := range turns {
		next, alive := poses[len(poses)-1].after(n, t)
		if !alive {
			break
		}
		poses = append(poses, next)
	}
	return poses
}

package draw

import (
	"slices"

	"snakelab/core"
)

// A pose is where the snake is at one instant. Between two poses it glides evenly.
type pose struct {
	second     float64
	x, y       float64 // of the head
	tail, head float64 // how far along the line of the route
}

// slowGame is the most seconds of a game whose every move is a step of its own.
const slowGame = 80

// poses returns those that a game needs. along is how far along the route's line each second lies.
func (g *recording) poses(along []int) []pose {
	at := func(second int, when float64) pose {
		x, y := g.view.at(g.route.cells[second])
		return pose{when, x, y, float64(along[g.tailAt(second)]), float64(along[second])}
	}
	begins, ends := -1.0, 0.0
	if g.last() <= slowGame {
		begins, ends = moveFrom, moveUntil
	}
	poses := []pose{at(0, 0)}
	for _, second := range g.unevenMoves() {
		from, to := at(second-1, float64(second)+begins), at(second, float64(second)+ends)
		poses = append(poses, from)
		if to.head-from.head > 1 || to.tail-from.tail > 1 {
			// Halfway through a wall, the snake skips the detour in no time.
			half, heading := (from.second+to.second)/2, g.route.moves[second-1]
			x, y := offset(heading, 0.5)
			tail := min(to.tail-from.tail, 0.5)
			poses = append(poses,
				pose{half, from.x + x, from.y + y, from.tail + tail, from.head + 0.5},
				pose{half, to.x - x, to.y - y, to.tail - tail, to.head - 0.5})
		}
		poses = append(poses, to)
	}
	return slices.Compact(poses)
}

// tailAt returns the second at which the head was where the tail now is.
func (g *recording) tailAt(second int) int { return second - (g.steps[second].Length - 1) }

// unevenMoves returns the seconds whose moves differ from their neighbours': in a
// long game, the last, those with an event, and those that take an end through a wall.
func (g *recording) unevenMoves() (seconds []int) {
	for second := 1; second < g.last(); second++ {
		now, tail := g.steps[second], g.tailAt(second)
		if g.last() <= slowGame || second == g.last()-1 || now.Ate || now.Turn != 0 ||
			g.route.crosses(second-1) || tail > 0 && g.route.crosses(tail-1) {
			seconds = append(seconds, second)
		}
	}
	return seconds
}

// walkOf returns the way of the head through the steps.
func walkOf(steps []core.Step, rules core.Rules) walk {
	k := walk{make([]core.Point, len(steps)), make([]core.Heading, len(steps)-1)}
	k.cells[0] = steps[0].Head
	for i, step := range steps[1:] {
		heading := steps[i].Heading
		if rules&core.TurnEarly != 0 {
			heading = step.Heading
		}
		k.cells[i+1], k.moves[i] = step.Head, heading
	}
	return k
}

package draw

import (
	"fmt"
	"slices"
	"strings"

	"snakelab/core"
)

// Nothing here is drawn once for each second. The body is one dash in the line of
// the whole route, which slides along it and grows at each apple:
//
//	route  ·······━━━━━━━━·········
//	       |-tail-|-dash-|
//
// So the size of an animation follows the events, not the seconds.

// The parts of a second, counted back from its end. They keep the order of the
// rule in sight: first the move, then the apple, then the turn.
const (
	earlyTurnAt = -0.97 // for a misreading that turns before the move
	moveFrom    = -0.78
	moveUntil   = -0.32
	appleAt     = -0.4
	turnAt      = -0.26
	turnFor     = 0.18
)

func (c *canvas) movingPieces(g *recording, k clock) {
	v := g.view
	c.apples(v, g.end.Apples)
	cells, seconds := g.eaten()
	for i, second := range seconds {
		c.until(k, float64(second)+appleAt, func() { c.apples(v, cells[i:i+1]) })
	}
	c.rocks(v, g.end.Rocks)
	route, along := v.line(g.route)
	poses := g.poses(along)
	c.movingBody(v, k, route, float64(along[len(along)-1]), poses)
	c.movingSign(g, k)
	c.movingHead(g, k, poses)
}

// follow makes a track of the numbers that an attribute takes from each pose.
func (k clock) follow(poses []pose, value func(pose) []float64) *track {
	text := func(p pose) string {
		var numbers []string
		for _, x := range value(p) {
			numbers = append(numbers, decimal(x, 2))
		}
		return strings.Join(numbers, " ")
	}
	t := k.track(text(poses[0]))
	for _, p := range poses {
		t.key(p.second, text(p))
	}
	return t
}

func (c *canvas) movingBody(v view, k clock, route *canvas, length float64, poses []pose) {
	period := length + 2 // longer than the route, so that only one dash lies on it
	c.add(`<path class="body" stroke-width="%v" d="%s">`, v.girth(), route.String())
	c.glide("stroke-dasharray", k.follow(poses, func(p pose) []float64 { return []float64{p.head - p.tail, period - (p.head - p.tail)} }))
	c.glide("stroke-dashoffset", k.follow(poses, func(p pose) []float64 { return []float64{period - p.tail} }))
	c.add("</path>")
}

func (c *canvas) movingHead(g *recording, k clock, poses []pose) {
	angle := 90 * int(g.start.Heading)
	angles := k.track(fmt.Sprint(angle))
	for _, e := range g.turns() {
		angles.key(g.turnTime(e), fmt.Sprint(angle))
		if e.Side == core.Left {
			angle -= 90
		} else {
			angle += 90
		}
		angles.key(g.turnTime(e)+turnFor, fmt.Sprint(angle))
	}
	c.add("<g>")
	c.glide("translate", k.follow(poses, func(p pose) []float64 { return []float64{p.x, p.y} }))
	c.add("<g>")
	c.glide("rotate", angles)
	c.head(g.view)
	c.add("</g></g>")
}

// movingSign moves one sign on to the next turn as each is made.
func (c *canvas) movingSign(g *recording, k clock) {
	turns := g.turns()
	if len(turns) == 0 {
		return
	}
	cells, angles, scales := k.track("0 0"), k.track("0"), k.track("1 1")
	from, heading := -startFor/k.pace, g.start.Heading
	for _, e := range turns {
		cells.key(from, fmt.Sprint(g.view.at(e.Cell)))
		angles.key(from, fmt.Sprint(90*int(heading)))
		scales.key(from, g.view.signScale(e.Side))
		from, heading = g.turnTime(e)+turnFor, e.Heading
	}
	c.until(k, from, func() {
		c.jump("translate", cells)
		c.add("<g>")
		c.jump("rotate", angles)
		c.add(`<path class="turn" stroke-width=".07" d="%s">`, rightTurn)
		c.jump("scale", scales)
		c.add("</path></g>")
	})
}

func (g *recording) turns() core.Trace {
	return slices.DeleteFunc(slices.Clone(g.trace), func(e core.Event) bool { return e.Kind != core.Turned })
}

func (g *recording) turnTime(e core.Event) float64 {
	if beforeMove := e.Cell != g.steps[e.Second].Head; beforeMove {
		return float64(e.Second) + earlyTurnAt
	}
	return float64(e.Second) + turnAt
}

func (c *canvas) playhead(s scale, k clock) {
	t := k.track("0")
	t.key(0, "0")
	t.keyAt(k.loop(), decimal(s.at(k.last)-s.from-(s.at(1)-s.from)*cutShort, 2))
	c.add(`<path class="turn" stroke-width="2" d="M%v 0V%d">`, s.from, lanesHeight)
	c.animate("translate", "linear", t)
	c.add("</path>")
}

// captions names the second that is being played. They stand in a column that
// jumps past a slit one line high. A long game names spans of seconds.
func (c *canvas) captions(g *recording, k clock) {
	step, said := 1, g.actions(g.trace)
	if g.last() > slowGame {
		step, said = roundStep(float64(g.last())/100), nil
	}
	var column canvas
	t := k.track("0 0")
	for second := 0; second < g.last(); second += step {
		y := second / step * 2 * lineHeight
		caption := g.say("Second %v", second)
		if step > 1 {
			caption = g.say("Seconds %v to %v", second, min(second+step, g.last())-1)
		} else if said[second] != "" {
			caption += ": " + said[second]
		}
		column.text(0, float64(y+13), "title", caption)
		t.key(float64(second)+earlyTurnAt, fmt.Sprint("0 ", -y))
	}
	c.clipped(g.width(), lineHeight, func() {
		c.add("<g>")
		c.jump("translate", t)
		c.add("%s</g>", column.String())
	})
}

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

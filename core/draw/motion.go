package draw

import "slices"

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

// slowGame is the most seconds of a game whose every move is a step of its own.
const slowGame = 80

// movingPieces covers a board with one on which the snake follows the line of its route.
func (a animation) movingPieces(b board, line string, along []float64) {
	b.ground()
	b.things(a.end)
	for _, e := range a.meals {
		a.animated(func() { b.apples(e.Cell) }, a.until(float64(e.Second)+appleAt))
	}
	var dashes, offsets, heads track
	period := along[len(along)-1] + 2 // longer than the route, so that only one dash lies on it
	for _, p := range a.poses(along) {
		dashes = append(dashes, key{p.second, svg("%v %v", p.head-p.tail, period-(p.head-p.tail))})
		offsets = append(offsets, key{p.second, svg("%v", period-p.tail)})
		heads = append(heads, key{p.second, svg("%v %v", p.x, p.y)})
	}
	a.animated(func() { b.stroke("body", b.girth(), line) }, a.change("stroke-dasharray", glide, dashes), a.change("stroke-dashoffset", glide, offsets))

	// One sign moves on to the next turn as each is made.
	var signCells, signAngles, signSides track
	angle, turned := 90*int(a.start.Heading), 0.0
	angles := track{{0, svg("%d", angle)}}
	for _, e := range a.turns {
		x, y := b.at(e.Cell)
		signCells = append(signCells, key{turned, svg("%v %v", x, y)})
		signAngles = append(signAngles, key{turned, svg("%d", angle)})
		signSides = append(signSides, key{turned, svg("1 %d", sense(e.Side))})
		begins := float64(e.Second) + turnAt
		if beforeMove := e.Cell != a.steps[e.Second].Head; beforeMove {
			begins = float64(e.Second) + earlyTurnAt
		}
		angles = append(angles, key{begins, svg("%d", angle)})
		angle, turned = angle+90*sense(e.Side), begins+turnFor
		angles = append(angles, key{turned, svg("%d", angle)})
	}
	if len(a.turns) > 0 {
		a.animated(b.turnSign, a.until(turned),
			a.transform("translate", jump, signCells), a.transform("rotate", jump, signAngles), a.transform("scale", jump, signSides))
	}
	a.animated(b.head, a.transform("translate", glide, heads), a.transform("rotate", glide, angles))
}

// A pose is where the snake is at one instant. Between two poses it glides evenly.
type pose struct {
	second     float64
	x, y       float64 // of the head
	tail, head float64 // how far along the line of the route
}

// poses returns those around each move of a slow game. A long game needs them only around
// its last move, those with an event, and those that take an end of the snake through a wall.
func (g *recording) poses(along []float64) []pose {
	tailAt := func(second int) float64 { return along[second-(g.steps[second].Length-1)] }
	at := func(second int, when float64) pose {
		x, y := g.view.at(g.route.cells[second])
		return pose{when, x, y, tailAt(second), along[second]}
	}
	begins, ends := -1.0, 0.0
	if g.last <= slowGame {
		begins, ends = moveFrom, moveUntil
	}
	poses := []pose{at(0, 0)}
	for second := 1; second < g.last; second++ {
		throughWall := along[second]-along[second-1] > 1 || tailAt(second)-tailAt(second-1) > 1
		if step := &g.steps[second]; g.last > slowGame && second < g.last-1 && !step.Ate && step.Turn == 0 && !throughWall {
			continue
		}
		from, to := at(second-1, float64(second)+begins), at(second, float64(second)+ends)
		poses = append(poses, from)
		if throughWall { // halfway, the snake skips the detour in no time
			half, tail := (from.second+to.second)/2, min(to.tail-from.tail, 0.5)
			x, y := offset(g.route.moves[second-1], 0.5)
			poses = append(poses,
				pose{half, from.x + x, from.y + y, from.tail + tail, from.head + 0.5},
				pose{half, to.x - x, to.y - y, to.tail - tail, to.head - 0.5})
		}
		poses = append(poses, to)
	}
	return slices.Compact(poses)
}

// captions names the second that is being played. They stand in a column that
// jumps past a slit one line high. A long game names spans of seconds.
func (a animation) captions() {
	step, said := 1, a.actions(a.trace)
	if a.last > slowGame {
		step, said = roundStep(float64(a.last)/100), nil
	}
	column, places := a.Language.canvas(a.width), track{}
	for second := 0; second < a.last; second += step {
		caption := a.say("Second %v", second)
		if step > 1 {
			caption = a.say("Seconds %v to %v", second, min(second+step, a.last)-1)
		} else if said[second] != "" {
			caption += ": " + said[second]
		}
		y := float64(len(places) * 2 * lineHeight)
		column.text(0, y+13, titleFont, caption)
		places = append(places, key{float64(second) + earlyTurnAt, svg("0 %v", -y)})
	}
	a.clipped(a.width, lineHeight, func() {
		a.animated(func() { a.WriteString(column.String()) }, a.transform("translate", jump, places))
	})
}

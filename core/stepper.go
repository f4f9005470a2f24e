package core

import "snakelab/internal/text"

// stepper is the specification: it plays one second at a time, as plainly as it
// can. It alone knows the misreadings and the variations, and it shares no code
// with the engines, so that it can judge them.
type stepper struct {
	n        int
	rules    Rules
	wraps    bool
	ground   ground
	turns    []Turn // those still to come, each with the second in which it is taken
	nextTurn int    // the first of those seconds, or 0
	stopAt   int    // the second at which StopAtLastTurn gives up, or 0

	now       Step
	trail     trail // the body is the last now.Length places of it
	lastEvent int   // the second of the latest turn or apple
	outcome   Outcome
}

// play plays each second up to the last, unless the game ends first.
func (g *stepper) play(last int) {
	head, move := g.now.Head, moves[g.now.Heading]
	for second := g.now.Second + 1; second <= last; second++ {
		if calm := min(last, g.nextTurn) - second; calm > 4 {
			passed := g.coast(second, calm, head, move)
			second, head = second+passed, Point{head.Row + passed*move.Row, head.Col + passed*move.Col}
			g.now.Head = head
		}
		g.now.Second, g.now.Ate, g.now.Turn = second, false, 0
		tailPlace := *g.trail.at(second - g.now.Length)
		if g.rules.has(TurnEarly) && second == g.nextTurn {
			move = g.turn()
		}

		// 1. The head moves one cell. Wall, rock or snake there ends the game.
		head = Point{head.Row + move.Row, head.Col + move.Col}
		if g.isWall(head) {
			if !g.wraps {
				g.end(RightWall+Cause(g.now.Heading), head)
				return
			}
			head = Point{(head.Row+g.n-1)%g.n + 1, (head.Col+g.n-1)%g.n + 1}
		}
		place := g.ground.place(head)
		cell, tail := &g.ground.cells[place], &g.ground.cells[tailPlace]
		switch {
		case cell.holds == rock:
			g.end(HitRock, head)
			return
		case cell.snake > 0 && !g.overlooks(cell, tail):
			g.end(Body, head)
			return
		case second == g.stopAt:
			g.end(OutOfTurns, g.now.Head)
			return
		}
		g.now.Head, *g.trail.at(second) = head, place
		cell.snake++

		// 2. On an apple the tail stays. Otherwise it leaves its cell.
		if cell.holds == apple {
			g.eat(cell)
		} else {
			tail.snake--
		}

		// 3. The snake turns now, after the move.
		if second == g.nextTurn {
			move = g.turn()
		}
	}
}

// coast is a short cut through the seconds in which no rule has a say: the head enters an empty cell,
// and the tail leaves its own. From the first second it plays up to the most, and returns how many.
func (g *stepper) coast(first, most int, head, move Point) int {
	room, stride := g.ground.straight(head, move, g.n)
	cells, trail, length, place := g.ground.cells, g.trail, g.now.Length, *g.trail.at(first - 1)
	second, end := first, first+min(most, room)
	for place += stride; second < end && cells[place] == (cell{}); second, place = second+1, place+stride {
		cells[place].snake++
		cells[*trail.at(second - length)].snake--
		*trail.at(second) = place
	}
	return second - first
}

var moves = [...]Point{East: {0, 1}, South: {1, 0}, West: {0, -1}, North: {-1, 0}}

func (g *stepper) isWall(p Point) bool { return p.Row < 1 || p.Col < 1 || p.Row > g.n || p.Col > g.n }

// overlooks reports whether a misreading takes a cell for free, although the tail lies on it.
func (g *stepper) overlooks(c, tail *cell) bool {
	tailNeverMoved := g.now.Length == g.now.Second
	return c == tail && c.snake == 1 && (g.rules.has(TailIsFree) || g.rules.has(StartUnmarked) && tailNeverMoved)
}

func (g *stepper) eat(c *cell) {
	g.now.Ate, g.lastEvent = true, g.now.Second
	g.now.Length++
	g.trail.keep(g.now.Length)
	if !g.rules.has(ApplesStay) {
		c.holds = nothing
	}
}

// turn takes the next turn, and returns the move that the head makes from now on.
func (g *stepper) turn() Point {
	g.now.Turn, g.lastEvent = g.turns[0].Side, g.now.Second
	g.now.Heading = (g.now.Heading + quarters[g.now.Turn]) % 4
	g.await(g.turns[1:])
	return moves[g.now.Heading]
}

func (g *stepper) await(turns []Turn) {
	g.turns, g.nextTurn = turns, 0
	if len(turns) > 0 {
		g.nextTurn = turns[0].Second
	}
}

// quarters holds each turn as so many quarter turns clockwise.
var quarters = [...]Heading{Left: 3, Right: 1}

func (g *stepper) end(cause Cause, cell Point) {
	g.now.Head = cell
	g.outcome = Outcome{Seconds: g.now.Second, Cause: cause, Cell: cell, Length: g.now.Length}
	if g.rules.has(OneShort) {
		g.outcome.Seconds--
	}
}

// circles reports whether the snake has gone right round the board, with nothing
// to eat and no turn to come. Each later lap is then the same as that one.
func (g *stepper) circles() bool {
	return g.wraps && len(g.turns) == 0 && g.now.Second-g.lastEvent > g.n
}

// newStepper sets up a valid scenario at second 0, with its input read as its rules read it.
func newStepper(s *Scenario) *stepper {
	v := s.setting()
	g := &stepper{
		n: s.Size(), rules: s.rules, wraps: v.Wrap, ground: newGround(s.Size()), turns: s.Turns(),
		now: Step{Head: v.Start, Heading: v.Heading, Length: 1}, trail: newTrail(),
	}
	*g.trail.at(0) = g.ground.place(v.Start)
	g.ground.at(v.Start).snake++
	for _, c := range s.game.Apples {
		if p := g.lands(unpackCell(c)); !g.isWall(p) {
			g.ground.at(p).holds = apple
		}
	}
	for _, p := range v.Rocks { // a rock buries an apple that a misreading puts there
		g.ground.at(p).holds = rock
	}
	listed := 0
	for i, t := range g.turns {
		if g.rules.has(TurnGaps) {
			t.Second += listed
		}
		listed = t.Second
		if g.rules.has(TurnLate) {
			t.Second++
		}
		if g.rules.has(SwapLeftRight) {
			t.Side = Left + Right - t.Side
		}
		if g.rules.has(StopAtLastTurn) {
			g.stopAt = listed + 1
		}
		g.turns[i] = t
	}
	g.await(g.turns)
	return g
}

// lands returns the cell on which the rules put a listed apple. It may be in the wall.
func (g *stepper) lands(p Point) Point {
	if g.rules.has(SwapRowCol) {
		p = Point{p.Col, p.Row}
	}
	if g.rules.has(ZeroBased) {
		p = Point{p.Row + 1, p.Col + 1}
	}
	return p
}

var errTooLong = text.Errorf("the game lasts more than %d seconds, the most that are stepped through "+
	"for a misreading, a variation, a frame, a trace or a picture; the official answer has no such limit", MaxSteps)

// stepTo plays s until the given second, or until its outcome is known.
// It shows each second, from 0, to visit, unless that is nil.
func (s *Scenario) stepTo(second int, visit func(Step)) (*stepper, error) {
	if err := s.Err(); err != nil {
		return nil, err
	}
	g := newStepper(s)
	for {
		if visit != nil {
			visit(g.now)
		}
		switch {
		case g.outcome.Cause != 0:
			return g, nil
		case g.circles():
			g.outcome = Outcome{Seconds: -1, Cause: Endless, Length: g.now.Length}
			return g, nil
		case g.now.Second == second:
			return g, nil
		case g.now.Second == MaxSteps:
			return nil, errTooLong
		}
		// Play on to the next second that has to be looked at: with Wrap, the first in which it may circle.
		switch next := g.now.Second + 1; {
		case visit != nil:
			g.play(next)
		case g.wraps:
			g.play(min(second, MaxSteps, max(next, g.nextTurn, g.lastEvent+g.n+1)))
		default:
			g.play(min(second, MaxSteps))
		}
	}
}

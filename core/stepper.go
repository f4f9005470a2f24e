package core

import "fmt"

// stepper is the specification: it plays one second at a time, as plainly as it
// can. It alone knows the misreadings, and it shares no code with the engines,
// so that it can judge them.
type stepper struct {
	n      int
	rules  Rules
	apples map[Point]bool
	turns  []Turn // those still to come
	stopAt int    // the second at which StopAtLastTurn gives up, or 0

	now     Step
	body    []Point       // from tail to head
	covered map[Point]int // a count, because misreadings let the snake overlap itself
	outcome Outcome
}

// step plays the next second.
func (g *stepper) step() {
	g.now = Step{Second: g.now.Second + 1, Head: g.now.Head, Heading: g.now.Heading, Length: g.now.Length}
	if g.rules.has(TurnEarly) {
		g.turnIfListed(g.now.Second)
	}

	// 1. The head moves one cell. Wall or snake there ends the game.
	cell := ahead(g.now.Head, g.now.Heading)
	if cause := g.obstacle(cell); cause != 0 {
		g.end(cause, cell)
		return
	}
	if g.now.Second == g.stopAt {
		g.end(OutOfTurns, g.now.Head)
		return
	}
	g.now.Head = cell
	g.body = append(g.body, cell)
	g.covered[cell]++

	// 2. On an apple the tail stays. Otherwise it leaves its cell.
	if g.apples[cell] {
		g.now.Ate = true
		g.now.Length++
		g.apples[cell] = g.rules.has(ApplesStay)
	} else {
		g.moveTail()
	}

	// 3. The snake turns now, after the move.
	if g.rules.has(TurnLate) {
		g.turnIfListed(g.now.Second - 1)
	} else {
		g.turnIfListed(g.now.Second)
	}
}

func ahead(p Point, h Heading) Point {
	move := [...]Point{East: {0, 1}, South: {1, 0}, West: {0, -1}, North: {-1, 0}}[h]
	return Point{p.Row + move.Row, p.Col + move.Col}
}

// obstacle returns what the head would hit in the cell, or 0.
func (g *stepper) obstacle(cell Point) Cause {
	switch {
	case cell.Col > g.n:
		return RightWall
	case cell.Row > g.n:
		return BottomWall
	case cell.Col < 1:
		return LeftWall
	case cell.Row < 1:
		return TopWall
	}
	parts := g.covered[cell]
	tailNeverMoved := len(g.body) == g.now.Second
	if cell == g.body[0] && (g.rules.has(TailIsFree) || g.rules.has(StartUnmarked) && tailNeverMoved) {
		parts--
	}
	if parts > 0 {
		return Body
	}
	return 0
}

func (g *stepper) moveTail() {
	tail := g.body[0]
	g.body = g.body[1:]
	if g.covered[tail]--; g.covered[tail] == 0 {
		delete(g.covered, tail)
	}
}

func (g *stepper) turnIfListed(second int) {
	if len(g.turns) == 0 || g.turns[0].Second != second {
		return
	}
	g.now.Turn = g.turns[0].Side
	g.turns = g.turns[1:]
	if g.now.Turn == Right {
		g.now.Heading = (g.now.Heading + 1) % 4
	} else {
		g.now.Heading = (g.now.Heading + 3) % 4
	}
}

func (g *stepper) end(cause Cause, cell Point) {
	g.now.Head = cell
	g.outcome = Outcome{Seconds: g.now.Second, Cause: cause, Cell: cell, Length: g.now.Length}
	if g.rules.has(OneShort) {
		g.outcome.Seconds--
	}
}

func (g *stepper) over() bool { return g.outcome.Cause != 0 }

// newStepper sets up a valid scenario at second 0, with its input read as its rules read it.
func newStepper(s Scenario) *stepper {
	g := &stepper{
		n: s.Size(), rules: s.rules, apples: map[Point]bool{}, turns: s.Turns(),
		now: Step{Head: start, Heading: East, Length: 1}, body: []Point{start}, covered: map[Point]int{start: 1},
	}
	for _, p := range s.Apples() {
		if g.rules.has(SwapRowCol) {
			p = Point{p.Col, p.Row}
		}
		if g.rules.has(ZeroBased) {
			p = Point{p.Row + 1, p.Col + 1}
		}
		g.apples[p] = p.Row <= g.n && p.Col <= g.n
	}
	for i := range g.turns {
		if g.rules.has(TurnGaps) && i > 0 {
			g.turns[i].Second += g.turns[i-1].Second
		}
		if g.rules.has(SwapLeftRight) {
			g.turns[i].Side = Left + Right - g.turns[i].Side
		}
		if g.rules.has(StopAtLastTurn) {
			g.stopAt = g.turns[i].Second + 1
		}
	}
	return g
}

var errTooLong = fmt.Errorf("the game lasts more than %d seconds, the most that are stepped through "+
	"for a misreading, a frame, a trace or a picture; the official answer has no such limit", MaxSteps)

// stepTo plays s until the given second or its end, and shows each second, from 0, to visit.
func (s Scenario) stepTo(second int, visit func(Step)) (*stepper, error) {
	if err := s.Err(); err != nil {
		return nil, err
	}
	g := newStepper(s)
	visit(g.now)
	for !g.over() && g.now.Second < second {
		if g.now.Second == MaxSteps {
			return nil, errTooLong
		}
		g.step()
		visit(g.now)
	}
	return g, nil
}

package trait

import (
	"slices"

	"snakelab/core"
)

// A play is a game with all that happens in it, for the table to look at.
type play struct {
	n      int
	apples []core.Point // as listed
	turns  []core.Turn  // as listed
	alive  []core.Step  // from second 0, without the fatal one
	end    core.Outcome
	last   int // the fatal second

	made  []turn       // the turns that the snake lives to make
	meals []core.Point // in the order eaten
}

// A turn is one that the snake makes.
type turn struct {
	second int
	from   core.Heading
	letter core.Side // as listed, which a misreading may not follow
}

func newPlay(s core.Scenario, apples []core.Point) *play {
	steps, _ := s.Steps() // a game within the problem's limits is never too long
	last := len(steps) - 1
	p := &play{n: s.Size(), apples: apples, turns: s.Turns(), alive: steps[:last], end: s.Run(), last: last}
	for i, step := range p.alive {
		if step.Turn != 0 {
			p.made = append(p.made, turn{i, steps[i-1].Heading, p.turns[len(p.made)].Side})
		}
		if step.Ate {
			p.meals = append(p.meals, step.Head)
		}
	}
	return p
}

// ever reports whether something is true of a second that the snake survives, given the one before it.
func (p *play) ever(is func(before, now core.Step) bool) bool {
	for i := 1; i < len(p.alive); i++ {
		if is(p.alive[i-1], p.alive[i]) {
			return true
		}
	}
	return false
}

func (p *play) makes(is func(turn) bool) bool { return slices.ContainsFunc(p.made, is) }

func (p *play) endsOn(causes ...core.Cause) bool { return slices.Contains(causes, p.end.Cause) }

// lastTurn is the second of the last turn that is made, or 0.
func (p *play) lastTurn() int {
	if len(p.made) == 0 {
		return 0
	}
	return p.made[len(p.made)-1].second
}

func (p *play) lastListed() int { return p.turns[len(p.turns)-1].Second }

// bitten is the step in which the head last entered the fatal cell, if the snake hits its body.
func (p *play) bitten() (core.Step, bool) {
	for _, step := range slices.Backward(p.alive) {
		if step.Head == p.end.Cell {
			return step, p.end.Cause == core.Body
		}
	}
	return core.Step{}, false
}

// returnsTo reports whether the head enters a cell again, after a step of which is was true.
func (p *play) returnsTo(is func(core.Step) bool) bool {
	marked := make([]bool, (p.n+1)*(p.n+1))
	for _, step := range p.alive {
		cell := step.Head.Row*(p.n+1) + step.Head.Col
		if marked[cell] {
			return true
		}
		marked[cell] = is(step)
	}
	return false
}

func (p *play) crosses() bool { return p.returnsTo(func(core.Step) bool { return true }) }

func (p *play) revisits() bool { return p.endsOn(core.Body) || p.crosses() }

// Revisits reports whether the head ever comes to a cell where it has been before.
func Revisits(s core.Scenario) bool { return newPlay(s, nil).revisits() }

// lead is the most by which the turns to one side ever outnumber those to the other.
func (p *play) lead(side core.Side) (most int) {
	lead := 0
	for _, t := range p.made {
		lead += sign(t.letter == side)
		most = max(most, lead)
	}
	return most
}

func sign(positive bool) int {
	if positive {
		return 1
	}
	return -1
}

func (p *play) onFarEdge(cell core.Point) bool { return max(cell.Row, cell.Col) == p.n }

// reach is the highest row and the highest column that the head enters.
func (p *play) reach() (far core.Point) {
	for _, step := range p.alive {
		far = core.Point{Row: max(far.Row, step.Head.Row), Col: max(far.Col, step.Head.Col)}
	}
	return far
}

// farthest is the highest row and the highest column of some cells, or zeros.
func farthest(cells []core.Point) (far core.Point) {
	for _, cell := range cells {
		far = core.Point{Row: max(far.Row, cell.Row), Col: max(far.Col, cell.Col)}
	}
	return far
}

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
	steps  []core.Step  // from second 0 to the fatal one
	end    core.Outcome
	last   int // the fatal second

	made     []turn       // the turns that the snake lives to make
	lastTurn int          // the second of the last of those, or 0
	meals    []core.Point // in the order eaten
	returns  []*core.Step // the steps to whose cells the head later comes back alive
	bitten   *core.Step   // the step that entered the fatal cell, if the snake hits its body
	reach    core.Point   // the highest row and the highest column that the head enters
}

// A turn is one that the snake makes.
type turn struct {
	second int
	from   core.Heading
	letter core.Side // as listed, which a misreading may not follow
}

func newPlay(s core.Scenario, apples []core.Point) *play {
	steps, _ := s.Steps() // a game within the problem's limits is never too long
	p := &play{n: s.Size(), apples: apples, turns: s.Turns(), steps: steps, end: s.Run(), last: len(steps) - 1}
	visits := make([]*core.Step, (p.n+1)*(p.n+1)) // the latest to each cell
	index := func(cell core.Point) int { return cell.Row*(p.n+1) + cell.Col }
	for i, step := range steps[:p.last] {
		if step.Turn != 0 {
			p.made, p.lastTurn = append(p.made, turn{i, steps[i-1].Heading, p.turns[len(p.made)].Side}), i
		}
		if step.Ate {
			p.meals = append(p.meals, step.Head)
		}
		if earlier := visits[index(step.Head)]; earlier != nil {
			p.returns = append(p.returns, earlier)
		}
		visits[index(step.Head)], p.reach = &steps[i], farthest(p.reach, step.Head)
	}
	if p.end.Cause == core.Body {
		p.bitten = visits[index(p.end.Cell)]
	}
	return p
}

// ever reports whether something is true of a second that the snake survives, given the one before it.
func (p *play) ever(is func(before, now core.Step) bool) bool {
	for i := 1; i < p.last; i++ {
		if is(p.steps[i-1], p.steps[i]) {
			return true
		}
	}
	return false
}

// firstTurn returns the step in which the snake first turns to a side from a heading, or nil.
func (p *play) firstTurn(from core.Heading, side core.Side) *core.Step {
	if i := slices.IndexFunc(p.made, func(t turn) bool { return t.from == from && t.letter == side }); i >= 0 {
		return &p.steps[p.made[i].second]
	}
	return nil
}

func (p *play) lastListed() int { return p.turns[len(p.turns)-1].Second }

func (p *play) revisits() bool { return p.end.Cause == core.Body || len(p.returns) > 0 }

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

// farthest is the highest row and the highest column of some cells, or zeros.
func farthest(cells ...core.Point) (far core.Point) {
	for _, cell := range cells {
		far = core.Point{Row: max(far.Row, cell.Row), Col: max(far.Col, cell.Col)}
	}
	return far
}

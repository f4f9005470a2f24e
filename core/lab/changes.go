package lab

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/internal/progress"
	"snakelab/internal/text"
)

const (
	// searchBudget bounds the work of Changes: the games to try, times the apples and turns of each.
	// The problem's largest game has 102 turns to place in 10,200 seconds each, and counts as 610.
	searchBudget = 650_000_000
	// secondsPerTurn is how many stepped seconds count as one turn against the budget.
	secondsPerTurn = 25
)

// Changes answers "which single change lets the snake live longest?". Its rows, longest
// life first, are s without each apple and without each turn, with each turn flipped,
// with each turn at its best other second, and with the best added turn to each side.
// An added apple never helps, so none is tried.
// Each label is the call that makes the change. An endless life is the longest.
//
// It takes any game within the problem's limits, and it panics at once on a game that
// would take much longer.
func Changes(s core.Scenario) Table {
	whole, without := placers(s)
	task := progress.Start("Changes", 0)
	defer task.End()
	var rows []Row
	add := func(changed core.Scenario, label string, args ...any) {
		task.Step()
		rows = append(rows, newRow(0, fmt.Sprintf(label, args...), changed))
	}
	addTurn := func(second int, side core.Side) {
		add(s.Turn(second, side), "Turn(%d, %s)", second, [...]string{core.Left: "Left", core.Right: "Right"}[side])
	}
	for _, p := range s.Apples() {
		add(s.WithoutApple(p.Row, p.Col), "WithoutApple(%d, %d)", p.Row, p.Col)
	}
	for i, t := range whole.turns {
		add(without[i].game, "WithoutTurn(%d)", t.Second)
		addTurn(t.Second, route.Opposite(t.Side))
	}
	for _, side := range sides {
		if second := whole.best(side, whole.turns, task); second > 0 {
			addTurn(second, side)
		}
	}
	for i, t := range whole.turns { // last, so that of two equal lives the simpler change comes first
		if to := without[i].best(t.Side, whole.turns[i:i+1], task); to > 0 {
			add(s.MoveTurn(t.Second, to), "MoveTurn(%d, %d)", t.Second, to)
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(life(b.Outcome), life(a.Outcome)) })
	for i := range rows {
		rows[i].X = i
	}
	return Table{string(changeTitle), rows}
}

func life(o core.Outcome) int {
	if o.Cause == core.Endless {
		return math.MaxInt
	}
	return o.Seconds
}

// A placer finds the best second for one more turn in a game. To move a turn is to place it in the game without it.
type placer struct {
	game  core.Scenario
	turns []core.Turn
	last  int // the last second in which a turn can matter
}

// placers returns the placer of s, and one for s without each turn. It panics if they would take too long.
func placers(s core.Scenario) (whole placer, without []placer) {
	g, work := s.Parts(), 0
	newPlacer := func(s core.Scenario) placer {
		p, cost := placer{game: s, turns: s.Turns()}, len(g.Apples)+len(g.Rocks)+len(g.Turns)+1
		if g.Rules == core.Official && len(s.Variations()) == 0 {
			p.last = s.Run().Seconds
		} else {
			p.last = len(must(s.Steps())) - 1 + g.Size // under StopAtLastTurn, a turn after the end puts the end off
			seconds := p.last
			if g.Wrap && len(g.Turns) > 0 { // a change may keep the snake alive until its last turn, however late
				seconds = max(seconds, min(g.Turns[len(g.Turns)-1].Second, core.MaxSteps))
			}
			cost += seconds / secondsPerTurn
		}
		if work += max(p.last, cost) * cost; work > searchBudget || p.last > searchBudget/100 {
			panic(text.Errorf("the game is too large to try every single change; Shrink it, or Sweep the changes that matter"))
		}
		return p
	}
	whole = newPlacer(s)
	for _, t := range g.Turns {
		without = append(without, newPlacer(s.WithoutTurn(t.Second)))
	}
	return whole, without
}

// bounds returns, at each second that can matter, the longest that the snake could live with a turn
// then. The turn replaces one that is in its second.
func (p *placer) bounds(side core.Side) []int {
	bounds, g := make([]int, p.last+1), p.game.Parts()
	followsPose := !g.Wrap && g.Rules&(core.TurnEarly|core.TurnLate|core.TurnGaps|core.SwapLeftRight) == 0
	head, later := pose{0, g.Start, g.Heading}, p.turns
	for second := 1; second <= p.last; second++ {
		turned := head.after(g.Size, core.Turn{Second: second, Side: side})
		if len(later) > 0 && later[0].Second == second {
			head, later = head.after(g.Size, later[0]), later[1:]
		}
		if bounds[second] = math.MaxInt; followsPose {
			bounds[second] = turned.after(g.Size, later...).wall(g.Size)
		}
	}
	return bounds
}

// best returns the earliest second with the longest life, except those of the given turns, or 0 if none is left.
// It plays the most promising one first, and then only those whose bound could still beat the best so far.
func (p *placer) best(side core.Side, except []core.Turn, task *progress.Task) (second int) {
	bounds, longest := p.bounds(side), -1
	for _, t := range except {
		if t.Second <= p.last {
			bounds[t.Second] = 0
		}
	}
	beats := func(life, at int) bool { return life > longest || life == longest && at < second }
	play := func(at int) {
		if bounds[at] > 0 && at != second && beats(bounds[at], at) {
			task.Step()
			outcome, _ := p.game.Turn(at, side).Try() // a game too long to play has no life to compare
			if beats(life(outcome), at) {
				second, longest = at, life(outcome)
			}
		}
	}
	play(slices.Index(bounds, slices.Max(bounds)))
	for at := range bounds {
		play(at)
	}
	return second
}

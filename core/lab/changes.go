package lab

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/internal/progress"
)

const (
	// searchBudget bounds the work of Changes, in apples and turns.
	// The problem's largest game takes 3 games for each of 10,000 seconds, of 200 each.
	searchBudget = 20_000_000
	// secondsPerTurn is how many stepped seconds count as one turn against the budget.
	secondsPerTurn = 25
)

var errSearchTooLarge = errors.New("the game is too large to try every single change; Shrink it, or Sweep the changes that matter")

// Changes answers "which single change lets the snake live longest?". Its rows, longest
// life first, are s without each apple and without each turn, with each turn flipped,
// with each turn at its best other second between its neighbours, and with the best
// added turn to each side. An added apple never helps, so none is tried.
// Each label is the call that makes the change. An endless life is the longest.
//
// It takes any game within the problem's limits, and it panics at once on a game that
// would take much longer.
func Changes(s core.Scenario) Table {
	c := newChanger(s)
	defer c.task.End()
	var rows []Row
	for _, p := range s.Apples() {
		rows = append(rows, c.row(s.WithoutApple(p.Row, p.Col), "WithoutApple(%d, %d)", p.Row, p.Col))
	}
	for i, t := range c.turns {
		rows = append(rows, c.row(s.WithoutTurn(t.Second), "WithoutTurn(%d)", t.Second), c.withTurn(t.Second, route.Opposite(t.Side)))
		if to, ok := c.bestMove(i); ok {
			rows = append(rows, c.row(s.MoveTurn(t.Second, to), "MoveTurn(%d, %d)", t.Second, to))
		}
	}
	for _, side := range sides {
		if second, ok := c.bestAddition(side); ok {
			rows = append(rows, c.withTurn(second, side))
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(life(b.Outcome), life(a.Outcome)) })
	for i := range rows {
		rows[i].X = i
	}
	return Table{"change", rows}
}

func life(o core.Outcome) int {
	if o.Cause == core.Endless {
		return math.MaxInt
	}
	return o.Seconds
}

type changer struct {
	core.Scenario
	turns []core.Turn
	end   int    // the second in which the game ends, or shows that it never will
	wraps bool   // so that no wall bounds a leg
	legs  []pose // nil unless the game is the official one
	task  *progress.Task
}

func newChanger(s core.Scenario) *changer {
	g := s.Parts()
	c := &changer{Scenario: s, turns: g.Turns, wraps: g.Wrap}
	cost := len(g.Apples) + len(g.Rocks) + len(g.Turns) + 1
	if g.Rules == core.Official && len(s.Variations()) == 0 {
		c.end, c.legs = s.Run().Seconds, legs(g.Size, g.Turns)
	} else {
		c.end = len(steps(s)) - 1
		seconds := c.end + g.Size
		if g.Wrap && len(g.Turns) > 0 { // a change may keep the snake alive until its last turn, however late
			seconds = max(seconds, min(g.Turns[len(g.Turns)-1].Second, core.MaxSteps))
		}
		cost += seconds / secondsPerTurn
	}
	if 3*(c.end+g.Size+len(g.Apples)+len(g.Turns)) > searchBudget/cost {
		panic(errSearchTooLarge)
	}
	c.task = progress.Start("Changes", 0)
	return c
}

func (c *changer) row(s core.Scenario, label string, args ...any) Row {
	c.task.Step()
	return newRow(0, fmt.Sprintf(label, args...), s)
}

func (c *changer) withTurn(second int, side core.Side) Row {
	return c.row(c.Turn(second, side), "Turn(%d, %s)", second, [...]string{core.Left: "Left", core.Right: "Right"}[side])
}

// An option is a second for a turn, and the longest that the snake could live with it.
type option struct{ second, bound int }

// option weighs a turn on the given leg, which the turns of rest follow.
func (c *changer) option(leg int, t core.Turn, rest []core.Turn) option {
	switch {
	case c.legs == nil:
		return option{t.Second, math.MaxInt}
	case leg >= len(c.legs):
		return option{t.Second, c.end}
	}
	return option{t.Second, c.legs[leg].wall(c.Size(), t, rest)}
}

// bestMove tries turn i at every other second at which the snake could live to take it.
func (c *changer) bestMove(i int) (to int, ok bool) {
	t, after := c.turns[i], 0
	if i > 0 {
		after = c.turns[i-1].Second
	}
	last := min(after, c.end) + c.Size()
	if c.wraps { // a lap to eat what lies ahead, and a lap to come to each cell again
		last = c.end + 2*c.Size()
	}
	if i+1 < len(c.turns) {
		last = min(last, c.turns[i+1].Second-1)
	}
	options := make([]option, 0, max(0, last-after))
	for second := after + 1; second <= last; second++ {
		if second != t.Second {
			options = append(options, c.option(i, core.Turn{Second: second, Side: t.Side}, c.turns[i+1:]))
		}
	}
	return c.best(options, func(second int) core.Scenario { return c.MoveTurn(t.Second, second) })
}

// bestAddition tries a turn in each second that has none.
func (c *changer) bestAddition(side core.Side) (second int, ok bool) {
	options := make([]option, 0, c.end)
	for second, leg := 1, 0; second <= c.end; second++ {
		if leg < len(c.turns) && c.turns[leg].Second == second {
			leg++
		} else {
			options = append(options, c.option(leg, core.Turn{Second: second, Side: side}, c.turns[leg:]))
		}
	}
	return c.best(options, func(second int) core.Scenario { return c.Turn(second, side) })
}

// best returns the earliest of the options with the longest life. It plays the most
// promising one first, and then only those whose bound could still beat the best so far.
func (c *changer) best(options []option, change func(second int) core.Scenario) (second int, ok bool) {
	if len(options) == 0 {
		return 0, false
	}
	play := func(second int) int {
		c.task.Step()
		outcome, _ := change(second).Try() // a game too long to play has no life to compare
		return life(outcome)
	}
	first := slices.MaxFunc(options, func(a, b option) int { return cmp.Compare(a.bound, b.bound) })
	second, longest := first.second, play(first.second)
	beats := func(life, at int) bool { return life > longest || life == longest && at < second }
	for _, o := range options {
		if o != first && beats(o.bound, o.second) {
			if lived := play(o.second); beats(lived, o.second) {
				second, longest = o.second, lived
			}
		}
	}
	return second, true
}

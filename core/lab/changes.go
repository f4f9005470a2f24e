package lab

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"snakelab/core"
)

// searchBudget bounds the work of Changes, in apples, turns and stepped seconds.
// The problem's largest game takes 3 games for each of 10,000 seconds, of 200 each.
const searchBudget = 20_000_000

var errSearchTooLarge = errors.New("the game is too large to try every single change; Shrink it, or Sweep the changes that matter")

// Changes answers "which single change lets the snake live longest?". Its rows, longest
// life first, are s without each apple and without each turn, with each turn flipped,
// with each turn at its best other second between its neighbours, and with the best
// added turn to each side. An added apple never helps, so none is tried.
// Each label is the call that makes the change.
//
// Under the official rule it takes any game within the problem's limits, and it
// panics at once on a game that would take much longer.
func Changes(s core.Scenario) Table {
	apples, turns, death := s.Apples(), s.Turns(), s.Run().Seconds
	cost := len(apples) + len(turns) + 1
	if s.Rules() != core.Official {
		cost += death
	}
	if 3*(death+s.Size()+len(apples)+len(turns)) > searchBudget/cost {
		panic(errSearchTooLarge)
	}

	var rows []Row
	for _, p := range apples {
		rows = append(rows, newRow(0, fmt.Sprintf("WithoutApple(%d, %d)", p.Row, p.Col), s.WithoutApple(p.Row, p.Col)))
	}
	for i, t := range turns {
		rows = append(rows, newRow(0, fmt.Sprintf("WithoutTurn(%d)", t.Second), s.WithoutTurn(t.Second)))
		rows = append(rows, withTurn(s, t.Second, core.Left+core.Right-t.Side))
		rows = append(rows, bestMove(s, turns, i, death)...)
	}
	for _, side := range []core.Side{core.Left, core.Right} {
		rows = append(rows, best(1, death, turns, func(second int) Row { return withTurn(s, second, side) })...)
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(b.Outcome.Seconds, a.Outcome.Seconds) })
	for i := range rows {
		rows[i].X = i
	}
	return Table{"change", rows}
}

func withTurn(s core.Scenario, second int, side core.Side) Row {
	name := map[core.Side]string{core.Left: "Left", core.Right: "Right"}[side]
	return newRow(0, fmt.Sprintf("Turn(%d, %s)", second, name), s.Turn(second, side))
}

// bestMove tries turn i at every other second at which the snake could live to take it.
func bestMove(s core.Scenario, turns []core.Turn, i, death int) []Row {
	after, before := 0, math.MaxInt
	if i > 0 {
		after = turns[i-1].Second
	}
	if i+1 < len(turns) {
		before = turns[i+1].Second
	}
	from := turns[i].Second
	return best(after+1, min(before-1, min(after, death)+s.Size()), turns, func(to int) Row {
		return newRow(0, fmt.Sprintf("MoveTurn(%d, %d)", from, to), s.MoveTurn(from, to))
	})
}

// best returns the earliest of the longest-lived changes at the seconds from first
// to last that have no turn, or nothing if there is no such second.
func best(first, last int, turns []core.Turn, change func(second int) Row) []Row {
	var found []Row
	for second := first; second <= last; second++ {
		if slices.ContainsFunc(turns, func(t core.Turn) bool { return t.Second == second }) {
			continue
		}
		if row := change(second); found == nil || row.Outcome.Seconds > found[0].Outcome.Seconds {
			found = []Row{row}
		}
	}
	return found
}

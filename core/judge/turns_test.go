package judge

import (
	"slices"
	"strings"
	"testing"

	"snakelab/core"
)

func TestWrongTurnsAreSpelledOut(t *testing.T) {
	t.Parallel()
	making := func(made func([]core.Turn) []core.Turn) func(core.Scenario) int {
		return func(s core.Scenario) int { return core.New(s.Size(), s.Apples(), made(s.Turns())).Run().Seconds }
	}
	// Its steps are listed right, down, up, left, and a turn counts along them.
	outOfOrder := func(s core.Scenario) int {
		steps, at := []cell{{0, 1}, {1, 0}, {-1, 0}, {0, -1}}, 0
		body, apples, turns := []cell{{1, 1}}, slices.Clone(s.Apples()), s.Turns()
		for second := 1; ; second++ {
			head := cell{body[0].row + steps[at].row, body[0].col + steps[at].col}
			if min(head.row, head.col) < 1 || max(head.row, head.col) > s.Size() || slices.Contains(body, head) {
				return second
			}
			apples = slices.DeleteFunc(apples, func(a core.Point) bool { return cell{a.Row, a.Col} == head })
			body = slices.Insert(body, 0, head)[:1+len(s.Apples())-len(apples)]
			if len(turns) > 0 && turns[0].Second == second {
				at, turns = (at+map[core.Side]int{core.Left: 3, core.Right: 1}[turns[0].Side])%4, turns[1:]
			}
		}
	}
	for told, program := range map[string]func(core.Scenario) int{
		"turns on D while heading down, and ends up heading up instead of heading left.": outOfOrder,
		"makes only the first listed turn":                                               making(func(turns []core.Turn) []core.Turn { return turns[:1] }),
		"how a turn is read":                                                             func(s core.Scenario) int { return s.Size() },
	} {
		if r := Check(program); len(r.clues) != 1 || !strings.Contains(r.sayLines(r.clues[0].lines...), told) || strings.Contains(r.sayLines(r.clues[0].lines...), "on L while heading down") {
			t.Errorf("it must be told %q:\n%v", told, r)
		}
	}
}

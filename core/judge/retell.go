package judge

import (
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
)

// retold rewrites a game for a program with misreadings, so that the
// program plays what a right one plays on the original, as nearly as the problem's
// limits allow. Such a program dies in the first seconds of most designed games,
// and a second mistake would hide behind the first. If no game is left, it returns g.
func (g game) retold(rules core.Rules) game {
	if rules == core.Official {
		return g
	}
	s := g.Scenario
	if rules&core.TailIsFree != 0 {
		s = oneLonger(s)
	}
	if s = core.New(s.Size(), retellApples(s, rules), retellTurns(s.Turns(), rules)); s.StrictErr() != nil {
		return g
	}
	return g.changed(s)
}

// retold returns up to room games that change when they are retold.
func retold(games []game, rules core.Rules, room int) (told []game) {
	for _, g := range games {
		if other := g.retold(rules); len(told) < room && !other.same(g) {
			told = append(told, other)
		}
	}
	return told
}

// oneLonger adds an apple as early as it can, since a snake whose tail does not count is a cell shorter.
func oneLonger(s core.Scenario) core.Scenario {
	apples := s.Apples()
	steps, _ := s.Steps() // a game within the problem's limits is never too long
	for _, step := range steps[:len(steps)-1] {
		if len(apples) < route.MaxApples && step.Head != steps[0].Head && !slices.Contains(apples, step.Head) {
			return s.Apple(step.Head.Row, step.Head.Col)
		}
	}
	return s
}

func retellApples(s core.Scenario, rules core.Rules) []core.Point {
	apples := s.Apples()
	for i, p := range apples {
		if rules&core.SwapRowCol != 0 {
			p = core.Point{Row: p.Col, Col: p.Row}
		}
		if rules&core.ZeroBased != 0 {
			p = core.Point{Row: p.Row - 1, Col: p.Col - 1}
		}
		apples[i] = p
	}
	return slices.DeleteFunc(apples, func(p core.Point) bool { return min(p.Row, p.Col) < 1 || p == s.Start() })
}

// retellTurns stops at the first turn that cannot be written.
func retellTurns(turns []core.Turn, rules core.Rules) []core.Turn {
	var retold []core.Turn
	elapsed, last := 0, 0
	for _, t := range turns {
		if rules&core.TurnEarly != 0 {
			t.Second++
		}
		if rules&core.TurnLate != 0 {
			t.Second--
		}
		if rules&core.TurnGaps != 0 {
			t.Second, elapsed = t.Second-elapsed, t.Second
		}
		if rules&core.SwapLeftRight != 0 {
			t.Side = route.Opposite(t.Side)
		}
		if t.Second <= last || t.Second > route.MaxSecond {
			break
		}
		retold, last = append(retold, t), t.Second
	}
	if rules&core.StopAtLastTurn != 0 && len(retold) < route.MaxTurns && last < route.MaxSecond {
		retold = append(retold, core.Turn{Second: route.MaxSecond, Side: core.Left})
	}
	return retold
}

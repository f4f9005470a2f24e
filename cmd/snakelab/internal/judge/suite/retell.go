package suite

import (
	"slices"

	"snakelab/core"
)

// Retell rewrites a game for a program that misreads its input, so that the
// program plays what a right one plays on the original, as nearly as the problem's
// limits allow. Such a program dies in the first seconds of most designed games,
// and a second mistake would hide behind the first. It reports false if no game is left.
func Retell(s core.Scenario, rules core.Rules) (core.Scenario, bool) {
	retold := core.New(s.Size(), retellApples(s.Apples(), rules), retellTurns(s.Turns(), rules))
	return retold, retold.StrictErr() == nil
}

func retellApples(apples []core.Point, rules core.Rules) []core.Point {
	for i, p := range apples {
		if rules&core.SwapRowCol != 0 {
			p = core.Point{Row: p.Col, Col: p.Row}
		}
		if rules&core.ZeroBased != 0 {
			p = core.Point{Row: p.Row - 1, Col: p.Col - 1}
		}
		apples[i] = p
	}
	return slices.DeleteFunc(apples, func(p core.Point) bool {
		return min(p.Row, p.Col) < 1 || p == core.Point{Row: 1, Col: 1}
	})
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
			t.Side = opposite(t.Side)
		}
		if t.Second <= last || t.Second > maxSecond {
			break
		}
		retold, last = append(retold, t), t.Second
	}
	if rules&core.StopAtLastTurn != 0 && len(retold) < maxTurns && last < maxSecond {
		retold = append(retold, core.Turn{Second: maxSecond, Side: core.Left})
	}
	return retold
}

package judge

import (
	"context"
	"slices"
	"strconv"

	"snakelab/core"
	"snakelab/core/judge/internal/suite"
)

// suspects lists the misreadings and then their pairs, so that the first that fits is the smallest.
func suspects() []core.Rules {
	singles := core.AllMisreadings()
	all := slices.Clone(singles)
	for i, a := range singles {
		for _, b := range singles[i+1:] {
			if (a | b).Err() == nil {
				all = append(all, a|b)
			}
		}
	}
	return all
}

// diagnose tries to refute each suspect in turn: by the answers so far, which is
// free, and then by an examination. A refuting answer counts against the rest too.
func (c *checker) diagnose(ctx context.Context) (core.Rules, error) {
	for _, rules := range suspects() {
		refutes := func(t trial) bool { return !predicts(rules, t) && !excuses(rules, t) }
		if slices.ContainsFunc(c.evidence, refutes) {
			continue
		}
		// With the shrinking before it, an examination of this size costs less than two passes.
		examination := withRetold(c.standard, rules, len(c.standard)*3/4)
		trials, err := c.playUntil(ctx, diagnosing, examination, refutes)
		if err != nil {
			return core.Official, err
		}
		if !refutes(trials[len(trials)-1]) {
			return rules, nil
		}
	}
	return core.Official, nil
}

// withRetold adds up to room retold games.
func withRetold(games []suite.Game, rules core.Rules, room int) []suite.Game {
	games = slices.Clone(games)
	for _, g := range games {
		if retold, ok := suite.Retell(g.Scenario, rules); ok && room > 0 && retold.Input() != g.Scenario.Input() {
			games = append(games, g.Changed(retold))
			room--
		}
	}
	return games
}

func predicts(rules core.Rules, t trial) bool {
	return t.run.End == Finished && t.got == strconv.Itoa(t.game.Under(rules).Run().Seconds)
}

// excuses allows the one crash that a misreading accounts for: counted from 0,
// an apple in the last row or column lies outside an array of N by N.
func excuses(rules core.Rules, t trial) bool {
	onFarEdge := func(p core.Point) bool { return max(p.Row, p.Col) == t.game.Size() }
	return rules&core.ZeroBased != 0 && t.fault == crash && slices.ContainsFunc(t.game.Apples(), onFarEdge)
}

// support is what a diagnosis rests on.
type support struct {
	answers int        // how many it predicted
	crashes int        // runs that crashed on an apple that it puts off the board
	masked  core.Rules // misreadings that the program may have too, since it hides them
}

func (c *checker) supportOf(rules core.Rules) (d support) {
	for _, t := range c.evidence {
		if t.fault == crash {
			d.crashes++
		} else {
			d.answers++
		}
	}
	for _, other := range core.AllMisreadings() {
		both := rules | other
		differs := func(t trial) bool { return t.fault != crash && !predicts(both, t) }
		if both != rules && both.Err() == nil && !slices.ContainsFunc(c.evidence, differs) {
			d.masked |= other
		}
	}
	return d
}

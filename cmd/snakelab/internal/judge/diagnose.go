package judge

import (
	"context"
	"slices"
	"strconv"

	"snakelab/cmd/snakelab/internal/judge/process"
	"snakelab/cmd/snakelab/internal/judge/suite"
	"snakelab/core"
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
func (c *checker) diagnose(ctx context.Context) (Diagnosis, error) {
	for _, rules := range suspects() {
		refutes := func(t Trial) bool { return !predicts(rules, t) && !excuses(rules, t) }
		if slices.ContainsFunc(c.evidence, refutes) {
			continue
		}
		// With the shrinking before it, an examination of this size costs less than two passes.
		examination := withRetold(c.standard, rules, len(c.standard)*3/4)
		trials, err := c.playUntil(ctx, Diagnosing, examination, refutes)
		if err != nil {
			return Diagnosis{}, err
		}
		if !refutes(trials[len(trials)-1]) {
			return c.describe(rules), nil
		}
	}
	return Diagnosis{}, nil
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

func predicts(rules core.Rules, t Trial) bool {
	return t.Run.End == process.Finished && t.Got == strconv.Itoa(t.Game.Under(rules).Run().Seconds)
}

// excuses allows the one crash that a misreading accounts for: counted from 0,
// an apple in the last row or column lies outside an array of N by N.
func excuses(rules core.Rules, t Trial) bool {
	onFarEdge := func(p core.Point) bool { return max(p.Row, p.Col) == t.Game.Size() }
	return rules&core.ZeroBased != 0 && t.Fault == Crashed && slices.ContainsFunc(t.Game.Apples(), onFarEdge)
}

func (c *checker) describe(rules core.Rules) Diagnosis {
	d := Diagnosis{Rules: rules}
	for _, t := range c.evidence {
		if t.Fault == Crashed {
			d.Crashes++
		} else {
			d.Answers++
		}
	}
	for _, other := range core.AllMisreadings() {
		both := rules | other
		differs := func(t Trial) bool { return t.Fault != Crashed && !predicts(both, t) }
		if both != rules && both.Err() == nil && !slices.ContainsFunc(c.evidence, differs) {
			d.Masked |= other
		}
	}
	return d
}

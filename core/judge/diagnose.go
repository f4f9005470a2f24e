package judge

import (
	"context"
	"slices"

	"snakelab/core"
)

// suspects lists the misreadings, their pairs and their triples, so that the first that fits is the smallest.
func suspects() []core.Rules {
	sets := core.AllMisreadings()
	for i := 0; len(each(sets[i])) < 3; i++ {
		for _, m := range core.AllMisreadings() {
			if m > sets[i] && (sets[i]|m).Err() == nil {
				sets = append(sets, sets[i]|m)
			}
		}
	}
	return sets
}

// each takes a set of misreadings apart.
func each(rules core.Rules) []core.Rules {
	return slices.DeleteFunc(core.AllMisreadings(), func(m core.Rules) bool { return rules&m == 0 })
}

// diagnose tries to refute each suspect in turn: by the answers so far, which is
// free, and then by an examination. A refuting answer counts against the rest too.
func (c *checker) diagnose(ctx context.Context) core.Rules {
	for _, rules := range suspects() {
		refutes := func(t *trial) bool { return !t.follows(rules) && !offBoard(rules, t) && !c.excused(t) }
		if slices.ContainsFunc(c.evidence, refutes) {
			continue
		}
		examination := slices.Concat(c.standard, retold(c.standard, rules, len(c.standard)*3/4))
		if !slices.ContainsFunc(c.playUntil(ctx, examination, refutes), refutes) && c.err == nil {
			return rules
		}
	}
	return core.Official
}

// offBoard allows the one crash that a misreading accounts for: counted from 0,
// an apple in the last row or column lies outside an array of N by N.
func offBoard(rules core.Rules, t *trial) bool {
	onFarEdge := func(p core.Point) bool { return max(p.Row, p.Col) == t.game.Size() }
	return rules&core.ZeroBased != 0 && t.fault == crash && slices.ContainsFunc(t.game.Apples(), onFarEdge)
}

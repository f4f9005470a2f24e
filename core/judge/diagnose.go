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
		if !slices.ContainsFunc(c.playUntil(ctx, diagnosing, examination, refutes), refutes) && c.err == nil {
			return rules
		}
	}
	return core.Official
}

// retold returns up to room games, rewritten for a program with the given misreadings.
func retold(games []game, rules core.Rules, room int) (told []game) {
	for _, g := range games {
		if rules == core.Official || len(told) == room {
			break
		}
		if s, ok := retell(g.Scenario, rules); ok && !g.same(g.changed(s)) {
			told = append(told, g.changed(s))
		}
	}
	return told
}

// offBoard allows the one crash that a misreading accounts for: counted from 0,
// an apple in the last row or column lies outside an array of N by N.
func offBoard(rules core.Rules, t *trial) bool {
	onFarEdge := func(p core.Point) bool { return max(p.Row, p.Col) == t.game.Size() }
	return rules&core.ZeroBased != 0 && t.fault == crash && slices.ContainsFunc(t.game.Apples(), onFarEdge)
}

// support is what a diagnosis rests on.
type support struct {
	answers int        // how many it predicted
	crashes int        // runs that crashed on an apple that it puts off the board
	masked  core.Rules // misreadings that the program may have too, since it hides them
}

func (c *checker) supportOf(rules core.Rules) support {
	s := support{answers: count(c.evidence, (*trial).numeric), crashes: count(c.evidence, func(t *trial) bool { return t.fault == crash })}
	for _, other := range core.AllMisreadings() {
		both := rules | other
		differs := func(t *trial) bool { return t.numeric() && !t.follows(both) }
		if both != rules && both.Err() == nil && !slices.ContainsFunc(c.evidence, differs) {
			s.masked |= other
		}
	}
	return s
}

package judge

import (
	"context"
	"slices"

	"snakelab/core"
)

// An explanation is what a check says of a failure, beside its diagnosis.
type explanation struct {
	support support
	nearest nearest
	twin    *clue // another mistake that gives the same answers as the misreadings
	clues   []clue
}

// allClues puts the twin first.
func (e explanation) allClues() []clue {
	if e.twin == nil {
		return e.clues
	}
	return append([]clue{*e.twin}, e.clues...)
}

// explain looks for an exact diagnosis. Failing that and a way of steering that fits, it takes
// the nearest misreadings for granted, if there are any, and looks for clues to the rest.
func (c *checker) explain(ctx context.Context) (e explanation, diagnosis core.Rules) {
	if rules := c.diagnose(ctx); rules != core.Official {
		return explanation{support: c.supportOf(rules), twin: c.twin(rules)}, rules
	}
	c.survey(ctx)
	if e.clues = c.missteering(); e.clues != nil {
		return e, core.Official
	}
	rules := c.nearestRules(ctx)
	clues := c.findClues(ctx, rules)
	if n := c.nearness(rules); 2*n.explains > n.wrong || len(clues) > 0 {
		e = explanation{nearest: n, twin: c.twin(rules), clues: clues}
	} else if rules != core.Official {
		e.clues = c.findClues(ctx, core.Official)
	}
	return e, core.Official
}

func (c *checker) ranAway(t *trial) bool { return t.dear() && !c.excused(t) }

// survey runs the rest of the suite, unless the program keeps running away.
func (c *checker) survey(ctx context.Context) {
	const patience = 3
	rest := slices.DeleteFunc(slices.Clone(c.standard), c.tried)
	for range patience {
		rest = rest[len(c.playUntil(ctx, probing, rest, c.ranAway)):]
	}
}

// twin names the other mistake that gives the same answers as the misreadings.
func (c *checker) twin(rules core.Rules) *clue {
	const both = core.SwapRowCol | core.SwapLeftRight
	kind := rules & both
	only := func(a, b core.Rules) int {
		return count(c.evidence, func(t *trial) bool { return isShort(t) && t.follows(a) && !t.follows(b) })
	}
	if kind == core.SwapLeftRight && only(rules, rules|both) <= 3*only(rules|both, rules) {
		kind = both // a second fault hides where the apples lie
	}
	words, ok := twins[kind]
	if !ok {
		return nil
	}
	failing := smallest(filter(c.evidence, func(t *trial) bool { return t.failed() && t.follows(rules) }))
	return &clue{name: c.Say(words[0]), text: c.Say(words[1]), failing: failing, passing: c.closestPass(failing, core.Official)}
}

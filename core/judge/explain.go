package judge

import (
	"context"
	"slices"

	"snakelab/core"
	"snakelab/core/internal/trait"
)

// examine finds the smallest failure like the first, and explains the program: by an exact diagnosis, or by
// its way of turning, or else by clues to whatever the nearest misreadings leave.
func (c *checker) examine(ctx context.Context, r *Report) {
	c.stage, c.mostRuns = "looking for the cause: %d of at most %d runs", c.budget().runs
	c.survey(ctx)
	alike := func(t *trial) bool { return t == r.first || t.fault == r.first.fault && !c.excused(t) }
	anyGame := func(game) bool { return true }
	r.failure, r.cutShort = c.shrink(ctx, alike, anyGame, len(c.standard)/2)
	if r.Diagnosis = c.diagnose(ctx); r.Diagnosis == core.Official {
		r.clues = c.wrongTurns(ctx, r.failure)
	}
	if r.Diagnosis == core.Official && r.clues == nil {
		r.nearest = c.nearestRules(ctx)
		findings := c.inquire(ctx, r.nearest)
		if r.cutShort && !r.first.costly() { // it may have the runs that the inquiries left
			_, r.cutShort = c.shrink(ctx, alike, anyGame, c.budget().runs)
		}
		r.clues = c.cluesOf(findings, r.nearest, r.first.fault)
	}
	rules := r.Diagnosis | r.nearest
	r.twin, r.runs = c.twin(rules), len(c.evidence)
	r.predicts = count(c.evidence, func(t *trial) bool { return t.follows(rules) })
	r.crashes = count(c.evidence, func(t *trial) bool { return t.fault == crash })

	// Later runs may have met a smaller failure. That the program is one short needs no game to show it.
	candidates := filter(c.evidence, func(t *trial) bool { return alike(t) && !t.provisional(c.Limit) })
	rest := filter(candidates, func(t *trial) bool { return !t.follows(core.OneShort) })
	if r.nearest&core.OneShort != 0 && len(rest) > 0 {
		candidates = rest
	}
	r.failure = smallest(candidates)
	r.moment = momentOf(r.failure, rules)
}

// survey runs the rest of the suite. A program that hangs or crashes on a kind of game may have a
// second mistake behind that, so the survey sets that kind aside, and goes on with the others.
func (c *checker) survey(ctx context.Context) {
	const rounds = 8 // each but the last ends with a runaway
	c.playUntil(ctx, slices.DeleteFunc(slices.Clone(c.standard), c.tried), c.ranAway)
	if !slices.ContainsFunc(c.evidence, c.unanswered) {
		return
	}
	// Turns that run out are the usual cause, and are in most games.
	c.spare = retold(spread(filter(c.standard, isShortGame), 80), core.StopAtLastTurn, 80)
	c.playUntil(ctx, c.spare, c.ranAway)
	q := c.newInquiry(core.Official)
	for range rounds {
		q.aside = trait.Surest(q.factsWhere(c.unanswered), q.factsWhere((*trial).numeric), 1)
		trials := c.playUntil(ctx, slices.DeleteFunc(filter(q.suite, q.counts), c.tried), c.ranAway)
		if !slices.ContainsFunc(trials, c.ranAway) {
			break
		}
	}
	c.noAnswer = trait.Surest(q.factsWhere(c.unanswered), q.factsWhere((*trial).numeric), 1)
}

func (c *checker) unanswered(t *trial) bool { return !t.numeric() && !c.excused(t) }

// twin lists the mistakes that give the same answers as the misreadings.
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
	return new(c.newClue(message(words.name), failing, core.Official, message(equally, words.mistakes)))
}

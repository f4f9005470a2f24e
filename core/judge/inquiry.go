package judge

import (
	"context"
	"slices"
	"sync"

	"snakelab/core"
	"snakelab/core/internal/trait"
)

// An inquiry looks for the condition under which a program shows one fault. A false clue is
// worse than none, so each guess must survive games that are chosen to refute it.
type inquiry struct {
	*checker
	rules core.Rules // the misreadings that the program is taken to have, under which each game is looked at
	fault fault
	aside trait.Condition // games that one mistake spoils already, while the inquiry looks for a second

	suite  []game
	fresh  func() []game          // games that are in no suite
	traits map[string]trait.Facts // by input
}

func (c *checker) newInquiry(rules core.Rules) inquiry {
	const otherSeed, count = 1 << 20, 400
	retell := func(g game) game { return g.retold(rules) }
	fresh := sync.OnceValue(func() []game { return mapped(freshGames(count, c.Seed+otherSeed), retell) })
	return inquiry{checker: c, rules: rules, suite: mapped(slices.Concat(c.standard, c.spare), retell), fresh: fresh, traits: map[string]trait.Facts{}}
}

func (q inquiry) facts(g game) trait.Facts {
	if _, known := q.traits[g.input]; !known {
		q.traits[g.input] = trait.Of(g.Under(q.rules), g.listedApples())
	}
	return q.traits[g.input]
}

// counts reports whether a game is any concern of the inquiry.
func (q inquiry) counts(g game) bool { return q.aside == nil || !q.aside.Holds(q.facts(g)) }

// fails reports whether a run shows the inquiry's fault. A right number that the misreadings do not predict counts as a wrong one.
func (q inquiry) fails(t *trial) bool {
	return max(t.fault, wrongNumber) == q.fault && !q.passes(t) && !offBoard(q.rules, t) && !q.excused(t) && q.counts(t.game)
}

func (q inquiry) passes(t *trial) bool { return t.answers(q.facts(t.game).Seconds) && q.counts(t.game) }

// shows reports whether a run can stand as an example: a real judge would fail it too.
func (q inquiry) shows(t *trial) bool { return t.failed() && q.fails(t) }

func (q inquiry) where(games []game, wanted func(trait.Facts) bool) []game {
	return filter(games, func(g game) bool { return q.counts(g) && wanted(q.facts(g)) })
}

func (q inquiry) factsWhere(is func(*trial) bool) []trait.Facts {
	return mapped(filter(q.evidence, is), func(t *trial) trait.Facts { return q.facts(t.game) })
}

// condition returns what all the failing games have in common, or nil.
func (q inquiry) condition(ctx context.Context) trait.Condition {
	const guesses = 12
	var rejected []trait.Condition
	for range guesses {
		guess := trait.Simplest(q.factsWhere(q.fails), q.factsWhere(q.passes), rejected)
		if guess == nil {
			break
		}
		flaw := guess
		if q.matters(ctx, guess) {
			flaw = q.challenge(ctx, guess)
		}
		switch {
		case q.err != nil:
			return nil
		case q.refuted(guess): // the new failure shapes the next guess
		case flaw != nil:
			rejected = append(rejected, flaw)
		case count(q.evidence, q.fails) < max(2, guess.Count(q.factsWhere(q.passes))/2):
			rejected = append(rejected, guess) // it rests on too few failures
		default:
			return guess
		}
	}
	return nil
}

func (q inquiry) refuted(guess trait.Condition) bool { return !all(q.factsWhere(q.fails), guess.Holds) }

// challenge tries to make the program fail without the condition.
// It returns a threshold of the guess that proved incidental, if one did.
func (q inquiry) challenge(ctx context.Context, guess trait.Condition) (flaw trait.Condition) {
	for _, term := range guess {
		rest := guess.Without(term)
		if term.IsThreshold() && !q.isEdge(ctx, term, rest) {
			return trait.Condition{term}
		}
		justLacks := func(f trait.Facts) bool { return !term.Holds(f) && rest.Holds(f) }
		fresh := q.where(q.fresh(), justLacks)
		slices.SortStableFunc(fresh, func(a, b game) int { return term.Compare(q.facts(b), q.facts(a)) }) // the nearest first
		if q.refuted(guess) || q.anyFails(ctx, q.nearFailures(justLacks)) || q.anyFails(ctx, fresh[:min(len(fresh), 40)]) {
			return nil
		}
	}
	// The survey has not run all of these if they are retold, or if runaways cut it short.
	lacking := q.where(q.suite, guess.Lacks)
	last := spread(slices.DeleteFunc(lacking, q.tried), 150)
	// Another measure may go along with this one in all but a few games, which lie just below the threshold.
	for _, term := range filter(guess, trait.Term.IsThreshold) {
		last = append(last, q.adjusted(term, guess.Without(term), term.AtLeast-1, 60)...)
	}
	q.anyFails(ctx, last)
	return nil
}

// matters reports whether most games with the condition fail. The more games have it, the less
// it says, and the more of them must. If few do, a threshold's edge can still show that it matters.
func (q inquiry) matters(ctx context.Context, guess trait.Condition) bool {
	having := q.where(q.suite, guess.Holds)
	hasEdge := slices.ContainsFunc(guess, trait.Term.IsThreshold)
	switch {
	case hasEdge && len(guess) > 1 && len(having) < 12:
		return false // edits of so few games share their accidents, and two terms can pin one down
	case len(having) < 6:
		return hasEdge || len(having) >= 3 && q.failureRate(ctx, having) == 1
	}
	share := float64(len(having)) / float64(count(q.suite, q.counts))
	least := 0.6
	if len(guess) > 1 || q.aside != nil {
		least = 0.9 // a second term, or a second fault, is all too easily fitted to the failures that were seen
	}
	return q.failureRate(ctx, spread(having, 60)) >= max(least, share)
}

func (q inquiry) anyFails(ctx context.Context, games []game) bool {
	return slices.ContainsFunc(q.playUntil(ctx, games, q.fails), q.fails)
}

// failureRate tries the games, or only three if each failure is a wait. Runs with another fault do not count.
func (q inquiry) failureRate(ctx context.Context, games []game) float64 {
	if q.fault.runaway() {
		games = slices.Concat(filter(games, q.tried), spread(games, 3))
	}
	trials := q.playUntil(ctx, games, never)
	failures := count(trials, q.fails)
	return float64(failures) / float64(max(1, failures+count(trials, q.passes)))
}

// nearFailures returns wanted games that are one edit away from a failing one.
func (q inquiry) nearFailures(wanted func(trait.Facts) bool) (games []game) {
	failures := bySize(filter(q.evidence, q.fails))
	for _, t := range spread(failures[:(len(failures)+1)/2], 8) {
		games = append(games, spread(q.where(t.game.neighbours(16), wanted), 4)...)
	}
	return games
}

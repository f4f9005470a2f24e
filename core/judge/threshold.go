package judge

import (
	"context"
	"slices"

	"snakelab/core/internal/trait"
)

// isEdge narrows a threshold by halves. It reports whether games just below it pass and games
// just at it fail, which a measure that only goes along with the real cause does not do.
func (q inquiry) isEdge(ctx context.Context, term trait.Term, rest trait.Condition) bool {
	passing := term.AtLeast - 1
	if below := filter(q.factsWhere(q.passes), func(f trait.Facts) bool { return !term.Holds(f) && rest.Holds(f) }); len(below) > 0 {
		passing = term.Value(slices.MaxFunc(below, term.Compare))
	}
	failing := term.AtLeast
	for failing-passing > 1 {
		if middle := passing + (failing-passing)/2; q.anyFails(ctx, q.adjusted(term, rest, middle, 2)) {
			failing = middle
		} else {
			passing = middle
		}
	}
	if failing < term.AtLeast {
		return true // refuted, and so to be guessed again
	}
	below := q.playUntil(ctx, q.adjusted(term, rest, failing-1, 12), q.fails)
	if slices.ContainsFunc(below, q.fails) {
		return true // likewise
	}
	if 2*count(below, q.passes) <= len(below) {
		return false // runs with another fault would hide this one
	}
	// Games at the very edge often pass by luck. That is no flaw if those further from it seldom do.
	atEdge := q.failureRate(ctx, q.adjusted(term, rest, failing, 8))
	beyond := q.where(q.suite, append(trait.Condition{term}, rest...).Holds)
	return atEdge >= 0.75 || atEdge >= 0.25 && len(beyond) >= 60 && q.failureRate(ctx, spread(beyond, 60)) >= 0.75
}

// adjusted returns up to n games in which the term's measure has the value and the rest of the
// condition holds. They are made in turn from failing games and from any, one from each.
func (q inquiry) adjusted(term trait.Term, rest trait.Condition, value, n int) (games []game) {
	const bases = 40
	failures := spread(bySize(filter(q.evidence, q.fails)), bases)
	isNew := func(g game) bool {
		return !slices.ContainsFunc(games, g.same) && term.Value(q.facts(g)) == value && rest.Holds(q.facts(g)) && q.counts(g)
	}
	for i, other := range spread(q.suite, bases) {
		for _, base := range []game{failures[i%len(failures)].game, other} {
			var edits []game
			for _, s := range term.Toward(base.Scenario, value) {
				edits = append(edits, base.changed(s), base.changed(s).retold(q.rules))
			}
			if j := slices.IndexFunc(edits, isNew); j >= 0 {
				games = append(games, edits[j])
			}
			if len(games) == n {
				return games
			}
		}
	}
	return games
}

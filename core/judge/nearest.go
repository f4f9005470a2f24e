package judge

import (
	"cmp"
	"context"
	"slices"

	"snakelab/core"
	"snakelab/core/internal/trait"
)

// isShort picks the games in which a second fault has had little time to strike, and which are cheap to predict.
func isShort(t *trial) bool { return t.numeric() && t.expected <= shortGame }

func isShortGame(g game) bool { return g.Run().Seconds <= shortGame }

const shortGame = 60 // seconds

// nearestRules returns the largest suspect of which the program bears out each misreading, or Official.
func (c *checker) nearestRules(ctx context.Context) core.Rules {
	wrong := filter(c.evidence, func(t *trial) bool { return isShort(t) && t.failed() })
	wrong = spread(wrong, 40)
	hits, most := map[core.Rules]int{}, map[int]int{}
	for _, rules := range suspects() {
		hits[rules] = count(wrong, func(t *trial) bool { return t.follows(rules) })
		most[len(each(rules))] = max(most[len(each(rules))], hits[rules])
	}
	// A set that one of its own size clearly beats is only a special case of something else.
	ranked := filter(suspects(), func(rules core.Rules) bool { return hits[rules] >= 2 && 4*hits[rules] >= 3*most[len(each(rules))] })
	slices.SortStableFunc(ranked, func(a, b core.Rules) int { return cmp.Or(len(each(a))-len(each(b)), hits[b]-hits[a]) })

	short := filter(c.standard, isShortGame)
	// The games retold for one set may bring out a further misreading, so a larger set can still take its place.
	best, examinations := core.Official, 3
	for _, rules := range ranked {
		if examinations == 0 || rules&best != best || !c.bearsOut(rules) {
			continue
		}
		examinations--
		c.playUntil(ctx, spread(retold(short, rules, len(short)), 48), c.ranAway)
		if c.err == nil && c.bearsOut(rules) {
			best = rules
		}
	}
	return best
}

// bearsOut reports whether the program follows the rules, wherever one of them matters, and not the rest of them alone.
func (c *checker) bearsOut(rules core.Rules) bool {
	short := filter(c.evidence, isShort)
	for _, m := range slices.Compact(append(each(rules), rules)) { // two misreadings may nearly cancel out
		matters := filter(short, func(t *trial) bool { return t.game.Under(rules).Run().Seconds != t.game.Under(rules&^m).Run().Seconds })
		follows := func(t *trial) bool { return t.follows(rules) }
		with, without := count(matters, follows), count(matters, func(t *trial) bool { return t.follows(rules &^ m) })
		// A second fault is most often in the body, which makes no difference until the head comes back to a cell.
		simple := filter(matters, func(t *trial) bool { return !trait.Revisits(t.game.Under(rules)) })
		mostly := 2*with > len(matters) || len(simple) >= enoughAnswers && all(simple, follows)
		if with < 3 || !mostly || 10*without > with {
			return false
		}
	}
	// A snake that misses an apple or a bite looks much like one with these misreadings.
	if rules&(core.TailIsFree|core.StartUnmarked|core.ZeroBased|core.SwapRowCol) != 0 {
		bites := filter(short, func(t *trial) bool { return t.game.Under(rules).Run().Cause == core.Body })
		return 5*count(bites, func(t *trial) bool { return t.follows(rules) }) >= 4*len(bites)
	}
	return true
}

package judge

import (
	"context"
	"slices"

	"snakelab/core"
	"snakelab/core/judge/internal/suite"
)

// nearest is a set of misreadings that the program has, beside a fault of another kind.
type nearest struct {
	rules           core.Rules
	predicts, of    int // runs
	explains, wrong int // wrong numbers
}

func (c *checker) nearness(rules core.Rules) nearest {
	predicted := filter(c.evidence, func(t *trial) bool { return t.follows(rules) })
	return nearest{rules, len(predicted), len(c.evidence), count(predicted, (*trial).failed), count(c.evidence, isWrong)}
}

func isWrong(t *trial) bool { return t.fault == wrongNumber }

// isShort picks the games in which a second fault has had little time to strike, and which are cheap to predict.
func isShort(t *trial) bool { return t.numeric() && t.expected <= 60 }

// nearestRules returns the suspect that predicts most of the wrong answers to
// short games, if the program bears out each of its misreadings. Else it is Official.
func (c *checker) nearestRules(ctx context.Context) core.Rules {
	wrong := filter(c.evidence, func(t *trial) bool { return isShort(t) && isWrong(t) })
	wrong = spread(wrong, 40)
	hits := map[core.Rules]int{}
	ranked := filter(suspects(), func(rules core.Rules) bool {
		hits[rules] = count(wrong, func(t *trial) bool { return t.follows(rules) })
		return hits[rules] >= 2
	})
	slices.SortStableFunc(ranked, func(a, b core.Rules) int { return hits[b] - hits[a] })

	short := filter(c.standard, func(g suite.Game) bool { return g.Run().Seconds <= 60 })
	examinations := 2
	for _, rules := range ranked {
		if examinations == 0 || !c.bearsOut(rules) {
			continue
		}
		examinations--
		c.playUntil(ctx, diagnosing, spread(retold(short, rules, len(short)), 48), func(t *trial) bool { return t.fault == hang })
		if c.err == nil && c.bearsOut(rules) {
			return rules
		}
	}
	return core.Official
}

// bearsOut reports whether the program follows the rules, wherever one of them matters, and not the rest of them alone.
func (c *checker) bearsOut(rules core.Rules) bool {
	short := filter(c.evidence, isShort)
	for _, m := range each(rules) {
		matters := filter(short, func(t *trial) bool { return t.game.Under(rules).Run().Seconds != t.game.Under(rules&^m).Run().Seconds })
		with, without := count(matters, func(t *trial) bool { return t.follows(rules) }), count(matters, func(t *trial) bool { return t.follows(rules &^ m) })
		if with < 3 || 2*with <= len(matters) || 10*without > with {
			return false
		}
	}
	// A snake that never grows, or never bites, looks much like one with these misreadings.
	if rules&(core.TailIsFree|core.StartUnmarked|core.ZeroBased|core.SwapRowCol) != 0 {
		bites := filter(short, func(t *trial) bool { return t.game.Under(rules).Run().Cause == core.Body })
		return 2*count(bites, func(t *trial) bool { return t.follows(rules) }) > len(bites)
	}
	return true
}

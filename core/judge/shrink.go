package judge

import (
	"context"
	"slices"

	"snakelab/core"
	"snakelab/core/lab"
)

// shrink returns the smallest trial that it finds of which alike is true, and whether it was cut short. The evidence
// must hold one. It stops at the given number of runs, or when it has had a quarter of the check's runaways.
// It runs only games that are wanted.
func (c *checker) shrink(ctx context.Context, alike func(*trial) bool, wanted func(game) bool, runs int) (least *trial, cutShort bool) {
	first := smallest(filter(c.evidence, alike))
	until := effort{c.spent.runs + runs, c.spent.runaways + c.budget().runaways/4}
	fails := func(s core.Scenario) bool {
		g := first.game.changed(s)
		if !c.tried(g) && !c.spent.reaches(until) && wanted(g) {
			c.playUntil(ctx, []game{g}, never)
		}
		return c.tried(g) && alike(c.known[g.input])
	}
	start := first.game.Scenario
	if bare := essentials(start); fails(bare) {
		start = bare
	}
	lab.Shrink(start, fails)
	if least = smallest(filter(c.evidence, alike)); c.confirm(ctx, least) || c.err != nil || !slices.ContainsFunc(c.evidence, alike) {
		return least, c.spent.reaches(until) || c.err != nil
	}
	return c.shrink(ctx, alike, wanted, runs) // now with the whole limit
}

// essentials drops, in one step, the apples and turns that the right game never reaches.
func essentials(s core.Scenario) core.Scenario {
	end := s.Run().Seconds
	for _, p := range s.At(end).Apples {
		s = s.WithoutApple(p.Row, p.Col)
	}
	for _, t := range s.Turns()[1:] {
		if t.Second >= end {
			s = s.WithoutTurn(t.Second)
		}
	}
	return s
}

// bySize sorts trials by how much there is to read and to follow: above all the apples and turns, then the seconds and the board.
func bySize(trials []*trial) []*trial {
	size := func(t *trial) int { return 32*t.lines + t.expected/2 + t.game.Size() }
	slices.SortStableFunc(trials, func(a, b *trial) int { return size(a) - size(b) })
	return trials
}

func smallest(trials []*trial) *trial { return bySize(trials)[0] }

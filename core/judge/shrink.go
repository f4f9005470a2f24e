package judge

import (
	"context"
	"slices"

	"snakelab/core"
	"snakelab/core/judge/internal/suite"
	"snakelab/core/lab"
)

// smallBoard is the largest board that is easy to follow by eye.
const smallBoard = 10

// shrink returns the smallest trial that it finds alike to the first, and whether it was cut short.
// It stops at the given number of runs, or when half the check's time for hangs is gone.
func (c *checker) shrink(ctx context.Context, first *trial, alike func(*trial) bool, runs int) (smallest *trial, cutShort bool) {
	until := effort{c.spent.runs + runs, c.budget().hung / 2}
	trialOf := func(s core.Scenario) *trial {
		game := first.game.Changed(s)
		if t := c.known[game.Input()]; t != nil || c.spent.reaches(until) {
			return t
		}
		return c.playOne(ctx, shrinking, game)
	}
	fails := func(s core.Scenario) bool {
		t := trialOf(s)
		return t != nil && alike(t)
	}
	smallest = trialOf(lab.Shrink(c.shortcut(first.game.Scenario, fails), fails))
	switch {
	case c.confirm(ctx, smallest):
		return smallest, c.spent.reaches(until) || c.err != nil
	case c.err != nil || first.hurried(c.Limit):
		return first, true
	}
	return c.shrink(ctx, first, alike, runs) // now with the whole limit
}

// shortcut leaps to a failing game that small steps might never reach.
func (c *checker) shortcut(s core.Scenario, fails func(core.Scenario) bool) core.Scenario {
	// A stored witness is as small as its mistake allows.
	leaps := slices.DeleteFunc(suite.Witnesses(), func(w core.Scenario) bool { return suite.Compare(w, s) >= 0 })
	for _, g := range c.standard {
		if s.Size() > smallBoard && g.Origin == suite.Generated && g.Size() <= smallBoard {
			leaps = append(leaps, g.Scenario)
		}
	}
	if i := slices.IndexFunc(leaps, fails); i >= 0 {
		s = leaps[i]
	}
	if bare := essentials(s); fails(bare) {
		return bare
	}
	return s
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

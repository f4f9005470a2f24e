package judge

import (
	"cmp"
	"context"
	"time"

	"snakelab/core"
	"snakelab/core/judge/internal/suite"
	"snakelab/core/lab"
)

// hangBudget is what shrinking may spend on runs that time out. Each is charged
// its limit, not its time on the clock, so that a busy machine finds the same game.
const hangBudget = 14 * time.Second

// smallBoard is the largest board that is easy to follow by eye.
const smallBoard = 10

// A shrinker looks for a smaller game with the same fault.
type shrinker struct {
	*checker
	limit    time.Duration
	best     trial
	runs     int
	hung     time.Duration
	cutShort bool
	err      error
}

// shrink returns the smallest failure that it finds, and whether its budget stopped it.
func (c *checker) shrink(ctx context.Context, first trial) (trial, bool, error) {
	s := &shrinker{checker: c}
	if first.fault == hang {
		// A hang shows long before the limit. Only the last game must be held to all of it.
		s.search(ctx, first, c.Limit/4)
		confirmed, err := c.play(ctx, s.best.game, c.Limit)
		if err = cmp.Or(s.err, err); err != nil || confirmed.fault == hang {
			return confirmed, s.cutShort, err
		}
	}
	s.search(ctx, first, c.Limit)
	return s.best, s.cutShort, s.err
}

func (s *shrinker) search(ctx context.Context, first trial, limit time.Duration) {
	s.best, s.limit = first, limit
	fails := func(candidate core.Scenario) bool { return s.fails(ctx, candidate) }

	// A stored witness is as small as its mistake allows, which step by step may be out of reach.
	for _, witness := range suite.Witnesses() {
		if suite.Compare(witness, s.best.game.Scenario) >= 0 || fails(witness) {
			break
		}
	}
	// So may a small board, and the check stopped before it came to the generated ones.
	for _, g := range s.standard {
		if s.best.game.Size() > smallBoard && g.Origin == suite.Generated && g.Size() <= smallBoard {
			fails(g.Scenario)
		}
	}
	fails(essentials(s.best.game.Scenario))
	lab.Shrink(s.best.game.Scenario, fails) // its result is the last that fails kept
}

// fails tries a candidate, and keeps it if it has the same fault.
func (s *shrinker) fails(ctx context.Context, candidate core.Scenario) bool {
	game := s.best.game.Changed(candidate)
	if game.Input() == s.best.game.Input() {
		return true
	}
	if _, free := s.known[game.Input()]; !free {
		if s.runs >= len(s.standard) || s.hung+s.limit > max(hangBudget, s.Limit) {
			s.cutShort = true
		}
		if s.cutShort || s.err != nil {
			return false
		}
		s.runs++
		s.progress(shrinking, s.runs, 0)
	}
	t, err := s.play(ctx, game, s.limit)
	if err != nil {
		s.err = err
		return false
	}
	if t.fault == hang {
		s.hung += s.limit
	}
	if t.fault != hang || s.limit == s.Limit {
		s.record(t)
	}
	if t.fault == s.best.fault {
		s.best = t
		return true
	}
	return false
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

package judge

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"snakelab/core/judge/internal/prose"
	"snakelab/core/judge/internal/suite"
)

// A checker is one check under way. After an error it makes no more runs, so its
// stages need look at err only before they conclude something from a run that was not made.
type checker struct {
	Options
	prose.Language
	program  Program
	standard []suite.Game // the suite, never a shortened one
	err      error

	// These hold only the runs that one worker alone would have made too.
	known    map[string]*trial // by input
	evidence []*trial
	spent    effort

	// A hang shows long before the limit, so after the first the runs get a quarter of it,
	// unless the program has turned out to be merely slow.
	hurried, slow bool
}

// An effort is an amount of running. A runaway is charged a fixed time, not its
// time on the clock, so that a busy machine comes to the same report.
type effort struct {
	runs int
	hung time.Duration
}

// errSpent ends a check early, with what it has found.
var errSpent = errors.New("the check has used up its budget")

// budget is what a whole check may spend: less than three passes, since workers run a little ahead.
func (c *checker) budget() effort {
	hangs := 16 * time.Second
	if c.program.isFunc {
		hangs /= 2 // somebody is waiting at a prompt
	}
	return effort{len(c.standard) * 14 / 5, max(hangs, 3*c.Limit)}
}

func (e effort) reaches(limit effort) bool { return e.runs >= limit.runs || e.hung >= limit.hung }

// progress tells of a check under way. A total of 1 is no news.
func (c *checker) progress(stage phrase, done, total int) {
	switch {
	case c.Progress == nil:
	case total > 1:
		c.Progress(fmt.Sprintf("%s: %d/%d", c.Say(stage), done, total))
	default:
		c.Progress(fmt.Sprintf("%s: %d", c.Say(stage), c.spent.runs))
	}
}

// playUntil returns the trials of the games, up to the first of which stop is true.
// It returns fewer only after an error.
func (c *checker) playUntil(ctx context.Context, stage phrase, games []suite.Game, stop func(*trial) bool) (trials []*trial) {
	for len(trials) < len(games) && c.err == nil {
		if c.spent.reaches(c.budget()) {
			c.err = errSpent
			break
		}
		rest := games[len(trials):]
		rest = rest[:min(len(rest), c.budget().runs-c.spent.runs)]
		batch := c.playAhead(ctx, stage, rest, func(t *trial) bool { return t.dear() || stop(t) })
		for _, t := range batch {
			trials = append(trials, c.record(t))
		}
		if len(batch) > 0 && stop(trials[len(trials)-1]) {
			break
		}
	}
	return trials
}

// playOne returns the trial of a game, or nil after an error.
func (c *checker) playOne(ctx context.Context, stage phrase, game suite.Game) *trial {
	if trials := c.playUntil(ctx, stage, []suite.Game{game}, never); len(trials) > 0 {
		return trials[0]
	}
	return nil
}

func (c *checker) tried(g suite.Game) bool { return c.known[g.Input()] != nil }

func never(*trial) bool { return false }

func (c *checker) record(t *trial) *trial {
	if earlier := c.known[t.input]; earlier != nil {
		return earlier
	}
	c.known[t.input], c.evidence = t, append(c.evidence, t)
	c.spent.runs++
	switch {
	case t.fault == hang:
		c.spent.hung += t.limit
		c.hurried = !c.slow
	case c.ranAway(t):
		c.spent.hung += time.Second / 4
	}
	return t
}

// confirm holds a hurried time-out to the whole limit, and reports whether the trial stands.
// If it does not, all hurried time-outs are forgotten.
func (c *checker) confirm(ctx context.Context, t *trial) bool {
	if !t.hurried(c.Limit) {
		return true
	}
	again, err := c.run(ctx, t.game, c.Limit)
	if err != nil {
		c.err = err
		return false
	}
	if again.fault == hang {
		t.limit = c.Limit
		return true
	}
	c.hurried, c.slow, c.spent.hung = false, true, 0
	c.evidence = slices.DeleteFunc(c.evidence, func(t *trial) bool { return t.hurried(c.Limit) })
	clear(c.known)
	for _, t := range c.evidence {
		c.known[t.input] = t
	}
	c.record(again)
	return false
}

func (c *checker) run(ctx context.Context, game suite.Game, limit time.Duration) (*trial, error) {
	input := game.Input()
	result, err := c.program.Run(ctx, input, limit)
	// A program that timed out without working for it is asleep, or the machine stalled.
	if err == nil && result.End == TimedOut && limit == c.Limit && result.CPU < limit*3/4 {
		result, err = c.program.Run(ctx, input, 2*limit)
	}
	return newTrial(game, input, result, limit), err
}

// play runs the program on a game, unless it has run on it before.
func (c *checker) play(ctx context.Context, game suite.Game) (*trial, error) {
	if t := c.known[game.Input()]; t != nil {
		return t, nil
	}
	if c.hurried {
		return c.run(ctx, game, c.Limit/4)
	}
	return c.run(ctx, game, c.Limit)
}

// playAhead lets workers run ahead, and drops what they find past the first trial of which stop is true.
func (c *checker) playAhead(ctx context.Context, stage phrase, games []suite.Game, stop func(*trial) bool) (trials []*trial) {
	type played struct {
		trial *trial
		stop  bool
		err   error
	}
	results := make([]chan played, len(games))
	todo := make(chan int, len(games))
	for i := range games {
		results[i] = make(chan played, 1)
		todo <- i
	}
	close(todo)

	running, cancel := context.WithCancel(ctx)
	var workers sync.WaitGroup
	defer workers.Wait()
	defer cancel()
	for range min(c.Workers, len(games)) {
		workers.Go(func() {
			for i := range todo {
				t, err := c.play(running, games[i])
				result := played{t, err != nil || stop(t), err}
				results[i] <- result
				if result.stop || running.Err() != nil {
					return // every earlier game is already taken
				}
			}
		})
	}

	for _, next := range results {
		var result played
		select {
		case <-ctx.Done():
			result.err = ctx.Err()
		case result = <-next:
		}
		if c.err = result.err; c.err != nil {
			break
		}
		trials = append(trials, result.trial)
		c.progress(stage, len(trials), len(games))
		if result.stop {
			break
		}
	}
	return trials
}

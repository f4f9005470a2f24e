package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"snakelab/core/internal/trait"
	"snakelab/internal/text"
)

// A checker is one check under way. After an error it makes no more runs, so its
// stages need look at err only before they conclude something from a run that was not made.
type checker struct {
	Options
	program  Program
	standard []game // the suite, never a shortened one
	err      error

	// These hold only the runs that one worker alone would have made too.
	known    map[string]*trial // by input
	evidence []*trial
	spent    effort

	// A hang shows long before the limit, so after the first the runs get less time,
	// unless the program has turned out to be merely slow.
	hurried, slow bool
	longest       time.Duration // the most processor time of a run that gave a number
	tooLong       int           // the fewest cellSeconds of a game that was lost to debug output, or 0

	// The survey sets these if some games get no answer.
	spare    []game          // more games, whose turns never run out
	noAnswer trait.Condition // a flag that most of those games have, and hardly any other
}

// An effort is an amount of running. It counts runs and not their time, so that a busy machine comes to the same report.
type effort struct {
	runs     int
	runaways int // runs that had to be stopped
}

// wholeLimit is how many runaways a hang counts as, if it was given all of the time limit.
const wholeLimit = 8

// errSpent ends a check early, with what it has found.
var errSpent = errors.New("the check has used up its budget")

// budget is what a whole check may spend: less than three passes, since workers run a little ahead.
func (c *checker) budget() effort { return effort{runs: len(c.standard) * 14 / 5, runaways: 48} }

// limit is that of the next run. In a hurry it is a little more than four times what the slowest answer took.
func (c *checker) limit() time.Duration {
	if !c.hurried {
		return c.Limit
	}
	return min(c.Limit/4, c.Limit/25+4*cmp.Or(c.longest, c.Limit/50))
}

// excused reports whether a run was lost to the debug output of a program that is known to have some. It says nothing of the logic.
func (c *checker) excused(t *trial) bool {
	return t.printsTooMuch() && slices.ContainsFunc(c.evidence, (*trial).noisy)
}

func (c *checker) ranAway(t *trial) bool { return t.costly() && !c.excused(t) }

// The stages of a check.
const (
	trying     text.Phrase = "trying games"
	shrinking  text.Phrase = "shrinking the failure"
	diagnosing text.Phrase = "testing a diagnosis"
	probing    text.Phrase = "testing a clue"
)

func (e effort) reaches(limit effort) bool {
	return e.runs >= limit.runs || e.runaways >= limit.runaways
}

// progress tells of a check under way. A total of 1 is no news.
func (c *checker) progress(stage text.Phrase, done, total int) {
	switch {
	case c.Progress == nil:
	case total > 1:
		c.Progress(fmt.Sprintf("%s: %d/%d", language(c.Korean).Say(stage), done, total))
	default:
		c.Progress(fmt.Sprintf("%s: %d", language(c.Korean).Say(stage), c.spent.runs))
	}
}

// playUntil returns the trials of the games, up to the first of which stop is true.
// It returns fewer only after an error.
func (c *checker) playUntil(ctx context.Context, stage text.Phrase, games []game, stop func(*trial) bool) (trials []*trial) {
	for len(trials) < len(games) && c.err == nil {
		if c.spent.reaches(c.budget()) {
			c.err = errSpent
			break
		}
		rest := games[len(trials):]
		rest = rest[:min(len(rest), c.budget().runs-c.spent.runs)]
		batch := c.playAhead(ctx, stage, rest, func(t *trial) bool { return t.costly() || stop(t) })
		for _, t := range batch {
			trials = append(trials, c.record(t))
		}
		if len(batch) > 0 && stop(trials[len(trials)-1]) {
			break
		}
	}
	return trials
}

func (c *checker) tried(g game) bool { return c.known[g.input] != nil }

func never(*trial) bool { return false }

func (c *checker) record(t *trial) *trial {
	if earlier := c.known[t.game.input]; earlier != nil {
		return earlier
	}
	c.known[t.game.input], c.evidence = t, append(c.evidence, t)
	c.spent.runs++
	switch {
	case t.numeric():
		c.longest = max(c.longest, t.run.CPU)
	case c.excused(t):
		c.tooLong = min(cmp.Or(c.tooLong, math.MaxInt), t.game.cellSeconds())
	case t.fault == hang && !t.provisional(c.Limit):
		c.spent.runaways += wholeLimit
		c.hurried = !c.slow
	case t.costly():
		c.spent.runaways++
	}
	return t
}

// confirm holds a provisional time-out to the whole limit, and reports whether the trial stands.
// If it does not, all provisional time-outs are forgotten.
func (c *checker) confirm(ctx context.Context, t *trial) bool {
	if !t.provisional(c.Limit) {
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
	c.hurried, c.slow, c.spent.runaways = false, true, 0
	c.evidence = slices.DeleteFunc(c.evidence, func(t *trial) bool { return t.provisional(c.Limit) })
	clear(c.known)
	for _, t := range c.evidence {
		c.known[t.game.input] = t
	}
	c.record(again)
	return false
}

func (c *checker) run(ctx context.Context, g game, limit time.Duration) (*trial, error) {
	result, err := c.program.Run(ctx, g.input, limit)
	// A program that timed out without working for it is asleep, or the machine stalled.
	if err == nil && result.End == TimedOut && limit == c.Limit && result.CPU < limit*3/4 {
		result, err = c.program.Run(ctx, g.input, 2*limit)
	}
	return newTrial(g, result, limit), err
}

// play runs the program on a game, unless it has run on it before.
func (c *checker) play(ctx context.Context, g game) (*trial, error) {
	if t := c.known[g.input]; t != nil {
		return t, nil
	}
	if c.tooLong > 0 && g.cellSeconds() >= c.tooLong {
		return newTrial(g, Result{End: Flooded}, c.Limit), nil // it would print still more
	}
	return c.run(ctx, g, c.limit())
}

// playAhead lets workers run ahead, and drops what they find past the first trial of which stop is true.
func (c *checker) playAhead(ctx context.Context, stage text.Phrase, games []game, stop func(*trial) bool) (trials []*trial) {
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

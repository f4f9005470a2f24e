package judge

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"maps"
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

	stage    text.Phrase // the line of progress, which takes the runs made and mostRuns
	mostRuns int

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

func (e effort) reaches(limit effort) bool {
	return e.runs >= limit.runs || e.runaways >= limit.runaways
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

// playUntil returns the trials of the games, up to the first of which stop is true.
// It returns fewer only after an error.
func (c *checker) playUntil(ctx context.Context, games []game, stop func(*trial) bool) (trials []*trial) {
	for len(trials) < len(games) && c.err == nil {
		for t := range c.playAhead(ctx, games[len(trials):]) {
			trials = append(trials, t)
			if stop(t) {
				return trials
			}
			if t.costly() {
				break // it may change how the rest are to be run
			}
		}
	}
	return trials
}

// playAhead records and yields the trials of the games in order. Workers run ahead, and what nobody asks for is dropped.
func (c *checker) playAhead(ctx context.Context, games []game) iter.Seq[*trial] {
	type result struct {
		index int
		trial *trial
		err   error
	}
	return func(yield func(*trial) bool) {
		var workers sync.WaitGroup
		defer workers.Wait()
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		var ahead []*trial // of the games that have started; nil while one runs
		ended := make(chan result, c.Workers)
		for done, running := 0, 0; done < len(games) && c.err == nil; {
			switch next := len(ahead); {
			case ctx.Err() != nil:
				c.err = ctx.Err()
			case c.spent.reaches(c.budget()):
				c.err = errSpent
			case done < next && ahead[done] != nil:
				if !yield(c.record(ahead[done])) {
					return
				}
				done++
			case next < len(games) && running < c.Workers:
				ahead = append(ahead, c.foreseen(games[next]))
				if ahead[next] == nil {
					limit := c.limit()
					workers.Go(func() {
						t, err := c.run(ctx, games[next], limit)
						ended <- result{next, t, err}
					})
					running++
				}
			default:
				r := <-ended
				ahead[r.index], c.err = r.trial, r.err
				running--
			}
		}
	}
}

// foreseen returns the trial of a game that needs no run, or nil.
func (c *checker) foreseen(g game) *trial {
	if !c.tried(g) && c.tooLong > 0 && g.cellSeconds() >= c.tooLong {
		return newTrial(g, Result{End: Flooded}, c.Limit) // it would print still more
	}
	return c.known[g.input]
}

func (c *checker) tried(g game) bool { return c.known[g.input] != nil }

func never(*trial) bool { return false }

func (c *checker) record(t *trial) *trial {
	if earlier := c.known[t.game.input]; earlier != nil {
		return earlier
	}
	c.known[t.game.input], c.evidence = t, append(c.evidence, t)
	c.spent.runs++
	c.Progress(c.Language().Say(c.stage, c.spent.runs, c.mostRuns))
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
	maps.DeleteFunc(c.known, func(_ string, t *trial) bool { return t.provisional(c.Limit) })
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

package judge

import (
	"context"
	"fmt"
	"sync"
	"time"

	"snakelab/core/judge/internal/suite"
)

// A checker is one check under way.
type checker struct {
	Options
	program  Program
	standard []suite.Game // the suite, never a shortened one

	// These hold only the runs that one worker alone would have made too.
	known    map[string]Result // by input
	evidence []trial
}

// progress tells of a check under way. A total of 0 is unknown.
func (c *checker) progress(stage phrase, done, total int) {
	if c.Progress == nil {
		return
	}
	line := fmt.Sprintf("%s: %d", language{c.Korean}.say(stage), done)
	if total > 0 {
		line += fmt.Sprint("/", total)
	}
	c.Progress(line)
}

// play runs the program on a game, unless it has run on it before.
func (c *checker) play(ctx context.Context, game suite.Game, limit time.Duration) (trial, error) {
	input := game.Input()
	if run, ok := c.known[input]; ok {
		return newTrial(game, run), nil
	}
	run, err := c.program.Run(ctx, input, limit)
	// A program that timed out without working for it is asleep, or the machine stalled.
	if err == nil && run.End == TimedOut && limit == c.Limit && run.CPU < limit*3/4 {
		run, err = c.program.Run(ctx, input, 2*limit)
	}
	return newTrial(game, run), err
}

func (c *checker) record(t trial) {
	input := t.game.Input()
	if _, ok := c.known[input]; !ok {
		c.known[input] = t.run
		c.evidence = append(c.evidence, t)
	}
}

// playUntil returns the trials of the games up to the first, in the order of the
// list, of which stop is true. Workers run ahead, and what they find past it is dropped.
func (c *checker) playUntil(ctx context.Context, stage phrase, games []suite.Game, stop func(trial) bool) ([]trial, error) {
	c.progress(stage, 0, len(games))
	trials, err := c.playAhead(ctx, stage, games, stop)
	for _, t := range trials {
		c.record(t)
	}
	return trials, err
}

func (c *checker) playAhead(ctx context.Context, stage phrase, games []suite.Game, stop func(trial) bool) ([]trial, error) {
	type played struct {
		trial trial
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
	for range c.Workers {
		workers.Go(func() {
			for i := range todo {
				t, err := c.play(running, games[i], c.Limit)
				result := played{t, err != nil || stop(t), err}
				results[i] <- result
				if result.stop || running.Err() != nil {
					return // every earlier game is already taken
				}
			}
		})
	}

	var trials []trial
	for _, next := range results {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case result := <-next:
			if result.err != nil {
				return nil, result.err
			}
			trials = append(trials, result.trial)
			c.progress(stage, len(trials), len(games))
			if result.stop {
				return trials, nil
			}
		}
	}
	return trials, nil
}

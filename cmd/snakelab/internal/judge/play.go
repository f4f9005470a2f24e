package judge

import (
	"context"
	"sync"
	"time"

	"snakelab/cmd/snakelab/internal/judge/process"
	"snakelab/cmd/snakelab/internal/judge/suite"
)

// A checker is one check under way.
type checker struct {
	Options
	program  Program
	standard []suite.Game // the suite, never a shortened one

	// These hold only the runs that one worker alone would have made too.
	known    map[string]process.Result // by input
	evidence []Trial
}

// play runs the program on a game, unless it has run on it before.
func (c *checker) play(ctx context.Context, game suite.Game, limit time.Duration) (Trial, error) {
	input := game.Input()
	if run, ok := c.known[input]; ok {
		return newTrial(game, run), nil
	}
	run, err := c.program.Run(ctx, input, limit)
	// A program that timed out without working for it is asleep, or the machine stalled.
	if err == nil && run.End == process.TimedOut && limit == c.Limit && run.CPU < limit*3/4 {
		run, err = c.program.Run(ctx, input, 2*limit)
	}
	return newTrial(game, run), err
}

func (c *checker) record(t Trial) {
	input := t.Game.Input()
	if _, ok := c.known[input]; !ok {
		c.known[input] = t.Run
		c.evidence = append(c.evidence, t)
	}
}

// playUntil returns the trials of the games up to the first, in the order of the
// list, of which stop is true. Workers run ahead, and what they find past it is dropped.
func (c *checker) playUntil(ctx context.Context, stage Stage, games []suite.Game, stop func(Trial) bool) ([]Trial, error) {
	c.Progress(stage, 0, len(games))
	trials, err := c.playAhead(ctx, stage, games, stop)
	for _, t := range trials {
		c.record(t)
	}
	return trials, err
}

func (c *checker) playAhead(ctx context.Context, stage Stage, games []suite.Game, stop func(Trial) bool) ([]Trial, error) {
	type played struct {
		trial Trial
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

	var trials []Trial
	for _, next := range results {
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case result := <-next:
			if result.err != nil {
				return nil, result.err
			}
			trials = append(trials, result.trial)
			c.Progress(stage, len(trials), len(games))
			if result.stop {
				return trials, nil
			}
		}
	}
	return trials, nil
}

// Package judge tries somebody's solution on many games. When one fails, it
// shrinks that game and looks for the misreading, or else the clue, that explains the program.
// [Check] judges a function, and [Try] any program.
//
// Unless its time runs out, what it reports depends on the program's answers alone,
// never on which of the runs that go side by side happens to finish first.
package judge

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"snakelab/internal/progress"
	"snakelab/internal/text"
)

// Options say how to judge a program. The zero value is ready to use.
type Options struct {
	Games   int           // how many to try, beside those of AddGames; 0 is 340, or 600 for a native program
	Seed    int           // chooses the generated games
	Limit   time.Duration // of one run; 0 is the program's own
	Workers int           // how many runs go side by side; 0 is one for each processor
	Korean  bool          // whether the report and the progress are in Korean

	// Progress, if set, is given a line about each run, from one goroutine at a time.
	Progress func(line string)

	own []game
}

func (o Options) withDefaults(p Program) Options {
	games := standardGames
	if p.Native {
		games = nativeGames
	}
	o.Games = cmp.Or(max(o.Games, 0), games)
	o.Limit = cmp.Or(max(o.Limit, 0), p.Limit, 2*time.Second)
	o.Workers = cmp.Or(max(o.Workers, 0), runtime.GOMAXPROCS(0))
	if p.isFunc {
		o.Workers = 1
	}
	return o
}

// Language is that of the report.
func (o Options) Language() text.Language {
	if o.Korean {
		return text.Korean
	}
	return text.English
}

// A check ends within two minutes: so long for the build and the runs, and so long for the compiler's remarks.
const (
	runningTime = 100 * time.Second
	remarksTime = 15 * time.Second
)

// timeForRuns grows in proportion if the options ask for more games, or longer runs, than any default.
func (o Options) timeForRuns(p Program) time.Duration {
	scale := max(1, float64(o.Games+len(o.own))/nativeGames) * max(1, o.Limit.Seconds()/5)
	return max(time.Duration(min(scale, 1e6)*float64(runningTime))-p.BuildTime, runningTime/10)
}

// Try judges a program, within two minutes unless the options ask for more than 600 games or 5 seconds a run.
// The error is one that the program's functions returned, or is ctx's.
func Try(ctx context.Context, program Program, options Options) (Report, error) {
	o := options.withDefaults(program)
	r := Report{Obstacles: slices.Clone(program.Obstacles), refusal: program.Refusal, isFunc: program.isFunc,
		traceLine: traceLines[program.Language], language: o.Language(), seed: o.Seed, limit: o.Limit, memory: program.Memory}
	if program.Run == nil {
		r.Verdict, r.Logic = DoesNotCompile, DoesNotCompile
		return r, nil
	}
	timed, cancel := context.WithTimeout(ctx, o.timeForRuns(program))
	defer cancel()
	games, standard := suiteOf(o.Games, o.Seed, o.own), suiteOf(max(o.Games, standardGames), o.Seed, o.own)

	if o.Progress == nil {
		task := progress.Start("Check", 0)
		defer task.End()
		o.Progress = func(string) { task.Step() }
	}
	var c *checker
	for next := &program; next != nil; {
		c = &checker{Options: o, program: *next, standard: standard, known: map[string]*trial{}}
		c.findFailure(timed, games, &r)
		if next = c.workRound(timed, r.first); next != nil {
			r.Obstacles = append(r.Obstacles, next.Obstacles...)
		}
	}
	if r.first != nil {
		c.examine(timed, &r)
	}
	if r.first != nil && c.program.Remarks != nil && c.canReport() {
		timed, cancel := context.WithTimeout(ctx, remarksTime)
		defer cancel()
		r.warnings, r.sanitizer, c.err = c.program.Remarks(timed, r.failure.game.input)
	}
	if !c.canReport() || r.Games == 0 || ctx.Err() != nil {
		return Report{}, cmp.Or(ctx.Err(), c.err)
	}
	c.conclude(&r)
	return r, nil
}

// findFailure tries the games until the logic fails, and notes where a real judge would have stopped.
func (c *checker) findFailure(ctx context.Context, games []game, r *Report) {
	c.stage, c.mostRuns = "trying games: %d/%d", len(games)
	r.Games, r.first, r.excused, r.planned = 0, nil, 0, len(games)
	for r.Games < len(games) && r.first == nil && c.err == nil {
		for _, t := range c.playUntil(ctx, games[r.Games:], (*trial).failed) {
			r.Games++
			if r.rejected == nil && t.rejected() {
				r.rejected = t
			}
			if c.excused(t) {
				r.excused++
			} else if t.failed() {
				r.first = t
			}
		}
	}
}

// canReport is true unless an error has spoiled the check. One that only ended it early leaves what was found.
func (c *checker) canReport() bool {
	return c.err == nil || errors.Is(c.err, errSpent) || errors.Is(c.err, errStuck) || errors.Is(c.err, context.DeadlineExceeded)
}

func (c *checker) conclude(r *Report) {
	r.Verdict, r.Logic = Pass, Pass
	if r.rejected != nil {
		r.Verdict, r.Input = r.rejected.verdict(), r.shown().game.input
	}
	if r.failure != nil {
		r.Logic = faults[r.failure.fault].verdict
	}
	if r.refusal != "" {
		r.Verdict = DoesNotCompile
	}
	if slices.ContainsFunc(c.evidence, (*trial).noisy) {
		r.Obstacles = append(r.Obstacles, Obstacle{Name: DebugOutput})
	}
}

// Package judge tries somebody's solution on many games. When one fails, it
// shrinks that game and looks for the misreading, or else the clue, that explains the program.
// [Check] judges a function, and [Try] any program.
//
// What it reports depends on the program's answers alone, never on which of the
// runs that go side by side happens to finish first.
package judge

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"time"

	"snakelab/core/judge/internal/prose"
	"snakelab/core/judge/internal/suite"
	"snakelab/internal/progress"
)

// Options say how to judge a program. The zero value is ready to use.
type Options struct {
	Games   int           // how many to try, beside Inputs; 0 is 340, or 600 for a native program
	Seed    int           // chooses the generated games
	Inputs  []string      // more games to try, each within the problem's limits; see [ReadInputs]
	Limit   time.Duration // of one run; 0 is the program's own
	Workers int           // how many runs go side by side; 0 is one for each processor
	Korean  bool          // whether the report and the progress are in Korean

	// Progress, if set, is given a line about each run, from one goroutine at a time.
	Progress func(line string)
}

func (o Options) withDefaults(p Program) Options {
	games := suite.Standard
	if p.Native {
		games = suite.Native
	}
	o.Games = cmp.Or(max(o.Games, 0), games)
	o.Limit = cmp.Or(max(o.Limit, 0), p.Limit, 2*time.Second)
	o.Workers = cmp.Or(max(o.Workers, 0), runtime.GOMAXPROCS(0))
	if p.isFunc {
		o.Workers = 1
	}
	return o
}

// Try judges a program. The error is one that the program's functions returned, or tells of a bad input among the options.
func Try(ctx context.Context, program Program, options Options) (Report, error) {
	o := options.withDefaults(program)
	r := Report{
		Obstacles: slices.Clone(program.Obstacles), refusal: program.Refusal, isFunc: program.isFunc,
		language: prose.Language{Korean: o.Korean}, seed: o.Seed, limit: o.Limit,
	}
	if program.Run == nil {
		r.Verdict, r.Logic = DoesNotCompile, DoesNotCompile
		return r, nil
	}
	own, err := suite.Own(o.Inputs)
	if err != nil {
		return Report{}, err
	}
	standard := suite.Games(max(o.Games, suite.Standard), o.Seed, own)
	games := standard
	if o.Games < suite.Standard {
		games = suite.Games(o.Games, o.Seed, own)
	}

	if program.isFunc && o.Progress == nil {
		task := progress.Start("Check", 0)
		defer task.End()
		o.Progress = func(string) { task.Step() }
	}
	var c *checker
	for next := &program; next != nil; {
		c = &checker{Options: o, Language: r.language, program: *next, standard: standard, known: map[string]*trial{}}
		c.findFailure(ctx, games, &r)
		if next = c.workRound(ctx, r.first); next != nil {
			r.Obstacles = append(r.Obstacles, next.Obstacles...)
		}
	}
	if r.first != nil {
		c.examine(ctx, &r)
	}
	if c.err != nil && (r.first == nil || !c.endedEarly()) {
		return Report{}, c.err
	}
	c.conclude(&r)
	return r, nil
}

// findFailure tries the games until the logic fails, and notes where a real judge would have stopped.
func (c *checker) findFailure(ctx context.Context, games []suite.Game, r *Report) {
	r.Games, r.first, r.drowned = 0, nil, 0
	for r.Games < len(games) && r.first == nil && c.err == nil {
		for _, t := range c.playUntil(ctx, trying, games[r.Games:], (*trial).failed) {
			r.Games++
			if r.rejected == nil && t.rejected() {
				r.rejected = t
			}
			if c.excused(t) {
				r.drowned++
			} else if t.failed() {
				r.first = t
			}
		}
	}
}

// excused reports whether a run was lost to the debug output of a program that is known to have some.
func (c *checker) excused(t *trial) bool {
	return t.drowned() && slices.ContainsFunc(c.evidence, (*trial).noisy)
}

func (c *checker) workRound(ctx context.Context, first *trial) (next *Program) {
	if first == nil || c.err != nil {
		return nil
	}
	if c.program.WorkRound != nil {
		next, c.err = c.program.WorkRound(ctx, first.input)
	}
	if next == nil && c.err == nil {
		next, c.err = c.withoutHabit(ctx, first)
	}
	if c.err != nil {
		return nil
	}
	return next
}

// examine shrinks the first failure, and explains the program.
func (c *checker) examine(ctx context.Context, r *Report) {
	sameFault := func(t *trial) bool { return t.fault == r.first.fault && !c.excused(t) }
	r.failure, r.cutShort = c.shrink(ctx, r.first, sameFault, len(c.standard)/2)
	r.explanation, r.Diagnosis = c.explain(ctx)
	// Shrinking prefers a small board, however many turns it takes. A clue may have met a far shorter input.
	const longInput = 60 // bytes
	for _, clue := range r.clues {
		if sameFault(clue.failing) && len(clue.failing.input)+longInput < len(r.failure.input) {
			r.failure = clue.failing
		}
	}
	if c.program.Remarks != nil && (c.err == nil || c.endedEarly()) {
		r.warnings, r.sanitizer, c.err = c.program.Remarks(ctx, r.failure.input)
	}
}

func (c *checker) endedEarly() bool { return errors.Is(c.err, errSpent) || errors.Is(c.err, errStuck) }

func (c *checker) conclude(r *Report) {
	r.Verdict, r.Logic = Pass, Pass
	if r.rejected != nil {
		r.Verdict, r.Input = r.rejected.verdict(), r.shown().input
	}
	if r.failure != nil {
		r.Logic = r.failure.fault.verdict()
	}
	if r.refusal != "" {
		r.Verdict = DoesNotCompile
	}
	if slices.ContainsFunc(c.evidence, (*trial).noisy) {
		r.Obstacles = append(r.Obstacles, Obstacle{Name: DebugOutput})
	}
}

// Package judge tries somebody's solution on many games. When one fails, it
// shrinks that game and looks for the misreading that explains the program.
//
// What it reports depends on the program's answers alone, never on which of the
// runs that go side by side happens to finish first.
package judge

import (
	"context"
	"time"

	"snakelab/cmd/snakelab/internal/judge/process"
	"snakelab/cmd/snakelab/internal/judge/suite"
	"snakelab/core"
)

// A Program is a solution that is ready to run. Its runs may overlap.
type Program interface {
	Run(ctx context.Context, input string, limit time.Duration) (process.Result, error)
}

// A Stage is one part of a check.
type Stage int

// The stages, in their order.
const (
	Building Stage = iota
	Trying
	Shrinking
	Diagnosing
)

// Options say how to check a program.
type Options struct {
	Games   int          // how many games to try, beside Own
	Seed    int          // chooses the generated games
	Own     []suite.Game // the user's games
	Limit   time.Duration
	Workers int // how many runs go side by side

	// Progress hears of each run, from one goroutine at a time. A total of 0 is unknown.
	Progress func(stage Stage, done, total int)
}

// A Verdict is the result of a check in a word.
type Verdict string

// The verdicts.
const (
	Pass           Verdict = "pass"
	Wrong          Verdict = "wrong"
	Crash          Verdict = "crash"
	Timeout        Verdict = "timeout"
	DoesNotCompile Verdict = "does not compile"
)

// A Report is all that a check found.
type Report struct {
	Verdict  Verdict
	Games    int // those tried, up to and including the first that failed
	Seed     int
	Limit    time.Duration
	Compiler string // its complaint, for DoesNotCompile

	Failure   *Trial // the smallest found; nil for Pass and DoesNotCompile
	Origin    suite.Origin
	CutShort  bool // shrinking ran out of its budget
	Diagnosis Diagnosis
}

// A Diagnosis is the smallest set of misreadings that predicts all of a program's answers.
type Diagnosis struct {
	Rules   core.Rules // Official if there is none
	Answers int        // how many it predicted
	Crashes int        // runs that crashed on an apple that Rules put off the board
	Masked  core.Rules // misreadings that the program may have too, since Rules hide them
}

// Check judges a program. The error is ctx's, or tells that the program could not be started.
func Check(ctx context.Context, program Program, options Options) (Report, error) {
	c := &checker{program: program, Options: options, known: map[string]process.Result{}}
	c.standard = suite.Games(max(options.Games, suite.Standard), options.Seed, options.Own)
	games := c.standard
	if options.Games < suite.Standard {
		games = suite.Games(options.Games, options.Seed, options.Own)
	}
	report := Report{Verdict: Pass, Seed: options.Seed, Limit: options.Limit}
	trials, err := c.playUntil(ctx, Trying, games, func(t Trial) bool { return t.Fault != None })
	if err != nil {
		return Report{}, err
	}
	report.Games = len(trials)
	first := trials[len(trials)-1]
	if first.Fault == None {
		return report, nil
	}

	smallest, cutShort, err := c.shrink(ctx, first)
	if err != nil {
		return Report{}, err
	}
	report.Verdict, report.Origin = first.Fault.verdict(), first.Game.Origin
	report.Failure, report.CutShort = &smallest, cutShort
	if first.Fault == WrongNumber {
		report.Diagnosis, err = c.diagnose(ctx)
	}
	return report, err
}

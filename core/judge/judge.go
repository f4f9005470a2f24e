// Package judge tries somebody's solution on many games. When one fails, it
// shrinks that game and looks for the misreading that explains the program.
//
// What it reports depends on the program's answers alone, never on which of the
// runs that go side by side happens to finish first.
package judge

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"snakelab/core"
	"snakelab/core/judge/internal/suite"
)

// Options say how to judge a program. The zero value is ready to use.
type Options struct {
	Games   int           // how many to try, beside Inputs; 0 is 340, or 600 for a native program
	Seed    int           // chooses the generated games
	Inputs  []string      // more games to try, each within the problem's limits; see [ReadInputs]
	Limit   time.Duration // of one run; 0 is two seconds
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
	o.Limit = cmp.Or(max(o.Limit, 0), 2*time.Second)
	o.Workers = cmp.Or(max(o.Workers, 0), runtime.GOMAXPROCS(0))
	return o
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
	Verdict   Verdict    // what a real judge would say
	Diagnosis core.Rules // the fewest misreadings that predict all of the program's answers, or none
	Games     int        // those tried, up to and including the first that failed
	Input     string     // the smallest failing input found; empty if no game failed

	language language
	seed     int
	limit    time.Duration
	refusal  string
	failure  *trial // the run on Input
	origin   suite.Origin
	cutShort bool // shrinking ran out of its budget
	support  support
}

// Try judges a program. The error is that of its Run, or tells of a bad input among the options.
func Try(ctx context.Context, program Program, options Options) (Report, error) {
	o := options.withDefaults(program)
	report := Report{Verdict: Pass, language: language{o.Korean}, seed: o.Seed, limit: o.Limit, refusal: program.Refusal}
	if program.Refusal != "" {
		report.Verdict = DoesNotCompile
		return report, nil
	}
	own, err := suite.Own(o.Inputs)
	if err != nil {
		return Report{}, err
	}
	c := &checker{program: program, Options: o, known: map[string]Result{}}
	c.standard = suite.Games(max(o.Games, suite.Standard), o.Seed, own)
	games := c.standard
	if o.Games < suite.Standard {
		games = suite.Games(o.Games, o.Seed, own)
	}
	trials, err := c.playUntil(ctx, trying, games, func(t trial) bool { return t.fault != noFault })
	if err != nil {
		return Report{}, err
	}
	report.Games = len(trials)
	first := trials[len(trials)-1]
	if first.fault == noFault {
		return report, nil
	}

	smallest, cutShort, err := c.shrink(ctx, first)
	if err != nil {
		return Report{}, err
	}
	report.Verdict, report.origin = first.fault.verdict(), first.game.Origin
	report.failure, report.Input, report.cutShort = &smallest, smallest.game.Input(), cutShort
	if first.fault == wrongNumber {
		report.Diagnosis, err = c.diagnose(ctx)
		report.support = c.supportOf(report.Diagnosis)
	}
	return report, err
}

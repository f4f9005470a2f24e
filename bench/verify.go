package bench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"time"

	"snakelab/core"
	"snakelab/core/judge"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

const (
	wrongAnswer = "wrong answer"
	panics      = "panics"
)

// patience is how long a function may take over one of the judge's games.
var patience = 2 * time.Second

// verify has the judge try a function, and then tries it on the cases, which may lie
// outside the problem's limits. Either way a failure comes with a small game.
func verify(ctx context.Context, e Entrant, cases []Case) (fault, error) {
	if f, err := askJudge(ctx, e); f.problem != "" || err != nil {
		return f, err
	}
	for _, c := range cases {
		for _, s := range c.Games {
			if f := e.try(s); f.problem != "" {
				return e.shrink(ctx, s, f), ctx.Err()
			}
			if err := ctx.Err(); err != nil {
				return fault{}, err
			}
		}
	}
	return fault{}, nil
}

func askJudge(ctx context.Context, e Entrant) (fault, error) {
	var unsteady atomic.Bool
	report, err := judge.Try(ctx, judge.Func(func(_ context.Context, s core.Scenario) int {
		defer func() {
			if cause := recover(); cause != nil {
				panic(describePanic(cause))
			}
		}()
		// A submission plays one game in its life, and a benchmark many.
		first := e.Func(s)
		if first != s.Run().Seconds {
			return first
		}
		again := e.Func(s)
		if again != first {
			unsteady.Store(true)
		}
		return again
	}), judge.Options{Seed: 1, Limit: patience})
	detail := e.Name + ": " + strings.TrimSpace(report.String())
	if unsteady.Load() {
		detail = e.Name + " is right the first time that it plays a game, and wrong the second. Does it keep something from the game before?\n\n" + detail
	}
	switch {
	case err != nil || report.Verdict == judge.Pass:
		return fault{}, err
	case report.Verdict == judge.Timeout: // it still takes a processor, which would spoil the others' times
		return fault{}, errors.New(detail)
	case report.Verdict == judge.Crash:
		return fault{panics, detail}, nil
	}
	return fault{wrongAnswer, detail}, nil
}

func (e Entrant) try(s core.Scenario) (f fault) {
	defer func() {
		if cause := recover(); cause != nil {
			f = fault{panics, "panics: " + text.Visible(describePanic(cause))}
		}
	}()
	if got, want := e.Func(s), s.Run().Seconds; got != want {
		return fault{wrongAnswer, fmt.Sprintf("answers %d where the answer is %d", got, want)}
	}
	return fault{}
}

// shrink finds a small game with the fault that s showed.
func (e Entrant) shrink(ctx context.Context, s core.Scenario, f fault) fault {
	known := true // Shrink first asks about s, on which an unsteady function need not fail again
	s = lab.Shrink(s, func(smaller core.Scenario) bool {
		if known {
			known = false
			return true
		}
		if ctx.Err() != nil {
			return false
		}
		again := e.try(smaller)
		if again.problem == f.problem {
			f = again
		}
		return again.problem == f.problem
	})
	return fault{f.problem, fmt.Sprintf("%s %s, on this game:\n%v", e.Name, f.detail, s)}
}

// describePanic adds to the cause the innermost line that belongs to neither Go nor core.
// It must be called by the deferred function that recovered.
func describePanic(cause any) string {
	callers := make([]uintptr, 64)
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers)])
	for {
		frame, more := frames.Next()
		if !more || !strings.HasPrefix(frame.Function, "runtime.") && !strings.HasPrefix(frame.Function, "snakelab/core") {
			return fmt.Sprintf("%v (at %s:%d)", cause, filepath.Base(frame.File), frame.Line)
		}
	}
}

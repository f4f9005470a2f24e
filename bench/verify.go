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
	wrongAnswer text.Phrase = "wrong answer"
	panics      text.Phrase = "panics"
	refused     text.Phrase = "refused"
)

// A fault is a row's Problem and Detail. The zero one is none.
type fault struct {
	problem text.Phrase
	detail  string
}

// A suspect is a function whose answers have yet to be checked.
type suspect struct {
	name   string
	answer func(core.Scenario) int
	lang   text.Language
}

// patience is how long a function may take over one of the judge's games.
var patience = 2 * time.Second

// verify has the judge try a function, and then tries it on the cases, which may lie
// outside the problem's limits. Either way a failure comes with a small game.
func (e suspect) verify(ctx context.Context, cases []Case) (fault, error) {
	if f, err := e.askJudge(ctx); f.problem != "" || err != nil {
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

func (e suspect) askJudge(ctx context.Context) (fault, error) {
	var unsteady atomic.Bool
	report, err := judge.Try(ctx, judge.Func(func(_ context.Context, s core.Scenario) int {
		defer func() {
			if cause := recover(); cause != nil {
				panic(describePanic(cause))
			}
		}()
		// A submission plays one game in its life, and a benchmark many.
		first := e.answer(s)
		if first != s.Run().Seconds {
			return first
		}
		again := e.answer(s)
		if again != first {
			unsteady.Store(true)
		}
		return again
	}), judge.Options{Seed: 1, Limit: patience, Korean: e.lang == text.Korean})
	detail := e.name + ": " + strings.TrimSpace(report.String())
	if unsteady.Load() {
		detail = e.lang.Say("%s is right the first time that it plays a game, and wrong the second. Does it keep something from the game before?", e.name) + "\n\n" + detail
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

func (e suspect) try(s core.Scenario) (f fault) {
	defer func() {
		if cause := recover(); cause != nil {
			f = fault{panics, e.lang.Say("%s panics: %s, on this game:", e.name, text.Visible(describePanic(cause)))}
		}
	}()
	if got, want := e.answer(s), s.Run().Seconds; got != want {
		return fault{wrongAnswer, e.lang.Say("%s answers %d where the answer is %d, on this game:", e.name, got, want)}
	}
	return fault{}
}

// shrink finds a small game with the fault that s showed.
func (e suspect) shrink(ctx context.Context, s core.Scenario, f fault) fault {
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
	return fault{f.problem, f.detail + "\n" + s.String()}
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

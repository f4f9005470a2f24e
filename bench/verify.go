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

// A Fault says why an entrant has no time. The zero one is none.
type Fault struct {
	Problem text.Phrase // what stands in place of the time, such as "wrong answer"
	Detail  string      // the problem in full, with a small game if one shows it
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
func (e suspect) verify(ctx context.Context, cases []Case) (Fault, error) {
	if f, err := e.askJudge(ctx); f.Problem != "" || err != nil {
		return f, err
	}
	for _, c := range cases {
		for _, s := range c.Games {
			if f := e.try(s); f.Problem != "" {
				return e.shrink(ctx, s, f), ctx.Err()
			} else if ctx.Err() != nil {
				return f, ctx.Err()
			}
		}
	}
	return Fault{}, nil
}

func (e suspect) askJudge(ctx context.Context) (Fault, error) {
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
		return Fault{}, err
	case report.Verdict == judge.Timeout: // it still takes a processor, which would spoil the others' times
		return Fault{}, errors.New(detail)
	case report.Verdict == judge.Crash:
		return Fault{panics, detail}, nil
	}
	return Fault{wrongAnswer, detail}, nil
}

func (e suspect) try(s core.Scenario) (f Fault) {
	defer func() {
		if cause := recover(); cause != nil {
			f = Fault{panics, e.lang.Say("%s panics: %s, on this game:", e.name, text.Visible(describePanic(cause)))}
		}
	}()
	if got, want := e.answer(s), s.Run().Seconds; got != want {
		return Fault{wrongAnswer, e.lang.Say("%s answers %d where the answer is %d, on this game:", e.name, got, want)}
	}
	return Fault{}
}

// shrink finds a small game with the fault that s showed.
func (e suspect) shrink(ctx context.Context, s core.Scenario, f Fault) Fault {
	asked := 0
	s = lab.Shrink(s, func(smaller core.Scenario) bool {
		if asked++; asked == 1 || ctx.Err() != nil {
			return asked == 1 // that is about s itself, on which an unsteady function need not fail again
		}
		again := e.try(smaller)
		if again.Problem == f.Problem {
			f = again
		}
		return again.Problem == f.Problem
	})
	return Fault{f.Problem, f.Detail + "\n" + s.String()}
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

package judge

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"snakelab/cmd/snakelab/internal/judge/process"
	"snakelab/cmd/snakelab/internal/judge/suite"
	"snakelab/core"
)

type programFunc func(ctx context.Context, input string, limit time.Duration) (process.Result, error)

func (f programFunc) Run(ctx context.Context, input string, limit time.Duration) (process.Result, error) {
	return f(ctx, input, limit)
}

const testLimit = 2 * time.Second

func options(workers int) Options {
	return Options{Games: suite.Standard, Seed: 1, Limit: testLimit, Workers: workers, Progress: func(Stage, int, int) {}}
}

// check also holds every input that the program is given to the problem's limits.
func check(t *testing.T, p Program, workers int) Report {
	t.Helper()
	guarded := programFunc(func(ctx context.Context, input string, limit time.Duration) (process.Result, error) {
		if err := parse(input).StrictErr(); err != nil {
			return process.Result{}, err
		}
		return p.Run(ctx, input, limit)
	})
	r, err := Check(t.Context(), guarded, options(workers))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func parse(input string) core.Scenario {
	s, _ := core.Parse(input) // the scenario carries the error
	return s
}

func TestBothStylesPass(t *testing.T) {
	t.Parallel()
	for _, byLegs := range []bool{false, true} {
		if r := check(t, solution{byLegs: byLegs}, 2); r.Verdict != Pass || r.Games != suite.Standard {
			t.Errorf("%s after %d games: %+v", r.Verdict, r.Games, r.Failure)
		}
	}
}

func TestReportDoesNotDependOnScheduling(t *testing.T) {
	t.Parallel()
	for _, s := range []solution{{mutation: mutation{site: "no apple just after a turn"}}, {rules: core.ApplesStay}} {
		jittery := programFunc(func(ctx context.Context, input string, limit time.Duration) (process.Result, error) {
			for range rand.IntN(4) {
				runtime.Gosched()
			}
			return s.Run(ctx, input, limit)
		})
		if alone, crowded := check(t, s, 1), check(t, jittery, 16); !reflect.DeepEqual(alone, crowded) {
			t.Errorf("one worker: %+v\nsixteen: %+v", alone, crowded)
		}
	}
}

// slow pretends that a right program needs the given processor time, and adds up the time that its runs take.
func slow(spent *atomic.Int64, needs func(core.Scenario) time.Duration) Program {
	return programFunc(func(ctx context.Context, input string, limit time.Duration) (process.Result, error) {
		need := needs(parse(input))
		spent.Add(int64(min(need, limit)))
		if need > limit {
			return process.Result{End: process.TimedOut, CPU: limit}, nil
		}
		return solution{}.Run(ctx, input, limit)
	})
}

func TestShrinkingAHangKeepsToItsBudget(t *testing.T) {
	t.Parallel()
	var spent atomic.Int64
	r := check(t, slow(&spent, func(s core.Scenario) time.Duration {
		if s.Run().Seconds > 5000 {
			return time.Hour
		}
		return 0
	}), 1)
	if r.Verdict != Timeout || r.Failure.Expected <= 5000 || !r.CutShort {
		t.Errorf("%s, cut short %t, on %v", r.Verdict, r.CutShort, r.Failure.Game)
	}
	if total := time.Duration(spent.Load()); total > hangBudget+2*testLimit {
		t.Errorf("spent %v on time-outs", total)
	}
}

func TestAShrunkTimeoutExceedsTheWholeLimit(t *testing.T) {
	t.Parallel()
	needs := func(s core.Scenario) time.Duration { return time.Duration(s.Size()) * testLimit / 8 }
	if r := check(t, slow(new(atomic.Int64), needs), 2); r.Verdict != Timeout || r.Failure.Game.Size() != 9 {
		t.Errorf("%s on %v", r.Verdict, r.Failure.Game)
	}
}

func TestALargeFailureGivesWayToASmallGeneratedOne(t *testing.T) {
	t.Parallel()
	games := suite.Games(suite.Standard, 1, nil)
	only := games[slices.IndexFunc(games, func(g suite.Game) bool { return g.Origin == suite.Generated })]
	picky := programFunc(func(ctx context.Context, input string, limit time.Duration) (process.Result, error) {
		if input == only.Input() || parse(input).Size() == 100 {
			return process.Result{End: process.Failed}, nil
		}
		return solution{}.Run(ctx, input, limit)
	})
	if r := check(t, picky, 2); r.Origin != suite.Edge || r.Failure.Game.Input() != only.Input() {
		t.Errorf("failed first on a game of origin %s, and shrunk to %v", r.Origin, r.Failure.Game)
	}
}

func TestAStalledRunIsRepeated(t *testing.T) {
	t.Parallel()
	var runs atomic.Int64
	stalled := programFunc(func(ctx context.Context, input string, limit time.Duration) (process.Result, error) {
		if runs.Add(1) == 5 {
			return process.Result{End: process.TimedOut, CPU: time.Millisecond}, nil
		}
		return solution{}.Run(ctx, input, limit)
	})
	if r := check(t, stalled, 2); r.Verdict != Pass {
		t.Errorf("the verdict is %s", r.Verdict)
	}
}

func TestCancellingEndsEachStage(t *testing.T) {
	t.Parallel()
	for _, at := range []Stage{Trying, Shrinking, Diagnosing} {
		ctx, cancel := context.WithCancel(t.Context())
		o := options(2)
		o.Progress = func(stage Stage, _, _ int) {
			if stage == at {
				cancel()
			}
		}
		obedient := programFunc(func(ctx context.Context, input string, limit time.Duration) (process.Result, error) {
			run, _ := solution{rules: core.TailIsFree}.Run(ctx, input, limit)
			return run, ctx.Err()
		})
		if _, err := Check(ctx, obedient, o); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled in stage %d: %v", at, err)
		}
		cancel()
	}
}

func TestCompare(t *testing.T) {
	for got, want := range map[string]Fault{
		"21": None, "": Silent, "20": WrongNumber, "121": WrongNumber, "-21": WrongNumber,
		"021": Garbled, "21.0": Garbled, "0.21": Garbled, "+21": Garbled, "debug\n20": Garbled,
		"1 2\n21": TextBefore, "N: K: 21": TextBefore, "정답:21": TextBefore, "21\n21": TextBefore,
		"21\n22": TextAfter, "21 seconds": TextAfter,
	} {
		if fault := compare(got, "21"); fault != want {
			t.Errorf("%q is fault %d, want %d", got, fault, want)
		}
	}
}

package judge

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"snakelab/core"
)

type runFunc = func(ctx context.Context, input string, limit time.Duration) (Result, error)

const testLimit = 2 * time.Second

// check also holds every input that the program is given to the problem's limits, but for the one that asks whether it reads a count.
func check(t *testing.T, run runFunc, workers int) Report {
	t.Helper()
	return checkWith(t, run, Options{Seed: 1, Workers: workers})
}

func checkWith(t *testing.T, run runFunc, o Options) Report {
	t.Helper()
	guarded := func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		if err := parse(input).StrictErr(); err != nil && input != "1\n"+samples()[0].input { // the probe for a count of tests
			return Result{}, err
		}
		return run(ctx, input, limit)
	}
	r, err := Try(t.Context(), Program{Run: guarded}, o)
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
		if r := check(t, solution{byLegs: byLegs}.Run, 0); r.Verdict != Pass || r.Games != standardGames {
			t.Errorf("%s after %d games: %+v", r.Verdict, r.Games, r.failure)
		}
	}
}

func TestReportDoesNotDependOnScheduling(t *testing.T) {
	t.Parallel()
	for _, s := range []solution{{mutation: mutation{site: "no apple just after a turn"}}, {rules: core.ApplesStay}} {
		jittery := func(ctx context.Context, input string, limit time.Duration) (Result, error) {
			for range rand.IntN(4) {
				runtime.Gosched()
			}
			return s.Run(ctx, input, limit)
		}
		if alone, crowded := check(t, s.Run, 1), check(t, jittery, 16); alone.String()+alone.JSON("") != crowded.String()+crowded.JSON("") {
			t.Errorf("one worker: %+v\nsixteen: %+v", alone, crowded)
		}
	}
}

// slow pretends that a right program needs the given processor time, and adds up the time that its runs take.
func slow(spent *atomic.Int64, needs func(core.Scenario) time.Duration) runFunc {
	return func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		need := needs(parse(input))
		spent.Add(int64(min(need, limit)))
		if need > limit {
			return Result{End: TimedOut, CPU: limit}, nil
		}
		return solution{}.Run(ctx, input, limit)
	}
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
	if r.Verdict != Timeout || r.failure.expected <= 5000 || !r.cutShort {
		t.Errorf("%s, cut short %t, on %v", r.Verdict, r.cutShort, r.failure.game)
	}
	if total := time.Duration(spent.Load()); total > 10*testLimit {
		t.Errorf("spent %v on time-outs", total)
	}
}

func TestAShrunkTimeoutExceedsTheWholeLimit(t *testing.T) {
	t.Parallel()
	needs := func(s core.Scenario) time.Duration { return time.Duration(s.Size()) * testLimit / 8 }
	if r := check(t, slow(new(atomic.Int64), needs), 2); r.Verdict != Timeout || r.failure.game.Size() != 9 {
		t.Errorf("%s on %v", r.Verdict, r.failure.game)
	}
}

func TestALargeFailureGivesWayToASmallGeneratedOne(t *testing.T) {
	t.Parallel()
	games := suiteOf(standardGames, 1, nil)
	only := games[slices.IndexFunc(games, func(g game) bool { return g.origin == fromGenerator && len(g.input) < 70 })]
	picky := func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		if input == only.input || len(parse(input).Turns()) == 100 {
			return Result{End: Failed}, nil
		}
		return solution{}.Run(ctx, input, limit)
	}
	if r := check(t, picky, 2); r.first.game.origin != fromEdges || r.failure.game.input != only.input || len(r.clues) > 0 {
		t.Errorf("failed first on a game of origin %s:\n%v", r.first.game.origin, r)
	}
}

func TestAStalledRunIsRepeated(t *testing.T) {
	t.Parallel()
	var runs atomic.Int64
	stalled := func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		if runs.Add(1) == 5 {
			return Result{End: TimedOut, CPU: time.Millisecond}, nil
		}
		return solution{}.Run(ctx, input, limit)
	}
	if r := check(t, stalled, 2); r.Verdict != Pass {
		t.Errorf("the verdict is %s", r.Verdict)
	}
}

func TestCancellingEndsEachStage(t *testing.T) {
	t.Parallel()
	for _, at := range []string{"trying games: 2/340", "looking for the cause: 20 of", "looking for the cause: 345 of"} {
		ctx, cancel := context.WithCancel(t.Context())
		o := Options{Seed: 1, Progress: func(line string) {
			if strings.HasPrefix(line, at) {
				cancel()
			}
		}}
		obedient := func(ctx context.Context, input string, limit time.Duration) (Result, error) {
			run, _ := solution{rules: core.TailIsFree}.Run(ctx, input, limit)
			return run, ctx.Err()
		}
		if _, err := Try(ctx, Program{Run: obedient}, o); !errors.Is(err, context.Canceled) {
			t.Errorf("cancelled in %s: %v", at, err)
		}
		cancel()
	}
}

func TestACancelledCheckStartsNoRun(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	program := Func(func(context.Context, core.Scenario) int {
		t.Error("the function was called")
		return 0
	})
	if _, err := Try(ctx, program, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestAnswerIn(t *testing.T) {
	for output, want := range map[string]string{
		"21": "21", "-21": "-21", "debug\n20": "20", "1 2\r\n21": "21", "1 2 21": "21", "N: K: 21": "21", "3 apples: 21": "21",
		"정답:21": "21", "21\n22": "22", "21 seconds": "21", "21\nDone": "21", "21\r\n[0, 1]": "21", "21\ntook 0.01": "21",
		"": "", "021": "", "21.0": "", "0.21": "", "+21": "", "None": "", "(21, 4)": "",
	} {
		if got := answerIn(output); got != want {
			t.Errorf("the answer in %q is %q, want %q", output, got, want)
		}
	}
}

func TestOwnGamesReachTheProgram(t *testing.T) {
	t.Parallel()
	const unsorted, sorted = "10\n3\n1 5\n1 2\n1 3\n1\n8 D\n", "10\n3\n1 2\n1 3\n1 5\n1\n8 D\n"
	o := Options{Games: 1, Workers: 1}
	if answers, notices, err := o.AddGames("my game\n" + unsorted); err != nil || !slices.Equal(answers, []int{18}) || len(notices) != 1 {
		t.Errorf("one game: %v, %q, %v", answers, notices, err)
	}
	if answers, _, err := o.AddGames("2 0 1 1 D\n" + sorted); err != nil || !slices.Equal(answers, []int{3, 18}) {
		t.Errorf("a list: %v, %v", answers, err)
	}
	if _, _, err := o.AddGames("3 0 1 1 D\n101 0 1 1 D\n"); err == nil || !strings.Contains(err.Error(), "game 2: line 2") {
		t.Errorf("a board of 101: %v", err)
	}
	var given []string
	checkWith(t, func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		given = append(given, input)
		return solution{}.Run(ctx, input, limit)
	}, o)
	const scrambled = "10\n3\n1 3\n1 5\n1 2\n1\n8 D\n"
	if !slices.Equal(given[1:], []string{unsorted, "2\n0\n1\n1 D\n", scrambled}) {
		t.Errorf("the program was given %q", given)
	}
}

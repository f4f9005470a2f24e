package judge

import (
	"context"
	"encoding/json"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"snakelab/core"
)

// printing puts a program's output in the place of the @ in a text.
func printing(text string, s solution) runFunc {
	return func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		result, err := s.Run(ctx, input, limit)
		result.Stdout = strings.Replace(text, "@", strings.TrimSpace(result.Stdout), 1)
		return result, err
	}
}

func try(t *testing.T, p Program, games int) (r Report, d document) {
	t.Helper()
	r, err := Try(t.Context(), p, Options{Games: games, Seed: 1})
	if err == nil {
		err = json.Unmarshal([]byte(r.JSON("")), &d)
	}
	if err != nil {
		t.Fatal(err)
	}
	return r, d
}

func wantVerdicts(t *testing.T, d document, verdict, logic Verdict, obstacles ...string) {
	t.Helper()
	if d.Verdict != verdict || d.Logic != logic || !reflect.DeepEqual(d.Obstacles, append([]string{}, obstacles...)) {
		t.Errorf("%s, logic %s, obstacles %q; want %s, %s, %q", d.Verdict, d.Logic, d.Obstacles, verdict, logic, obstacles)
	}
}

func TestTheLogicIsJudgedBehindDebugOutput(t *testing.T) {
	t.Parallel()
	r, d := try(t, Program{Run: printing("N? K? @", solution{})}, 20)
	if wantVerdicts(t, d, Wrong, Pass, DebugOutput); *d.Got != "N? K? 9" || r.Summary() != "debug-output; the logic is right" {
		t.Errorf("%s\n%v", r.Summary(), r)
	}
	_, d = try(t, Program{Run: printing("@\ntook 12 ms", solution{})}, 20)
	wantVerdicts(t, d, Wrong, Pass, DebugOutput)
	r, d = try(t, Program{Run: printing("head (1, 2)\n@\n", solution{rules: core.StartUnmarked})}, 20)
	if wantVerdicts(t, d, Wrong, Wrong, DebugOutput); r.Diagnosis != core.StartUnmarked {
		t.Error(r)
	}
}

func TestOnlyALongGameExcusesAFloodOfDebugOutput(t *testing.T) {
	t.Parallel()
	floodingIf := func(floods func(core.Scenario) bool) Program {
		return Program{Run: func(ctx context.Context, input string, limit time.Duration) (Result, error) {
			if floods(parse(input)) {
				return Result{End: Flooded}, nil
			}
			return printing("board\n@", solution{})(ctx, input, limit)
		}}
	}
	r, d := try(t, floodingIf(func(s core.Scenario) bool { return s.Size()*s.Size()*s.Run().Seconds > MaxOutput/3 }), 140)
	if wantVerdicts(t, d, Wrong, Pass, DebugOutput); !strings.Contains(r.String(), "check again once the prints are gone") {
		t.Error(r)
	}
	_, d = try(t, floodingIf(func(s core.Scenario) bool { return s.Size() == 2 }), 20)
	wantVerdicts(t, d, Wrong, Wrong, DebugOutput)
}

func TestAnObstacleKeepsItsVerdict(t *testing.T) {
	t.Parallel()
	opensAFile := Program{
		Run: func(context.Context, string, time.Duration) (Result, error) { return Result{End: Failed}, nil },
		WorkRound: func(context.Context, string) (*Program, error) {
			return &Program{
				Run: solution{rules: core.OneShort}.Run, Obstacles: []Obstacle{{InputFile, "<in>.txt"}},
				Remarks: func(_ context.Context, input string) (string, string, error) { return "no <return>", input, nil },
			}, nil
		},
	}
	r, d := try(t, opensAFile, 9)
	if wantVerdicts(t, d, Crash, Wrong, InputFile); r.Diagnosis != core.OneShort || d.Sanitizer != r.Input || d.Warnings != "no <return>" {
		t.Errorf("%+v", d)
	}
	for _, want := range []string{"opens the file &lt;in&gt;.txt", "no &lt;return&gt;", "expected: 3\ngot:      2", "Diagnosis: one-short", "<img", "<iframe"} {
		if !strings.Contains(r.Page(), want) {
			t.Errorf("the page lacks %q", want)
		}
	}

	_, d = try(t, Program{Run: solution{}.Run, Refusal: "no pch.h", Obstacles: []Obstacle{{PrecompiledHeader, "pch.h"}}}, 9)
	wantVerdicts(t, d, DoesNotCompile, Pass, PrecompiledHeader)
	_, d = try(t, Program{Refusal: "no"}, 9)
	wantVerdicts(t, d, DoesNotCompile, DoesNotCompile)
}

func TestTheLogicIsJudgedBehindAnExitStatus(t *testing.T) {
	t.Parallel()
	ending := func(status, stderr string, s solution) Program {
		return Program{Run: func(ctx context.Context, input string, limit time.Duration) (Result, error) {
			result, err := s.Run(ctx, input, limit)
			return Result{End: Failed, Status: status, Stdout: result.Stdout, Stderr: stderr}, err
		}}
	}
	r, d := try(t, ending("exit status 9", "", solution{rules: core.ApplesStay}), 20)
	if wantVerdicts(t, d, Crash, Wrong, exitStatus); r.Diagnosis != core.ApplesStay || !strings.Contains(r.String(), "then ends with exit status 9") {
		t.Error(r)
	}
	for status, stderr := range map[string]string{"exit status 1": "IndexError", "exit status 0xc0000005": ""} {
		_, d = try(t, ending(status, stderr, solution{}), 1)
		wantVerdicts(t, d, Crash, Crash)
	}
}

func TestTheLogicIsJudgedBehindACountOfTests(t *testing.T) {
	t.Parallel()
	r, d := try(t, Program{Run: func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		game, counted := strings.CutPrefix(input, "1\n")
		if !counted {
			return Result{End: Failed, Stderr: "EOFError"}, nil
		}
		return printing("#1 @", solution{})(ctx, game, limit)
	}}, 20)
	if wantVerdicts(t, d, Crash, Pass, testCount, DebugOutput); !strings.Contains(r.String(), "number of test cases") {
		t.Error(r)
	}
}

func TestASlowStartDoesNotHideTheNeedForWindowsLineEnds(t *testing.T) {
	t.Parallel()
	_, d := try(t, Program{Limit: testLimit, Run: func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		if !strings.Contains(input, "\r\n") || limit < testLimit/2 {
			return Result{End: TimedOut, CPU: limit}, nil
		}
		return solution{}.Run(ctx, strings.ReplaceAll(input, "\r", ""), limit)
	}}, 20)
	wantVerdicts(t, d, Timeout, Pass, windowsEnds)
}

func TestCheckSurvivesItsFunction(t *testing.T) {
	t.Parallel()
	if r := Check(func(s core.Scenario) int { return s.Under(core.TurnLate).Run().Seconds }); r.Verdict != Wrong || r.Diagnosis != core.TurnLate {
		t.Error(r)
	}
	r := Check(func(s core.Scenario) int { return s.Run().Seconds + make([]int, 100)[s.Size()] })
	if text := r.String(); r.Verdict != Crash || !strings.Contains(text, "index out of range [100]") || !strings.Contains(text, "only when N is 100") {
		t.Error(r)
	}

	calls, release := make(chan bool, 2), make(chan bool)
	defer close(release)
	stuck := Func(func(context.Context, core.Scenario) int {
		calls <- true
		<-release
		runtime.Goexit()
		return 0
	})
	if r, err := Try(t.Context(), stuck, Options{Limit: time.Millisecond}); err != nil || r.Verdict != Timeout || len(calls) > 1 || strings.Contains(r.String(), "Clue") {
		t.Errorf("%d calls, %v: %v", len(calls), err, r)
	}
}

func TestAFloodStandsIfDebugOutputShowsOnlyLater(t *testing.T) {
	t.Parallel()
	flooded := false
	r := check(t, func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		if flooded {
			return printing("late\n@", solution{})(ctx, input, limit)
		}
		if s := parse(input); s.Size() == 100 && s.Run().Seconds > 10 {
			flooded = true
			return Result{End: Flooded}, nil
		}
		return solution{}.Run(ctx, input, limit)
	}, 1)
	if r.Logic != Wrong || r.failure.fault != flood {
		t.Error(r)
	}
}

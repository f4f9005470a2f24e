package bench

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"snakelab/core"
)

func TestCases(t *testing.T) {
	for _, s := range caseSuite(t, "crowded").want {
		if s.Cause != core.Body {
			t.Fatalf("a crowded game ends otherwise than on the body: %v", s)
		}
	}
	for n, games := range map[int]int{1: 256, 1000: 25, 1_000_000: 4} {
		if c, err := NewCase("stairs", n); err != nil || len(c.Games) != games || c.Games[0].Size() != n {
			t.Errorf("N=%d: got %d games and %v, want %d", n, len(c.Games), err, games)
		}
	}
}

func samples() []Case { return []Case{{"samples", []core.Scenario{core.Sample(1), core.Sample(2)}}} }

func right(s core.Scenario) int { return s.Run().Seconds }

func TestMeasureSamplesEveryEntrantInEveryRound(t *testing.T) {
	var kept []byte
	wasteful := func(s core.Scenario) int {
		kept = make([]byte, 4096)
		return right(s)
	}
	var lines []string
	result, err := Plan{
		Entrants: []Entrant{{"wasteful", wasteful}, {Name: "grid"}},
		Cases:    append(samples(), Case{"wide", []core.Scenario{core.Board(10_001)}}),
		Rounds:   2, Progress: func(line string) { lines = append(lines, line) },
	}.Measure(t.Context())
	if err != nil || len(result) != 4 {
		t.Fatalf("got %v, %v", result, err)
	}
	for _, row := range result[:3] {
		if len(row.Seconds) != 2 || row.Seconds[0] <= 0 || row.Plays == 0 {
			t.Errorf("%+v does not hold two samples", row)
		}
	}
	if row := result[0]; row.Size != 10 || row.Plays%2 != 0 || row.Allocs[0] != 1 || row.Bytes[0] < float64(len(kept)) {
		t.Errorf("got %+v, want whole passes at N=10, and one allocation of 4096 bytes a game", row)
	}
	if row := result[3]; row.Problem != "refused" || !strings.Contains(row.Detail, "up to N=10000") || row.Seconds != nil {
		t.Errorf("got %+v, want the grid's refusal", row)
	}
	if !slices.Contains(lines, "round 2 of 2") {
		t.Errorf("the progress was %q", lines)
	}
}

func TestAWrongFunctionGetsAGameInPlaceOfATime(t *testing.T) {
	calls := 0
	for name, test := range map[string]struct {
		f    func(core.Scenario) int
		want []string
	}{
		"misreads":                 {func(s core.Scenario) int { return right(s.Under(core.TailIsFree)) }, []string{wrongAnswer, "expected: 4", "tail-is-free"}},
		"panics":                   {func(s core.Scenario) int { return right(s) + 0*s.Apples()[2].Row }, []string{"mine panics", "index out of range", "(at measure_test.go:"}},
		"keeps":                    {func(s core.Scenario) int { calls++; return right(s) + calls - 1 }, []string{"wrong the second"}},
		"is wrong past the limits": {func(s core.Scenario) int { return right(s) + s.Size()/120 }, []string{"answers 121 where the answer is 120", "120 x 120 board"}},
		"panics past the limits":   {func(s core.Scenario) int { return right(s) + new([101]int)[s.Size()] }, []string{"(at measure_test.go:", "101 x 101 board"}},
	} {
		large := []Case{{"large", []core.Scenario{core.Board(500)}}}
		result, err := Plan{Entrants: []Entrant{{"mine", test.f}}, Cases: large, Rounds: 1}.Measure(t.Context())
		if err != nil || result[0].Seconds != nil {
			t.Fatalf("%s: got %v, %v", name, result, err)
		}
		for _, want := range test.want {
			if !strings.Contains(strings.Join(strings.Fields(result.String()), " "), want) {
				t.Errorf("%s: no %q in\n%v", name, want, result)
			}
		}
	}
}

func TestAFunctionThatNeverAnswers(t *testing.T) {
	defer func(before time.Duration) { patience = before }(patience)
	patience = time.Millisecond
	stuck := func(core.Scenario) int { <-t.Context().Done(); return 0 }
	_, err := Plan{Entrants: []Entrant{{"stuck", stuck}}, Cases: samples(), Rounds: 1}.Measure(t.Context())
	if err == nil || !strings.Contains(err.Error(), "stuck: timeout") {
		t.Errorf("got %v", err)
	}
}

func TestMeasureStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	plan := Plan{Entrants: []Entrant{{Name: "leap"}}, Cases: samples(), Rounds: 1e9, Progress: func(line string) {
		if strings.HasPrefix(line, "round 2") {
			cancel()
		}
	}}
	if _, err := plan.Measure(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestBadPlans(t *testing.T) {
	leap := []Entrant{{Name: "leap"}}
	for want, plan := range map[string]Plan{
		"needs an entrant":   {Cases: samples(), Rounds: 1},
		"no engine is named": {Entrants: []Entrant{{Name: "warp"}}, Cases: samples(), Rounds: 1},
		"has no games":       {Entrants: leap, Cases: []Case{{Name: "empty"}}, Rounds: 1},
		"no variation":       {Entrants: leap, Cases: []Case{{"round", []core.Scenario{core.Board(3).Wrap()}}}, Rounds: 1},
	} {
		if _, err := plan.Measure(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

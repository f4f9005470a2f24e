package bench

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync/atomic"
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

func TestLengthCase(t *testing.T) {
	for _, length := range []int{1, 64, 395} {
		c, err := LengthCase(length)
		if got := stepped(c.Games[7]); err != nil || got.Length != length || got.Seconds != 10_000 {
			t.Errorf("length %d: got %v, %v", length, got, err)
		}
	}
}

func caseOf(name string, games ...core.Scenario) []Case { return []Case{{Name: name, Games: games}} }

func samples() []Case { return caseOf("samples", core.Sample(1), core.Sample(2)) }

func right(s core.Scenario) int { return s.Run().Seconds }

var kept []byte

func TestMeasureSamplesEveryEntrantInEveryRound(t *testing.T) {
	wasteful := func(s core.Scenario) int {
		kept = make([]byte, 4096)
		return right(s)
	}
	var lines []string
	result, err := Plan{
		Entrants: []Entrant{{Name: "wasteful", Func: wasteful}, {Name: "grid"}},
		Cases:    append(samples(), caseOf("wide", core.Board(10_001))...),
		Rounds:   2, Progress: func(line string) { lines = append(lines, line) },
	}.Measure(t.Context())
	if err != nil || len(result) != 4 {
		t.Fatalf("got %v, %v", result, err)
	}
	for _, f := range result[:3] {
		if len(f.Rounds) != 2 || f.Seconds.Value <= 0 || len(f.Rounds[1])%f.SweepSamples != 0 {
			t.Errorf("%s on %s does not hold two rounds of whole sweeps", f.Entrant, f.Case)
		}
	}
	if row := result[0]; row.Size != 10 || row.SweepGames%2 != 0 || row.Allocs != 1 || row.Bytes < float64(len(kept)) {
		t.Errorf("got %v, want whole passes at N=10, and one allocation of 4096 bytes a game", result)
	}
	if row := result[3]; row.Problem != refused || !strings.Contains(row.Detail, "up to N=10000") || row.Timed() {
		t.Errorf("got %+v, want the grid's refusal", row)
	}
	if !slices.Contains(lines, "round 2 of 2") {
		t.Errorf("the progress was %q", lines)
	}
}

// A timer stands in for a program whose games take a fixed time, and notes what it is asked to play.
func timer(name string, perGame time.Duration, asked *[]string) Entrant {
	return Entrant{Name: name, Timer: func(_ Case, first, count int) (time.Duration, error) {
		*asked = append(*asked, fmt.Sprint(name, " ", first, "+", count))
		return time.Duration(count) * perGame, nil
	}}
}

func TestEntrantsOfLikeSpeedPlayTheSameGamesInShuffledBlocks(t *testing.T) {
	var asked []string
	c := caseOf("eight", slices.Repeat([]core.Scenario{core.Sample(1)}, 8)...)[0]
	entrants := []Entrant{timer("a", 210*time.Microsecond, &asked), timer("b", 200*time.Microsecond, &asked), timer("fast", 10*time.Microsecond, &asked)}
	rows := make(Result, 3)
	trial := newTrial(c, entrants, rows, new(collector))
	trial.calibrate(t.Context(), 400*time.Microsecond)
	orders := map[string]bool{}
	for range 50 {
		asked = nil
		trial.playRound(t.Context(), 0)
		for i, block := range slices.Collect(slices.Chunk(asked[3:], 3)) { // after a game each to warm up
			orders[block[0][:1]+block[1][:1]] = true
			want := []string{fmt.Sprint("a ", 2*i, "+2"), fmt.Sprint("b ", 2*i, "+2"), fmt.Sprint("fast ", 42*i%8, "+42")}
			if slices.Sort(block); !slices.Equal(block, want) {
				t.Fatalf("block %d is %q, want %q", i, block, want)
			}
		}
	}
	if ratio := rows[0].Against(rows[2]).Value; len(orders) != 6 || math.Abs(ratio-21) > 1e-6 {
		t.Errorf("got the orders %v and a ratio of %v, want all six and 21", orders, ratio)
	}
}

func TestCopiesPlayInTurnAndEachIsChecked(t *testing.T) {
	var played [3]atomic.Int64
	var copies []func(core.Scenario) int
	for i := range played {
		copies = append(copies, func(s core.Scenario) int { played[i].Add(1); return right(s) })
	}
	plan := Plan{Entrants: []Entrant{{Name: "mine", Copies: copies}}, Cases: samples(), Rounds: 3}
	result, err := plan.Measure(t.Context())
	if err != nil || result[0].Copies != 3 {
		t.Fatalf("got %v, %v", result, err)
	}
	share := int64(len(slices.Concat(result[0].Rounds...)) / 3 * result[0].SweepGames)
	for i := range played {
		if got := played[i].Load(); got < share {
			t.Errorf("copy %d played %d games, want at least %d", i, got, share)
		}
	}
	copies[2] = func(core.Scenario) int { panic("the third copy") }
	if result, err := plan.Measure(t.Context()); err != nil || result[0].Timed() || !strings.Contains(result[0].Detail, "the third copy") {
		t.Errorf("got %v, %v", result, err)
	}
}

func TestAWrongFunctionGetsAGameInPlaceOfATime(t *testing.T) {
	calls := 0
	for name, test := range map[string]struct {
		f    func(core.Scenario) int
		want []string
	}{
		"misreads":                 {func(s core.Scenario) int { return right(s.Under(core.TailIsFree)) }, []string{"wrong answer", "expected: 4", "tail-is-free"}},
		"panics":                   {func(s core.Scenario) int { return right(s) + 0*s.Apples()[2].Row }, []string{"mine panics", "index out of range", "(at measure_test.go:"}},
		"keeps":                    {func(s core.Scenario) int { calls++; return right(s) + calls - 1 }, []string{"wrong the second"}},
		"is wrong past the limits": {func(s core.Scenario) int { return right(s) + s.Size()/120 }, []string{"answers 121 where the answer is 120", "120 x 120 board"}},
		"panics past the limits":   {func(s core.Scenario) int { return right(s) + new([101]int)[s.Size()] }, []string{"(at measure_test.go:", "101 x 101 board"}},
	} {
		large := caseOf("large", core.Board(500))
		result, err := Plan{Entrants: []Entrant{{Name: "mine", Func: test.f}}, Cases: large, Rounds: 1}.Measure(t.Context())
		if err != nil || result[0].Timed() {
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
	_, err := Plan{Entrants: []Entrant{{Name: "stuck", Func: stuck}}, Cases: samples(), Rounds: 1}.Measure(t.Context())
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
		"no variation":       {Entrants: leap, Cases: caseOf("round", core.Board(3).Wrap()), Rounds: 1},
		"named twice":        {Entrants: leap, Cases: append(samples(), samples()...), Rounds: 1},
	} {
		if _, err := plan.Measure(t.Context()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

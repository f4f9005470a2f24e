package engine_test

import (
	"fmt"
	"iter"
	"strings"
	"sync"
	"testing"

	"snakelab/core"
	"snakelab/core/engine"
	"snakelab/core/lab"
)

// TestConformance holds every engine to the stepper, on the whole outcome.
func TestConformance(t *testing.T) {
	causes := map[core.Cause]bool{}
	for _, games := range []iter.Seq[core.Scenario]{tinyGames, generatedGames} {
		for s := range games {
			want := s.At(core.MaxSteps).Outcome
			causes[want.Cause] = true
			for _, e := range engine.All() {
				if got, err := e.Try(s); err != nil || got != want {
					t.Fatalf("%s: got %v, %v; the stepper says %v, on\n%s", e.Name, got, err, want, s.Input())
				}
			}
		}
	}
	if len(causes) != 5 {
		t.Errorf("the games ended by %v; want four walls and the body", causes)
	}
}

// tinyGames yields every board up to 3x3, with every set of apples and every
// way to steer through the first seconds.
func tinyGames(yield func(core.Scenario) bool) {
	for n, steerings := range map[int]int{1: 3, 2: 2187, 3: 243} { // three choices a second
		for mask := range 1 << (n*n - 1) {
			var apples []core.Point
			for cell := 1; cell < n*n; cell++ {
				if mask>>(cell-1)&1 == 1 {
					apples = append(apples, core.Point{Row: cell/n + 1, Col: cell%n + 1})
				}
			}
			for steering := range steerings {
				if !yield(core.New(n, apples, turnsOf(steering))) {
					return
				}
			}
		}
	}
}

// turnsOf reads a turn, or none, from each base-3 digit of steering.
func turnsOf(steering int) (turns []core.Turn) {
	for second := 1; steering > 0; second, steering = second+1, steering/3 {
		if side := [...]core.Side{1: core.Left, 2: core.Right}[steering%3]; side != 0 {
			turns = append(turns, core.Turn{Second: second, Side: side})
		}
	}
	return turns
}

func generatedGames(yield func(core.Scenario) bool) {
	games := []core.Scenario{core.Sample(1), core.Sample(2), core.Sample(3), laps(300, 200, 12)}
	// Around a power of two, a ring of body cells is at its fullest.
	for apples := range 36 {
		games = append(games, laps(40, apples, 9), laps(10, min(apples, 9), 9))
	}
	for _, shape := range []lab.Shape{lab.Laps, lab.Wander, lab.Stairs, lab.Crowded} {
		for _, n := range []int{2, 3, 4, 5, 6, 8, 13, 30, 62, 63, 100} {
			for seed := range 600 / n {
				games = append(games, lab.Generate(shape, n, seed))
			}
		}
	}
	for _, s := range games {
		if !yield(s) {
			return
		}
	}
}

// laps eats apples along row 1, and then follows the wall for some turns.
func laps(n, apples, turns int) core.Scenario {
	as, ts := make([]core.Point, apples), make([]core.Turn, turns)
	for i := range as {
		as[i] = core.Point{Row: 1, Col: i + 2}
	}
	for i := range ts {
		ts[i] = core.Turn{Second: (i + 1) * (n - 1), Side: core.Right}
	}
	return core.New(n, as, ts)
}

// Engines reuse their boards, so a game must see nothing of another.
func TestPlaysAreIndependent(t *testing.T) {
	var wg sync.WaitGroup
	for _, e := range engine.All() {
		for seed := range 4 {
			s := lab.Generate(lab.Crowded, 8+seed, seed)
			want := s.At(core.MaxSteps).Outcome
			play, err := e.Load(s)
			if err != nil {
				t.Fatal(err)
			}
			for range 2 {
				wg.Go(func() {
					for range 50 {
						if got, err := play(); err != nil || got != want {
							t.Errorf("%s: got %v, %v; want %v", e.Name, got, err, want)
							return
						}
					}
				})
			}
		}
	}
	wg.Wait()
}

func TestEveryEngineRefuses(t *testing.T) {
	invalid := core.Board(6).Apple(9, 9)
	for _, e := range engine.All() {
		wantRefusal(t, e, invalid, invalid.Err().Error())
		wantRefusal(t, e, core.Sample(1).Under(core.TurnEarly), "official rule only, not turn-early")
		for _, varied := range []core.Scenario{core.Board(6).Wrap(), core.Board(6).Rock(1, 3), core.Board(6).StartAt(3, 3, core.South)} {
			wantRefusal(t, e, varied, "with no variation: "+varied.Variations()[0])
		}
	}
	wantRefusal(t, engine.Engine{}, core.Sample(1), "not an engine")
}

func TestLimits(t *testing.T) {
	for name, maxN := range map[string]int{"deque": 20_000, "bitset": 20_000, "grid": 10_000, "stamp": 5_000} {
		wantRefusal(t, named(t, name), core.Board(maxN+1), fmt.Sprintf("holds boards up to N=%d,", maxN))
	}
	wantRefusal(t, named(t, "deque"), laps(20_000, 19_999, 100), "times the snake's length")

	// Legs of 1,000 seconds: the fatal move is at second 10,000,001, one too late.
	tooLong := laps(1001, 0, 9999)
	justInTime := tooLong.Turn(9_999_999, core.Left)
	for _, name := range []string{"deque", "mapset", "bitset", "grid", "stamp"} {
		e := named(t, name)
		wantRefusal(t, e, tooLong, "lasts more than 10000000 seconds")
		if got := e.Run(justInTime).Seconds; got != 10_000_000 {
			t.Errorf("%s: the longest game lasts %d seconds, want 10000000", name, got)
		}
	}
	for _, name := range []string{"mapset", "leap"} {
		if got := named(t, name).Run(core.Board(1_000_000).Turn(1e12, core.Left)).Seconds; got != 1_000_000 {
			t.Errorf("%s: crossing the largest board takes %d seconds, want 1000000", name, got)
		}
	}
}

// On a large board two cells can share an apple's bit, and only one of them has the apple.
func TestApplesThatShareABit(t *testing.T) {
	const n = 8190 // rows of 2^13 cells, so that the bits repeat every 2,048 rows
	s := core.Board(n).Turn(1, core.Right).Apple(3000, 2).Apple(3000+2048, 2).Apple(2048+7, 3)
	for _, name := range []string{"deque", "mapset", "bitset"} {
		if got := named(t, name).Run(s); got != s.Run() || got.Length != 3 {
			t.Errorf("%s: got %v, want %v", name, got, s.Run())
		}
	}
}

func TestUnknownName(t *testing.T) {
	if _, err := engine.Named("warp"); err == nil || !strings.Contains(err.Error(), "deque, mapset") {
		t.Errorf("got %v, want an error that lists the engines", err)
	}
}

func named(t *testing.T, name string) engine.Engine {
	t.Helper()
	e, err := engine.Named(name)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func wantRefusal(t *testing.T, e engine.Engine, s core.Scenario, want string) {
	t.Helper()
	defer func() {
		if err, ok := recover().(error); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: Run panicked with %v, want an error with %q", e.Name, err, want)
		}
	}()
	e.Run(s)
}

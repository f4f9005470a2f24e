package core_test

import (
	"math/rand/v2"
	"sync"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

// checkLeap holds Run to the stepper, on both of leap's paths: turns long after
// the end change nothing, but are too many for the path for small games.
func checkLeap(t *testing.T, s core.Scenario) {
	t.Helper()
	want := s.At(core.MaxSteps).Outcome
	turns := s.Turns()
	for i := range 130 {
		turns = append(turns, core.Turn{Second: 1e11 + i, Side: core.Left})
	}
	for _, game := range []core.Scenario{s, core.New(s.Size(), s.Apples(), turns)} {
		if got := game.Run(); got != want {
			t.Fatalf("with %d turns, Run = %v, the stepper says %v, on\n%s", len(game.Turns()), got, want, s.Input())
		}
	}
}

// Every set of apples, with every choice at every second that the snake lives to see.
func TestLeapOnEverySmallGame(t *testing.T) {
	for n, seconds := range map[int]int{1: 1, 2: 12, 3: 11} {
		games := 0
		var extend func(s core.Scenario, after int)
		extend = func(s core.Scenario, after int) {
			games++
			checkLeap(t, s)
			for second := min(seconds, s.Run().Seconds-1); second > after; second-- {
				extend(s.Turn(second, core.Left), second)
				extend(s.Turn(second, core.Right), second)
			}
		}
		for set := 0; set < 1<<(n*n); set += 2 {
			s := core.Board(n)
			for cell := range n * n {
				if set>>cell&1 == 1 {
					s = s.Apple(1+cell/n, 1+cell%n)
				}
			}
			extend(s, 0)
		}
		t.Logf("N=%d: %d games", n, games)
	}
}

func TestLeapOnGeneratedGames(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, shape := range lab.Shapes() {
		for _, n := range []int{2, 3, 5, 8, 13, 63, 64, 65, 100, 127, 128, 300} {
			for seed := range 4 {
				s := lab.Generate(shape, n, seed)
				checkLeap(t, s)
				// The generators avoid the body. One more turn often does not.
				for range 5 {
					checkLeap(t, s.Turn(1+rng.IntN(s.Run().Seconds), core.Side(1+rng.IntN(2))))
				}
			}
		}
	}
}

// A long snake winds about with far more turns than the problem allows, and every
// turn that is tried on the way, fatal or not, is a game to compare.
func TestLeapOnLongTangles(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	bodies := 0
	for range 30 {
		n, longestLeg := 8+rng.IntN(30), 1+rng.IntN(8)
		var apples []core.Point
		for range rng.IntN(n * n / 2) {
			apples = append(apples, core.Point{Row: 2 + rng.IntN(n-1), Col: 1 + rng.IntN(n)})
		}
		path := []core.Scenario{core.New(n, apples, nil)}
		seconds := []int{0}
		for range 300 {
			second := seconds[len(seconds)-1] + 1 + rng.IntN(longestLeg)
			s := path[len(path)-1].Turn(second, core.Side(1+rng.IntN(2)))
			checkLeap(t, s)
			outcome := s.Run()
			if outcome.Cause == core.Body {
				bodies++
			}
			if outcome.Seconds > second+1 {
				path, seconds = append(path, s), append(seconds, second)
			} else if len(path) > 1 && rng.IntN(3) == 0 {
				path, seconds = path[:len(path)-1], seconds[:len(seconds)-1]
			}
		}
	}
	if bodies < 1000 {
		t.Errorf("only %d games ended in the body, which is what this test is for", bodies)
	}
}

func TestRunAtOurLimits(t *testing.T) {
	const n, most = 1_000_000, 100_000
	apples, laps, stairs := make([]core.Point, most), make([]core.Turn, most), make([]core.Turn, most)
	for i := range most {
		apples[i] = core.Point{Row: 1, Col: i + 2}
		laps[i] = core.Turn{Second: (i + 1) * (n - 1), Side: core.Right}
		stairs[i] = core.Turn{Second: most + i, Side: core.Right - core.Side(i%2)}
	}
	// After 100,000 right turns the head is at (1,1), with row 1 before it.
	want := core.Outcome{Seconds: (most+1)*(n-1) + 1, Cause: core.RightWall, Cell: core.Point{Row: 1, Col: n + 1}, Length: most + 1}
	if got := core.New(n, apples, laps).Run(); got != want {
		t.Errorf("laps: %v, want %v", got, want)
	}
	// The last stair curls back into the body.
	for i := most - 3; i < most; i++ {
		stairs[i].Side = core.Right
	}
	s := core.New(n, apples, stairs)
	if got, want := s.Run(), s.At(core.MaxSteps).Outcome; got != want || got.Cause != core.Body {
		t.Errorf("stairs: %v, want %v, in the body", got, want)
	}
}

func TestRunAllocatesNothing(t *testing.T) {
	for _, shape := range lab.Shapes() {
		s := lab.Generate(shape, 100, 1)
		if allocs := testing.AllocsPerRun(10, func() { s.Run() }); allocs != 0 {
			t.Errorf("%s: %v allocations", shape, allocs)
		}
	}
}

func TestRunFromManyGoroutines(t *testing.T) {
	var group sync.WaitGroup
	for seed := range 4 {
		s := lab.Generate(lab.Crowded, 100+seed*20, seed)
		want := s.At(core.MaxSteps).Outcome
		for range 4 {
			group.Go(func() {
				for range 100 {
					if got := s.Run(); got != want {
						t.Errorf("seed %d: %v, want %v", seed, got, want)
					}
				}
			})
		}
	}
	group.Wait()
}

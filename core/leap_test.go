package core_test

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"sync"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

// checkLeap holds Run to the stepper, on each of leap's ways. Turns long after the end
// change nothing, but one makes a game look too long to walk, and 130 make it large.
func checkLeap(t *testing.T, s core.Scenario) {
	t.Helper()
	want := s.At(core.MaxSteps).Outcome
	turns := s.Turns()
	for i := range 130 {
		turns = append(turns, core.Turn{Second: 1e11 + i, Side: core.Left})
	}
	for _, game := range []core.Scenario{s, s.Turn(1e11, core.Left), core.New(s.Size(), s.Apples(), turns)} {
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
		for _, n := range []int{2, 3, 5, 8, 13, 30, 40, 63, 64, 65, 100, 127, 128, 300} {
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

// tangle adds random turns to s after a second. Every turn that is tried on the way, fatal
// or not, is a game to compare. It returns how many of those ended in the body.
func tangle(t *testing.T, rng *rand.Rand, s core.Scenario, after, tries, longestLeg int) (bodies int) {
	t.Helper()
	path, seconds := []core.Scenario{s}, []int{after}
	for range tries {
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
	return bodies
}

func randomApples(rng *rand.Rand, n, k int) (apples []core.Point) {
	for range k {
		apples = append(apples, core.Point{Row: 2 + rng.IntN(n-1), Col: 1 + rng.IntN(n)})
	}
	return apples
}

// A long snake winds about with far more turns than the problem allows.
func TestLeapOnLongTangles(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	bodies := 0
	for range 30 {
		n, longestLeg := 8+rng.IntN(30), 1+rng.IntN(8)
		bodies += tangle(t, rng, core.New(n, randomApples(rng, n, rng.IntN(n*n/2)), nil), 0, 300, longestLeg)
	}
	if bodies < 1000 {
		t.Errorf("only %d games ended in the body, which is what this test is for", bodies)
	}
}

// Laps first make a game long, so that it is leapt. With 200 apples it is walked instead,
// in many stretches of 256 seconds, on the whole board.
func TestLeapOnTanglesAfterLaps(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	bodies := 0
	for _, n := range []int{12, 15, 16, 20, 30, 44, 45, 63, 64, 65, 100, 127} {
		for _, k := range []int{30, 128, 200} {
			s, laps := core.New(n, randomApples(rng, n, k), nil), 4*(1+600/n/4)
			for i := range laps {
				s = s.Turn((i+1)*(n-1), core.Right)
			}
			bodies += tangle(t, rng, s, laps*(n-1), 80, 2+rng.IntN(5))
		}
	}
	if bodies < 200 {
		t.Errorf("only %d games ended in the body, which is what this test is for", bodies)
	}
}

// Apples on the path make a long snake, which grazes itself often, up to the last turn and the last place of a small game.
func TestLeapOnFedTangles(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	bodies := 0
	for seed := range 40 {
		corner := 12 + rng.IntN(40)
		p := lab.Generate(lab.Wander, corner, seed).Parts()
		steps, _ := p.Scenario().Steps()
		p.Apples = nil
		for range []int{40, 64, 65, 128}[seed%4] {
			if cell := steps[rng.IntN(len(steps)-1)].Head; cell != p.Start {
				p.Apples = append(p.Apples, cell)
			}
		}
		p.Size = []int{corner, 126, 127}[seed%3]
		bodies += tangle(t, rng, p.Scenario(), p.Turns[len(p.Turns)-1].Second, 40, 1+rng.IntN(20))
	}
	if bodies < 400 {
		t.Errorf("only %d games ended in the body, which is what this test is for", bodies)
	}
}

// The longest snake and the longest game that are walked must both fit a stamp of 16 bits.
func TestLeapOnTheFullestSmallBoard(t *testing.T) {
	const n = 127
	var apples []core.Point
	for cell := 1; cell < n*n; cell++ {
		apples = append(apples, core.Point{Row: 1 + cell/n, Col: 1 + cell%n})
	}
	var laps, spiral []core.Turn
	for i, second := 0, 0; i < 125; i++ {
		second += n - 1 - max(0, i-1)/2
		laps, spiral = append(laps, core.Turn{Second: (i + 1) * (n - 1), Side: core.Right}), append(spiral, core.Turn{Second: second, Side: core.Right})
	}
	checkLeap(t, core.New(n, apples[:200], laps))
	checkLeap(t, core.New(n, apples, spiral))
}

// Stairs wind inwards, so that all the older rings lie around the head. A turn off the stairs runs into one of them.
func TestLeapInsideItsOwnCoils(t *testing.T) {
	route := strings.Repeat(">", 100) + strings.Repeat("v", 10)
	for side := range 70 {
		route += strings.Repeat([]string{">v", "v<", "<^", "^>"}[side%4], 40-side/2)
	}
	p := core.Route(300, route).Parts()
	steps, _ := p.Scenario().Steps()
	for _, step := range steps[1:len(route)] {
		p.Apples = append(p.Apples, step.Head)
	}
	for ; len(p.Turns) > 100; p.Turns = p.Turns[:len(p.Turns)-37] {
		checkLeap(t, p.Scenario())
	}
}

// folds eats along row 1, and then winds to and fro round a corner, in folds that are as long as its body has
// folds. That is the most pairs of legs that can lie close together while none crosses another.
func folds(apples, turns int) core.Scenario {
	var p core.Parts
	for i := range apples {
		p.Apples = append(p.Apples, core.Point{Row: 1, Col: i + 2})
	}
	side, second := int(math.Sqrt(float64(apples))), apples+turns
	p.Size, p.Turns = 2*second, []core.Turn{{Second: second, Side: core.Right}}
	second++ // clear of row 1
	for i := range turns - 1 {
		second += []int{1, side - 1, side, 1, side - 1, side}[i%6]
		p.Turns = append(p.Turns, core.Turn{Second: second, Side: []core.Side{core.Left, core.Right, core.Right, core.Right, core.Left, core.Left}[i%6]})
	}
	return p.Scenario()
}

// The body has hundreds of legs, so they are looked up in a tree, which they enter and leave.
func TestLeapAmongManyFolds(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	bodies := 0
	for turns := 400; turns < 406; turns++ {
		s := folds(10_000, turns)
		if end := s.Run(); end.Seconds <= s.Turns()[turns-1].Second {
			t.Fatalf("the folds end early: %v", end)
		}
		bodies += tangle(t, rng, s, s.Turns()[turns-1].Second, 40, 1+rng.IntN(120))
	}
	if bodies < 50 {
		t.Errorf("only %d games ended in the body, which is what this test is for", bodies)
	}
}

func BenchmarkRunFolds(b *testing.B) {
	for _, size := range []int{1000, 10_000, 100_000} {
		s := folds(size, size)
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			for b.Loop() {
				s.Run()
			}
		})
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
		for seed := range 8 {
			s := lab.Generate(shape, 100, seed)
			if allocs := testing.AllocsPerRun(10, func() { s.Run() }); allocs != 0 {
				t.Errorf("%s, seed %d: %v allocations", shape, seed, allocs)
			}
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

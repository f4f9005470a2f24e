package lab_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

func TestShapesAtFullSize(t *testing.T) {
	const games = 50
	for shape, want := range map[lab.Shape]struct{ apples, seconds, length int }{
		lab.Laps: {100, 10_000, 101}, lab.Wander: {100, 2900, 23}, lab.Stairs: {99, 270, 100}, lab.Crowded: {98, 205, 65},
	} {
		seconds, length, inputs := 0, 0, map[string]bool{}
		for seed := range games {
			s := lab.Generate(shape, 100, seed)
			o, turns := s.Run(), s.Turns()
			if len(s.Apples()) != want.apples || len(turns) != 100 && shape != lab.Crowded || o.Seconds <= turns[len(turns)-1].Second {
				t.Fatalf("%s, seed %d: %v\n%s", shape, seed, o, s.Input())
			}
			seconds, length, inputs[s.Input()] = seconds+o.Seconds, length+o.Length, true
		}
		near := func(sum, mean int) bool { return math.Abs(float64(sum)/games/float64(mean)-1) < 0.1 }
		if !near(seconds, want.seconds) || !near(length, want.length) || len(inputs) != games {
			t.Errorf("%s: %d different games, of %d seconds and length %d on average", shape, len(inputs), seconds/games, length/games)
		}
	}
}

func TestGeneratedGamesAreRepeatableAndWithinTheLimits(t *testing.T) {
	for n := 2; n <= 100; n += 1 + n/8 {
		for _, shape := range lab.Shapes() {
			s := lab.Generate(shape, n, n)
			if err := s.StrictErr(); err != nil || s.Size() != n || s.Input() != lab.Generate(shape, n, n).Input() {
				t.Errorf("%s at N=%d: %v\n%v", shape, n, err, s)
			}
		}
		if s := lab.Random(n); s.StrictErr() != nil || s.Input() != lab.Random(n).Input() {
			t.Errorf("Random(%d): %v", n, s)
		}
	}
}

// The sum is that of the games which release 1 gives.
func TestSeedsKeepTheirGames(t *testing.T) {
	sum := sha256.New()
	for seed := range 20 {
		fmt.Fprint(sum, lab.Random(seed).Input())
		for _, shape := range lab.Shapes() {
			fmt.Fprint(sum, lab.Generate(shape, 5+5*seed, seed).Input())
		}
	}
	if got := fmt.Sprintf("%.8x", sum.Sum(nil)); got != "3114137ef6a82b62" {
		t.Errorf("the games' sum is %s", got)
	}
}

func TestUnbiasedGamesEndBeforeAndAfterTheirLastTurn(t *testing.T) {
	unspent := 0
	for seed := range 1000 {
		s := lab.Unbiased(seed)
		if s.StrictErr() != nil || s.Input() != lab.Unbiased(seed).Input() {
			t.Fatalf("seed %d: %v", seed, s)
		}
		if turns := s.Turns(); turns[len(turns)-1].Second >= s.Run().Seconds {
			unspent++
		}
	}
	if unspent < 100 || unspent > 900 {
		t.Errorf("%d of 1000 games end with a turn unspent", unspent)
	}
}

// ring returns a game whose snake eats its way round a rectangle, and comes back to its tail.
func ring(rows, cols int) core.Scenario {
	s := core.Board(max(rows, cols)+3).Turn(cols-1, core.Right).Turn(cols+rows-2, core.Right).Turn(2*cols+rows-3, core.Right)
	steps, _ := s.Steps()
	for _, step := range steps[1 : 2*(rows+cols-2)] {
		s = s.Apple(step.Head.Row, step.Head.Col)
	}
	return s
}

func TestDiverge(t *testing.T) {
	s := core.Sample(1)
	for i, c := range []struct {
		a, b core.Scenario
		want int
	}{
		{s, s, 0},
		{s, s.Apple(6, 6).WithoutTurn(17), 0},
		{s, s.Under(core.TurnEarly), 3},
		{s, s.Under(core.TurnLate), 4},
		{s, s.Under(core.OneShort), 9},
		{s, s.Apple(1, 2), 1},
		{s, s.Turn(5, core.Left), 6},
		{s, s.Resize(7), 9},
		{ring(2, 2), ring(2, 2).Under(core.TailIsFree), 4},
	} {
		if got, back := lab.Diverge(c.a, c.b).Second, lab.Diverge(c.b, c.a).Second; got != c.want || back != c.want {
			t.Errorf("case %d: %d and %d, want %d", i, got, back, c.want)
		}
	}
}

func TestShrinkFindsEachMisreadingOnASmallBoard(t *testing.T) {
	games := []core.Scenario{core.Sample(1), core.Sample(2), core.Sample(3)}
	for seed := range 12 {
		for _, s := range []core.Scenario{lab.Generate(lab.Crowded, 3+seed*seed/2, seed), lab.Generate(lab.Wander, 100, seed), lab.Random(seed)} {
			games = append(games, s, s.Turn(s.Run().Seconds/2, core.Right))
		}
	}
	games = append(games, ring(2, 2), ring(2, 7), ring(6, 9), ring(20, 31))
	for _, rules := range core.AllMisreadings() {
		shrunk := 0
		for _, s := range games {
			asked := map[string]bool{}
			differs := func(s core.Scenario) bool { return s.Run().Seconds != s.Under(rules).Run().Seconds }
			if shrunk == 10 || s.StrictErr() != nil || !differs(s) {
				continue
			}
			shrunk++
			small := lab.Shrink(s, func(s core.Scenario) bool {
				if s.StrictErr() != nil || asked[s.Input()] {
					t.Fatalf("asked again, or outside the limits:\n%v", s)
				}
				asked[s.Input()] = true
				return differs(s)
			})
			if !differs(small) || small.Size() > 4 || small.Run().Seconds > 15 {
				t.Errorf("%v: %v shrank only to %v", rules, strings.Fields(s.Input()), strings.Fields(small.Input()))
			}
		}
		if shrunk == 0 {
			t.Errorf("no game shows %v", rules)
		}
	}
}

func TestShrinkALargeGame(t *testing.T) {
	s := lab.Generate(lab.Laps, 1_000_000, 1)
	small := lab.Shrink(s, func(s core.Scenario) bool { return s.Run().Cause == core.RightWall && s.Run().Seconds >= 5 })
	if small.Size() > 5 || len(small.Apples()) > 0 {
		t.Errorf("shrank only to %v", small)
	}
}

func TestChangesBeginWithTheLongestLife(t *testing.T) {
	for seed := range 10 {
		s := lab.Random(seed)
		best := lab.Changes(s).Rows[0]
		if best.Outcome != best.Scenario.Run() {
			t.Fatalf("seed %d: the row says %v of %v", seed, best, best.Scenario)
		}
		for second := 1; second < 200; second++ {
			for _, other := range []core.Scenario{
				s.Turn(second, core.Left), s.Turn(second, core.Right), s.WithoutTurn(second), s.WithoutApple(second/14, second%14),
			} {
				if o, _ := other.Try(); o.Seconds > best.Outcome.Seconds {
					t.Fatalf("seed %d: %v is beaten by %v", seed, best, other)
				}
			}
		}
	}
	if best := lab.Changes(core.Sample(3)).Rows[0]; best.Label != "MoveTurn(10, 19)" || best.Outcome.Seconds != 26 {
		t.Errorf("a turn that moves past its neighbours: %v", best)
	}
	if rows := lab.Changes(lab.Generate(lab.Laps, 100, 1)).Rows; rows[0].Outcome.Seconds != 10_099 {
		t.Errorf("the problem's longest game: %v", rows[0])
	}
}

func BenchmarkChanges(b *testing.B) {
	laps := lab.Generate(lab.Laps, 100, 1)
	for name, s := range map[string]core.Scenario{
		"laps": laps, "wander": lab.Generate(lab.Wander, 100, 1), "misread": laps.Under(core.TailIsFree), "wrapped": laps.Wrap(),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				lab.Changes(s)
			}
		})
	}
}

func TestRefusals(t *testing.T) {
	bad, board := core.Board(6).Apple(9, 9), func(int) core.Scenario { return core.Board(2) }
	for i, c := range []struct {
		call func()
		want string
	}{
		{func() { lab.Diverge(core.Sample(1), bad) }, "outside"},
		{func() { lab.Misreadings(bad) }, "outside"},
		{func() { lab.Changes(bad) }, "outside"},
		{func() { lab.Shrink(bad, nil) }, "outside"},
		{func() { lab.Shrink(core.Sample(1), func(core.Scenario) bool { return false }) }, "the condition is false"},
		{func() { lab.Changes(lab.Generate(lab.Laps, 100_000, 1)) }, "too large"},
		{func() { lab.Sweep(2, 1, board) }, "is empty"},
		{func() { lab.Sweep(math.MinInt, math.MaxInt, board) }, "past the limit"},
		{func() { lab.Generate("spiral", 5, 1) }, "no shape"},
		{func() { lab.Changes(core.Board(5).Wrap().Rock(1, 3).Turn(1e9, core.Left).Resize(900)) }, "too large"},
		{func() { lab.Every(10, 5, 5, nil) }, "too many to try"},
		{func() { lab.Every(3, 0, 100, nil) }, "too many to try"},
		{func() { lab.Every(1_000_000, 100, 100, nil) }, "too many to try"},
		{func() { lab.Every(2, 4, 1, nil) }, "room for 3 apples"},
		{func() { lab.Every(4, -1, 1, nil) }, "from 0 to 100"},
		{func() { lab.Every(0, 0, 1, nil) }, "size N is 0"},
		{func() { lab.Heat(bad, nil) }, "outside"},
		{func() { lab.Heat(core.Board(1001), nil) }, "past the limit"},
		{func() { lab.Heat(core.Board(2), func(int, int) int { return bad.Run().Seconds }) }, "no cell has a number"},
		{func() { lab.Heat(core.Board(2), func(int, int) int { panic("its own") }) }, "its own"},
		{func() { lab.Tally(1, math.MaxInt, nil) }, "past the limit"},
		{func() { lab.Tabulate(42) }, "not of int"},
		{func() { lab.Tabulate(nil) }, "not of <nil>"},
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, c.want) {
					t.Errorf("case %d: %s, want %s", i, got, c.want)
				}
			}()
			c.call()
		}()
	}
}

package bench

import (
	"fmt"
	"runtime"
	"testing"

	"snakelab/core"
	"snakelab/core/engine"
)

const largestN = 1_000_000

// BenchmarkLimits times Scenario.Run on the largest board, with 100,000 apples
// and as many turns, and with a tenth of each.
func BenchmarkLimits(b *testing.B) {
	for _, c := range []struct {
		name string
		game func(b *testing.B, input int) (core.Scenario, core.Outcome)
	}{{"laps", hugeLaps}, {"stairs", hugeStairs}, {"folds", hugeFolds}} {
		for _, input := range []int{10_000, 100_000} {
			b.Run(fmt.Sprintf("case=%s/input=%d", c.name, input), func(b *testing.B) {
				s, want := c.game(b, input)
				memory := coldBytes(func() { s.Run() })
				b.ReportAllocs()
				for b.Loop() {
					if got := s.Run(); got != want {
						b.Fatalf("got %v, want %v", got, want)
					}
				}
				b.ReportMetric(float64(memory), "cold-B/op")
			})
		}
	}
}

// coldBytes is all that f allocates when nothing is left over from earlier
// calls, which bounds the memory that it needs. Two collections empty a sync.Pool.
func coldBytes(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// hugeLaps lasts 10^11 seconds at the full input, so only arithmetic can check
// it: after whole laps the snake has every apple, and runs along row 1 once more.
func hugeLaps(_ *testing.B, input int) (core.Scenario, core.Outcome) {
	return lapGame(largestN, input, input, 1), core.Outcome{
		Seconds: (input+1)*(largestN-1) + 1,
		Cause:   core.RightWall,
		Cell:    core.Point{Row: 1, Col: largestN + 1},
		Length:  input + 1,
	}
}

// hugeStairs lays the snake on a staircase, a leg to a cell.
func hugeStairs(b *testing.B, input int) (core.Scenario, core.Outcome) {
	return longSnake(b, input, []core.Heading{core.South, core.East})
}

// hugeFolds packs the snake into a block, in bands of square waves that run
// east and west, so that every leg has older legs beside it.
func hugeFolds(b *testing.B, input int) (core.Scenario, core.Outcome) {
	var pattern []core.Heading
	for _, along := range []core.Heading{core.East, core.West} {
		for range 100 {
			pattern = append(pattern, core.South, along, core.North, along)
		}
		pattern = append(pattern, core.South, core.South)
	}
	return longSnake(b, input, pattern)
}

// longSnake eats along row 1 until it is input cells long, and then repeats a
// pattern of moves for as many turns. The last leg may be too long for the
// stepper, so mapset gives the outcome.
func longSnake(b *testing.B, input int, pattern []core.Heading) (core.Scenario, core.Outcome) {
	apples := make([]core.Point, input-1)
	for i := range apples {
		apples[i] = core.Point{Row: 1, Col: i + 2}
	}
	var turns []core.Turn
	for move, heading := 0, core.East; len(turns) < input; move++ {
		next := pattern[move%len(pattern)]
		switch second := len(apples) + move; next {
		case (heading + 1) % 4:
			turns = append(turns, core.Turn{Second: second, Side: core.Right})
		case (heading + 3) % 4:
			turns = append(turns, core.Turn{Second: second, Side: core.Left})
		}
		heading = next
	}

	mapset, err := engine.Named("mapset")
	if err != nil {
		b.Fatal(err)
	}
	s := core.New(largestN, apples, turns)
	want := mapset.Run(s)
	if want.Length != input || want.Seconds <= turns[input-1].Second {
		b.Fatalf("the snake must live through every turn at length %d, but: %v", input, want)
	}
	return s, want
}

package route

import (
	"iter"
	"math"
	"slices"

	"snakelab/core"
)

// Each series here goes through all the values of something that a search may ask for,
// such as the duration or the length. Games that would pass the problem's limits are left out.

// Durations yields, for each number of seconds from first to last, a game that lasts so long
// and ends at a wall, and one that ends in a bite. Each has about as many turns as rows.
func Durations(first, last int) iter.Seq[core.Scenario] {
	return func(yield func(core.Scenario) bool) {
		for seconds := first; seconds <= last; seconds++ {
			n := min(int(math.Sqrt(float64(seconds)))+2, MaxSize)
			if !offer(yield, lasting(n, seconds), bitten(n, seconds, 3)) {
				return
			}
		}
	}
}

// The series go through every combination only for small boards and brief games.
const (
	largestSmall = 12
	brief        = 100 // seconds
)

// SizedWitnesses yields the witnesses on each board that holds them.
func SizedWitnesses(yield func(core.Scenario) bool) {
	witnesses := Witnesses()
	for n := 2; n <= MaxSize; n++ {
		for _, s := range witnesses {
			if !offer(yield, s.Resize(n)) {
				return
			}
		}
	}
}

// SizedLaps yields a game for each board and each duration: up to 100 seconds, or on a small board as long as it allows.
func SizedLaps(yield func(core.Scenario) bool) {
	for seconds := 2; seconds <= (MaxTurns+1)*largestSmall; seconds++ {
		for n := 2; n <= largestSmall || n <= MaxSize && seconds <= brief; n++ {
			if !offer(yield, lasting(n, seconds)) {
				return
			}
		}
	}
}

// FedLaps yields a wall and a bite for each small board, each duration up to 100 seconds and each length that a lap holds.
func FedLaps(yield func(core.Scenario) bool) {
	for seconds := 2; seconds <= brief; seconds++ {
		for n := 2; n <= largestSmall; n++ {
			for apples := 1; apples < min(seconds, 4*(n-1)); apples++ {
				if !offer(yield, laps(n, seconds-1, apples, core.Left), bitten(n, seconds, apples)) {
					return
				}
			}
		}
	}
}

// Fills yields snakes that eat in every second as they wind through a board, and end
// in each way at each length. The last of each board fill it.
func Fills(yield func(core.Scenario) bool) {
	for n := 2; (n-1)*(n-1) <= MaxApples; n++ {
		for _, tour := range tours(n) {
			for seconds := 1; seconds <= min(tour.now(), MaxApples); seconds++ {
				made := slices.DeleteFunc(slices.Clone(tour.turns), func(t core.Turn) bool { return t.Second >= seconds })
				fed := core.New(n, tour.cells[1:seconds+1], made)
				if !offer(yield, fed, fed.Turn(seconds, core.Left), fed.Turn(seconds, core.Right)) {
					return
				}
			}
		}
	}
}

// tours returns routes through every cell: to and fro, in a spiral and, on an even board, in a ring.
func tours(n int) []*plan {
	rows, spiral := on(n).move(n-1), on(n).move(n-1)
	for i := range n - 1 {
		rows.legs([...]core.Side{core.Right, core.Left}[i%2], 2, 1, n-1)
		spiral.right(n-1-i, n-1-i)
	}
	if n%2 == 1 {
		return []*plan{rows, spiral}
	}
	return []*plan{rows, spiral, ringThrough(n).right(n - 2)}
}

// ringThrough winds through an even board and stops in the bottom left corner, with the first column free for the way home.
func ringThrough(n int) *plan {
	r := on(n).move(n - 1)
	for range n/2 - 1 {
		r.right(1, n-2).left(1, n-2)
	}
	return r.right(1, n-1)
}

func offer(yield func(core.Scenario) bool, games ...core.Scenario) bool {
	return !slices.ContainsFunc(games, func(s core.Scenario) bool { return s.StrictErr() == nil && !yield(s) })
}

// lasting leaves the lap so that it hits a wall in the given second: across the board if there is time.
func lasting(n, seconds int) core.Scenario {
	if seconds <= n {
		return laps(n, seconds-1, 0, core.Left)
	}
	return laps(n, seconds-n, 0, core.Right)
}

// bitten curls up so that a snake of four cells or more bites itself in the given second.
func bitten(n, seconds, apples int) core.Scenario {
	return laps(n, seconds-3, apples, core.Right, core.Right, core.Right)
}

// laps runs clockwise along the wall, eating in its first seconds, and from the given second on
// turns in each second as the ending says. It keeps no cells, since a game may have 10,000.
func laps(n, second, apples int, ending ...core.Side) core.Scenario {
	turns := make([]core.Turn, 0, max(0, second)/(n-1)+len(ending))
	for corner := n - 1; corner < second; corner += n - 1 {
		turns = append(turns, core.Turn{Second: corner, Side: core.Right})
	}
	for i, side := range ending {
		turns = append(turns, core.Turn{Second: second + i, Side: side})
	}
	cells := make([]core.Point, apples)
	at := core.Board(n).Start()
	for i := range cells {
		at = Ahead(at, core.Heading(i/(n-1)%4), 1)
		cells[i] = at
	}
	return core.New(n, cells, turns)
}

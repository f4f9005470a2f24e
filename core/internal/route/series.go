package route

import (
	"math"
	"slices"

	"snakelab/core"
)

// Each function here gives games for one value of something that a search may ask for, such
// as the duration or the size. Some are invalid or pass the problem's limits: the caller looks.

// Lasting returns a game that lasts so many seconds and ends at a wall, and one that ends in a bite.
// Each has about as many turns as rows.
func Lasting(seconds int) []core.Scenario {
	n := min(int(math.Sqrt(float64(seconds)))+2, MaxSize)
	return []core.Scenario{walled(n, seconds), bitten(n, seconds, 3)}
}

// WitnessesOn returns the witnesses on an n x n board.
func WitnessesOn(n int) []core.Scenario {
	games := Witnesses()
	for i, s := range games {
		games[i] = s.Resize(n)
	}
	return games
}

// Laps goes through every combination only for small boards and brief games.
const (
	largestSmall = 12
	Brief        = 100                           // seconds
	LongestLaps  = (MaxTurns + 1) * largestSmall // the most seconds that a small board allows
)

// Laps returns a game of so many seconds for each small board. If that is brief, it adds
// one for each other board, and a wall and a bite for each length that a small lap holds.
func Laps(seconds int) (games []core.Scenario) {
	for n := 2; n <= largestSmall || n <= MaxSize && seconds <= Brief; n++ {
		games = append(games, walled(n, seconds))
	}
	for n := 2; n <= largestSmall && seconds <= Brief; n++ {
		for apples := 1; apples < min(seconds, 4*(n-1)); apples++ {
			games = append(games, laps(n, seconds-1, apples, core.Left), bitten(n, seconds, apples))
		}
	}
	return games
}

// Fills returns snakes that eat in every second as they wind through an n x n board, and end in each
// way at each length, until they fill it. They go to and fro, in a spiral and, on an even board, in a ring.
func Fills(n int) (games []core.Scenario) {
	rows, spiral := on(n).move(n-1), on(n).move(n-1)
	for i := range n - 1 {
		rows.legs([...]core.Side{core.Right, core.Left}[i%2], 2, 1, n-1)
		spiral.right(n-1-i, n-1-i)
	}
	tours := []*plan{rows, spiral}
	if n%2 == 0 {
		tours = append(tours, ringThrough(n).right(n-2))
	}
	for _, tour := range tours {
		for seconds := 1; seconds <= min(tour.now(), MaxApples); seconds++ {
			made := slices.DeleteFunc(slices.Clone(tour.turns), func(t core.Turn) bool { return t.Second >= seconds })
			fed := core.New(n, tour.cells[1:seconds+1], made)
			games = append(games, fed, fed.Turn(seconds, core.Left), fed.Turn(seconds, core.Right))
		}
	}
	return games
}

// ringThrough winds through an even board and stops in the bottom left corner, with the first column free for the way home.
func ringThrough(n int) *plan {
	r := on(n).move(n - 1)
	for range n/2 - 1 {
		r.right(1, n-2).left(1, n-2)
	}
	return r.right(1, n-1)
}

// walled leaves the lap so that it hits a wall in the given second: across the board if there is time.
func walled(n, seconds int) core.Scenario {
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
// turns in each second as the ending says. Its plan has only the cells with apples, since a game may have 10,000.
func laps(n, second, apples int, ending ...core.Side) core.Scenario {
	r := on(n)
	r.cells = slices.Grow(r.cells, apples)
	for i := range apples {
		r.heading = core.Heading(i / (n - 1) % 4)
		r.move(1)
	}
	r.turns = make([]core.Turn, 0, max(0, second)/(n-1)+len(ending))
	for corner := n - 1; corner < second; corner += n - 1 {
		r.list(core.Right, corner)
	}
	for i, side := range ending {
		r.list(side, second+i)
	}
	return core.New(n, r.cells[1:], r.turns)
}

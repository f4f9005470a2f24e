package lab

import (
	"math/rand/v2"
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/internal/progress"
	"snakelab/internal/text"
)

// Find returns a small game, within the problem's limits, of which want is true. It tries
// each of the smallest games, then designed and generated ones, always in the same order,
// and shrinks the first that fits. Where want plays an invalid game, it counts as false.
//
// If nothing fits, the error says what was tried, which proves nothing about other games.
func Find(want func(core.Scenario) bool) (core.Scenario, error) {
	var (
		tried, invalid int
		lastInvalid    error
	)
	fits := func(s core.Scenario) (ok bool) {
		if err := catchInvalid(func() { ok = want(s) }); err != nil {
			invalid, lastInvalid = invalid+1, err
		}
		return ok
	}
	task := progress.Start("Find", 0)
	defer task.End()
	for _, stage := range stages() {
		for x := stage.first; x <= stage.last; x++ {
			for _, s := range slices.DeleteFunc(stage.games(x), outsideLimits) {
				tried++
				if fits(s) {
					return shrink(s, fits), nil
				}
				task.Step()
			}
		}
	}
	if invalid == tried {
		return core.Scenario{}, text.Errorf("the condition could not be asked of any game: %v", lastInvalid)
	}
	return core.Scenario{}, text.Errorf("no such game among the %d tried: every game on 2 x 2 and 3 x 3 with up to %d apples and %d turns taken, "+
		"designed games of each duration and length, and %d generated ones. That is no proof that there is none",
		tried, smallApples, smallTurns, generatedGames)
}

func outsideLimits(s core.Scenario) bool { return s.StrictErr() != nil }

const (
	smallApples    = 3 // which fill a 2 x 2 board
	smallTurns     = 4
	generatedGames = 30_000
)

// A stage of the search has the games of each x from first to last.
type stage struct {
	first, last int
	games       func(x int) []core.Scenario
}

// stages begins with the short series, those with brief games first. The long ones
// then take turns, so that a slow condition does not wait for one of them to end.
func stages() []stage {
	const rounds, durations, games = route.Brief, (route.MaxSecond - 1000) / route.Brief, generatedGames / route.Brief
	rng := newRand(0)
	list := []stage{
		{1, smallApples + smallTurns, func(lines int) []core.Scenario { return smallest(2, lines) }},
		{1, smallApples + smallTurns, func(lines int) []core.Scenario { return smallest(3, lines) }},
		{2, 200, route.Lasting},
		{2, 11, route.Fills}, // the first board with room for the longest snake
		{2, route.MaxSize, route.WitnessesOn},
		{201, 1000, route.Lasting},
		{1, 1, func(int) []core.Scenario { return route.Edges() }},
	}
	for i := range rounds {
		list = append(list,
			stage{1001 + i*durations, 1000 + (i+1)*durations, route.Lasting},
			stage{i + 1, i + 1, route.Laps},
			stage{i * games, (i+1)*games - 1, func(x int) []core.Scenario { return []core.Scenario{generated(rng, x)} }})
	}
	return append(list, stage{route.Brief + 1, route.LongestLaps, route.Laps})
}

// smallest returns every game on an n x n board with so many apples and turns in all.
func smallest(n, lines int) (games []core.Scenario) {
	for apples := max(0, lines-smallTurns); apples <= min(lines-1, smallApples); apples++ {
		withApples(core.Board(n), 0, apples, lines-apples, func(s core.Scenario) { games = append(games, s) })
	}
	return games
}

// generated draws on several generators. Most of its games are on small boards, and some on each size.
func generated(rng *rand.Rand, i int) core.Scenario {
	switch {
	case i%4 == 0:
		return Unbiased(i)
	case i%4 == 1:
		n := 2 + rng.IntN(7)
		return survive(rng, core.New(n, scatter(rng, n, rng.IntN(n*n)), nil), 1+rng.IntN(2*n), n)
	case i%16 == 2:
		return route.Tight(rng, 2+i/16%(most-1))
	}
	return route.Tight(rng, 3+rng.IntN(8))
}

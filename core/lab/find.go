package lab

import (
	"iter"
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
	for s := range candidates {
		if tried++; fits(s) {
			return shrink(s, fits), nil
		}
		task.Step()
	}
	if invalid == tried {
		return core.Scenario{}, text.Errorf("the condition could not be asked of any game: %v", lastInvalid)
	}
	return core.Scenario{}, text.Errorf("no such game among the %d tried: every game on 2 x 2 and 3 x 3 with up to %d apples and %d turns taken, "+
		"designed games of each duration and length, and %d generated ones. That is no proof that there is none",
		tried, smallApples, smallTurns, generatedGames)
}

const (
	smallApples    = 3 // which fill a 2 x 2 board
	smallTurns     = 4
	generatedGames = 30_000
)

// candidates yields the games that Find tries. The short series come whole, those with brief
// games first, and the long ones take turns, so that a slow condition does not wait for one to end.
func candidates(yield func(core.Scenario) bool) {
	for _, series := range []iter.Seq[core.Scenario]{
		smallest,
		route.Durations(2, 200),
		route.Fills,
		route.SizedWitnesses,
		route.Durations(201, 1000),
		edges,
		interleaved(route.Durations(1001, route.MaxSecond), route.SizedLaps, route.FedLaps, generated),
	} {
		for s := range series {
			if !yield(s) {
				return
			}
		}
	}
}

// edges builds its list only if the search comes to it.
func edges(yield func(core.Scenario) bool) { slices.Values(route.Edges())(yield) }

func smallest(yield func(core.Scenario) bool) {
	for n := 2; n <= 3; n++ {
		for lines := 1; lines <= smallApples+smallTurns; lines++ {
			for apples := max(0, lines-smallTurns); apples <= min(lines-1, smallApples); apples++ {
				for s := range every(n, apples, lines-apples) {
					if !yield(s) {
						return
					}
				}
			}
		}
	}
}

// generated yields games from several generators, most of them on small boards and some on each size.
func generated(yield func(core.Scenario) bool) {
	rng := newRand(0)
	for i := range generatedGames {
		var s core.Scenario
		switch {
		case i%4 == 0:
			s = Unbiased(i)
		case i%4 == 1:
			n := 2 + rng.IntN(7)
			s = survive(rng, core.New(n, scatter(rng, n, rng.IntN(n*n)), nil), 1+rng.IntN(2*n), n)
		case i%16 == 2:
			s = route.Tight(rng, 2+i/16%(most-1))
		default:
			s = route.Tight(rng, 3+rng.IntN(8))
		}
		if !yield(s) {
			return
		}
	}
}

// interleaved takes a game from each series in turn, until all have ended.
func interleaved(series ...iter.Seq[core.Scenario]) iter.Seq[core.Scenario] {
	return func(yield func(core.Scenario) bool) {
		var queue []func() (core.Scenario, bool)
		for _, games := range series {
			next, stop := iter.Pull(games)
			defer stop()
			queue = append(queue, next)
		}
		for ; len(queue) > 0; queue = queue[1:] {
			if s, more := queue[0](); more {
				if queue = append(queue, queue[0]); !yield(s) {
					return
				}
			}
		}
	}
}

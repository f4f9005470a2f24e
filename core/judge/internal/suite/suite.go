// Package suite chooses the games on which a solution is tried. All are within
// the problem's limits, because right solutions break just outside them.
package suite

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/core/lab"
)

// How many games a check tries unless told otherwise. Standard is what a
// language that starts slowly can afford, and what the mutation test holds to account.
const (
	Standard = 340
	Native   = 600
)

// Games returns count games, with the user's own added after the samples.
// The seed chooses the generated ones, and a longer suite extends a shorter one.
func Games(count, seed int, own []Game) []Game {
	games := slices.Concat(samples(), from(Witness, Witnesses()), from(Edge, shortestFirst(route.Edges())))
	for i := 0; len(games) < count; i++ {
		games = append(games, Game{Scenario: generate(seed, i), Origin: Generated})
	}
	return slices.Insert(games[:count], min(count, len(samples())), own...)
}

// Fresh returns generated games alone: half of them crossing themselves on boards of any size, and half wandering on small ones.
func Fresh(count, seed int) (games []Game) {
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	for range count / 2 {
		games = append(games, from(Generated, []core.Scenario{route.Tight(rng, 2+rng.IntN(1+rng.IntN(route.MaxSize-1))), lab.Random(rng.Int())})...)
	}
	return games
}

func from(origin Origin, scenarios []core.Scenario) []Game {
	games := make([]Game, len(scenarios))
	for i, s := range scenarios {
		games[i] = Game{Scenario: s, Origin: origin}
	}
	return games
}

// generate makes game i of an endless series. It opens with small boards, whose
// failures need the least shrinking, and then two games in three go through the sizes in turn.
func generate(seed, i int) core.Scenario {
	const opening = 32
	rng := rand.New(rand.NewPCG(uint64(seed), uint64(i)))
	switch later := i - opening; {
	case i < opening:
		return route.Tight(rng, 3+i/4)
	case later%3 != 2:
		return toFarWall(rng, 2+(later-later/3)%(route.MaxSize-1))
	case later%24 == 2:
		return lab.Generate(route.Pick(rng, lab.Laps, lab.Wander, lab.Stairs, lab.Crowded), 2+rng.IntN(route.MaxSize-1), rng.Int())
	default:
		return route.Tight(rng, route.Pick(rng, 4+rng.IntN(12), 11+rng.IntN(15), route.MaxSize, route.MaxSize))
	}
}

// toFarWall makes a game whose answer depends on the size of its board.
func toFarWall(rng *rand.Rand, n int) core.Scenario {
	for {
		s := route.Tight(rng, n)
		if cause := s.Run().Cause; cause == core.RightWall || cause == core.BottomWall {
			return s
		}
	}
}

// Compare orders games by how much there is to read: the board, then the lines of input.
func Compare(a, b core.Scenario) int {
	return cmp.Or(cmp.Compare(a.Size(), b.Size()), cmp.Compare(lines(a), lines(b)))
}

// shortestFirst lets a large board with few lines fail before a small board with many.
// Shrinking lowers a board cheaply, but cannot trade lines for it.
func shortestFirst(scenarios []core.Scenario) []core.Scenario {
	weight := func(s core.Scenario) int { return s.Size() + 4*lines(s) }
	slices.SortStableFunc(scenarios, func(a, b core.Scenario) int { return weight(a) - weight(b) })
	return scenarios
}

func lines(s core.Scenario) int { return len(s.Apples()) + len(s.Turns()) }

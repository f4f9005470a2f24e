package judge

import (
	"math/rand/v2"
	"slices"
	"sync"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

// Every game is within the problem's limits, because right solutions break just outside them.

// How many games a check tries unless told otherwise. The standard is what a
// language that starts slowly can afford, and what the mutation test holds to account.
const (
	standardGames = 340
	nativeGames   = 600
)

// suiteOf returns count games, with the user's own added after the samples.
// The seed chooses the generated ones, and a longer suite extends a shorter one.
func suiteOf(count, seed int, own []game) []game {
	latest.Lock()
	defer latest.Unlock()
	if latest.games == nil || latest.seed != seed {
		latest.games = slices.Concat(samples(), from(fromWitnesses, route.Witnesses()), from(fromEdges, shortestFirst(route.Edges())))
		latest.seed, latest.designed = seed, len(latest.games)
	}
	for i := len(latest.games); i < count; i++ {
		latest.games = append(latest.games, newGame(generate(seed, i-latest.designed), fromGenerator, nil))
	}
	return slices.Insert(slices.Clone(latest.games[:count]), min(count, len(samples())), own...)
}

// latest keeps the last seed's suite, which takes longer to make than a function takes to play it.
var latest struct {
	sync.Mutex
	seed, designed int
	games          []game
}

// freshGames returns generated games alone: half of them crossing themselves on boards of any size, and half wandering on small ones.
func freshGames(count, seed int) (games []game) {
	rng := rand.New(rand.NewPCG(uint64(seed), 0))
	for range count / 2 {
		games = append(games, from(fromGenerator, []core.Scenario{route.Tight(rng, 2+rng.IntN(1+rng.IntN(route.MaxSize-1))), lab.Random(rng.Int())})...)
	}
	return games
}

func from(origin text.Phrase, scenarios []core.Scenario) []game {
	return mapped(scenarios, func(s core.Scenario) game { return newGame(s, origin, nil) })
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

// shortestFirst lets a large board with few lines fail before a small board with many.
// Shrinking lowers a board cheaply, but cannot trade lines for it.
func shortestFirst(scenarios []core.Scenario) []core.Scenario {
	weight := func(s core.Scenario) int { return s.Size() + 4*(len(s.Apples())+len(s.Turns())) }
	slices.SortStableFunc(scenarios, func(a, b core.Scenario) int { return weight(a) - weight(b) })
	return scenarios
}

// shows reports whether the rules change the answer of a game.
func shows(s core.Scenario, rules core.Rules) bool {
	return s.Under(rules).Run().Seconds != s.Run().Seconds
}

// witnessOf returns a smallest game that shows one misreading.
func witnessOf(misreading core.Rules) core.Scenario {
	return filter(route.Witnesses(), func(s core.Scenario) bool { return shows(s, misreading) })[0]
}

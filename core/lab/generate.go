// Package lab asks "what if?" of a game: it generates games, compares two, sweeps over
// many, searches for one and shrinks it to its essence, and lays out the answers.
//
// Like [core.Scenario.Run], its functions panic with the cause when they are
// given an invalid scenario. In a [Table], an invalid game is a row with an error.
package lab

import (
	"math/rand/v2"
	"slices"

	"snakelab/core"
	"snakelab/core/internal/route"
	"snakelab/internal/text"
)

// A Shape is a kind of generated game. Turns at random kill a snake in seconds,
// so each shape keeps it alive in a way of its own.
type Shape string

// The shapes. The seconds are those of a game at N=100.
const (
	Laps    Shape = "laps"    // 100 turns along the wall, past 100 apples: 10,000 seconds
	Wander  Shape = "wander"  // 100 random apples, and 100 random turns that the snake survives: about 2,900 seconds
	Stairs  Shape = "stairs"  // 99 apples along row 1, then 100 turns 1 or 2 seconds apart: about 270 seconds
	Crowded Shape = "crowded" // a long snake winds through a corner full of apples, grazing its own body
)

// start is the cell on which every generated snake starts.
var start = core.Board(1).Start()

// most is the problem's limit on apples, on turns and on the board's size.
const most = 100

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// valid returns s, and panics if it is invalid.
func valid(s core.Scenario) core.Scenario { return must(s, s.Err()) }

// Shapes returns every shape.
func Shapes() []Shape { return []Shape{Laps, Wander, Stairs, Crowded} }

// Generate returns a game of the given shape on an n x n board. The same arguments
// give the same game. For n from 2 to 100 it is within the problem's limits; a
// small board has room for fewer apples and turns than the shape names.
func Generate(shape Shape, n, seed int) core.Scenario {
	if !slices.Contains(Shapes(), shape) {
		panic(text.Errorf("no shape is named %q; the shapes are %v", shape, Shapes()))
	}
	if board := core.Board(n); board.Err() != nil || n == 1 {
		return board
	}
	rng := newRand(seed)
	switch shape {
	case Laps:
		return laps(rng, n)
	case Stairs:
		return stairs(rng, n)
	case Wander:
		return survive(rng, core.New(n, scatter(rng, n, min(most, n*n/4)), nil), most, n)
	default:
		corner := min(n, 14) // half of it holds 98 apples
		return survive(rng, core.New(corner, scatter(rng, corner, min(most, corner*corner/2)), nil), most, 4).Resize(n)
	}
}

// Random returns a game small enough to read: a board of 6 to 12 cells a side, with
// 10 to 20 turns that the snake survives. The same seed gives the same game.
// No such game ends with a turn unspent, so for statistics use [Unbiased].
func Random(seed int) core.Scenario {
	rng := newRand(seed)
	n := 6 + rng.IntN(7)
	return survive(rng, core.New(n, scatter(rng, n, 2*n), nil), 10+rng.IntN(11), n/2)
}

// Unbiased returns a game with the board and apples of a [Random] one, whose 1 to 10 turns
// are drawn with no look at how it goes: each to either side, from 1 to N/2 seconds after
// the last. So the snake may die before any of them. The same seed gives the same game.
func Unbiased(seed int) core.Scenario {
	rng := newRand(seed)
	n := 6 + rng.IntN(7)
	apples, turns, second := scatter(rng, n, 2*n), make([]core.Turn, 1+rng.IntN(10)), 0
	for i := range turns {
		second += 1 + rng.IntN(n/2)
		turns[i] = core.Turn{Second: second, Side: route.Pick(rng, core.Left, core.Right)}
	}
	return core.New(n, apples, turns)
}

func newRand(seed int) *rand.Rand { return rand.New(rand.NewPCG(uint64(seed), 3190)) }

func laps(rng *rand.Rand, n int) core.Scenario {
	side := n - 1
	// The snake must stay a cell shorter than its lap, or it meets its tail.
	apples := distinct(min(most, 4*side-2), func() core.Point {
		i := rng.IntN(side)
		return [...]core.Point{{Row: 1, Col: 1 + i}, {Row: 1 + i, Col: n}, {Row: n, Col: n - i}, {Row: n - i, Col: 1}}[rng.IntN(4)]
	})
	turns := make([]core.Turn, most)
	for i := range turns {
		turns[i] = core.Turn{Second: (i + 1) * side, Side: core.Right}
	}
	return core.New(n, apples, turns)
}

func stairs(rng *rand.Rand, n int) core.Scenario {
	width := min(n, most)
	var apples []core.Point
	for col := 2; col <= width; col++ {
		apples = append(apples, core.Point{Row: 1, Col: col})
	}
	turns := []core.Turn{{Second: width - 1, Side: core.Right}}
	room := [2]int{n - 1, width - 1} // moves left downwards and leftwards
	for len(turns) < most {
		way := (len(turns) - 1) % 2
		moves := 1 + rng.IntN(2)
		if room[way] -= moves; room[way] < 0 {
			break
		}
		turns = append(turns, core.Turn{Second: turns[len(turns)-1].Second + moves, Side: [...]core.Side{core.Right, core.Left}[way]})
	}
	return core.New(n, apples, turns)
}

// scatter returns k apples anywhere on an n x n board.
func scatter(rng *rand.Rand, n, k int) []core.Point {
	return distinct(k, func() core.Point { return core.Point{Row: 1 + rng.IntN(n), Col: 1 + rng.IntN(n)} })
}

// distinct draws cells until it has k different ones, none of them the start.
func distinct(k int, draw func() core.Point) []core.Point {
	var cells []core.Point
	for len(cells) < k {
		if p := draw(); p != start && !slices.Contains(cells, p) {
			cells = append(cells, p)
		}
	}
	return cells
}

// survive adds up to want random turns to s, at most longestLeg seconds apart, each
// of which the snake outlives. It knows no rule of the game: the second in which the
// snake would die says how far the present leg can run. From a dead end it backs up.
func survive(rng *rand.Rand, s core.Scenario, want, longestLeg int) core.Scenario {
	type state struct {
		game        core.Scenario
		turn, death int // the seconds of the last turn and of the end
	}
	path := []state{{s, 0, s.Run().Seconds}}
	best, bestTurns, failures := s, 0, 0
	for tries := 0; bestTurns < want && tries < 10*want; tries++ {
		now := path[len(path)-1]
		second := now.turn + 1 + rng.IntN(min(longestLeg, now.death-now.turn-1))
		next := state{turn: second}
		first := core.Side(1 + rng.IntN(2))
		for _, side := range []core.Side{first, route.Opposite(first)} {
			next.game = now.game.Turn(second, side)
			if next.death = next.game.Run().Seconds; next.death > second+1 {
				break
			}
		}
		if next.death <= second+1 {
			failures++
			path = path[:max(1, len(path)-failures)]
			continue
		}
		if path = append(path, next); len(path)-1 > bestTurns {
			best, bestTurns, failures = next.game, len(path)-1, 0
		}
	}
	return best
}

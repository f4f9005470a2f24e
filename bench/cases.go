package bench

import (
	"math/rand/v2"
	"slices"
	"strings"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

// mostGames is more games than a branch predictor can learn.
const mostGames = 256

// A Case is the games that a benchmark cycles through.
type Case struct {
	Name   string
	Games  []core.Scenario
	Length int // of the snake in a case from [LengthCase], and otherwise 0
}

// size returns the side of the largest board.
func (c Case) size() (n int) {
	for _, s := range c.Games {
		n = max(n, s.Size())
	}
	return n
}

// CaseNames returns the names that [NewCase] takes: four shapes of [lab.Generate]; "tangle",
// which is wander kept to a corner, and "coils", which circles there, for the long games on which
// [core.Scenario.Run] gains least; and "samples", which is the problem's three samples at their own sizes.
func CaseNames() []string {
	return []string{"laps", "wander", "stairs", "crowded", "tangle", "coils", "samples"}
}

// NewCase returns the named case on boards of side n. The same arguments give the same
// games: 256 of them up to N=100, and fewer on larger boards, where each lasts longer.
func NewCase(name string, n int) (Case, error) {
	if !slices.Contains(CaseNames(), name) {
		return Case{}, text.Errorf("no case is named %q; the cases are %s", name, strings.Join(CaseNames(), ", "))
	}
	if err := core.Board(n).Err(); err != nil {
		return Case{}, err
	}
	if name == "samples" {
		return Case{Name: name, Games: []core.Scenario{core.Sample(1), core.Sample(2), core.Sample(3)}}, nil
	}
	games := make([]core.Scenario, min(mostGames, max(4, mostGames*100/n)))
	for seed := range games {
		switch name {
		case "crowded":
			games[seed] = biting(n, seed)
		case "tangle":
			games[seed] = lab.Generate(lab.Wander, (2*n+4)/5, seed).Resize(n)
		case "coils":
			games[seed] = coils(min(n, 32), seed).Resize(n)
		default:
			games[seed] = lab.Generate(lab.Shape(name), n, seed)
		}
	}
	return Case{Name: name, Games: games}, nil
}

// biting looks for a crowded game that ends on the body. Two in three do at N=100,
// fewer on a small board, and none below N=4.
func biting(n, seed int) (s core.Scenario) {
	for try := range 12 {
		if s = lab.Generate(lab.Crowded, n, seed+try*mostGames); n < 4 || s.Run().Cause == core.Body {
			break
		}
	}
	return s
}

// coils returns 100 legs of 4 to 12 seconds that mostly turn the same way, so that the head keeps
// crossing its own path, and then adds random apples as long as the snake still takes every turn.
// Run was tuned on other games. Keep these out of any tuning, so that they show what a new game costs.
func coils(n, seed int) core.Scenario {
	random := rand.New(rand.NewPCG(uint64(seed), 1))
	s, second, side := core.Board(n), 0, core.Right
	room := func(s core.Scenario) int { return s.Run().Seconds - second - 1 }
	for turns := 0; turns < 100 && room(s) > 0; turns++ {
		second += min(4+random.IntN(9), room(s))
		other := core.Left + core.Right - side
		wanted := min(4, n-1)
		if room(s.Turn(second, side)) < wanted || random.IntN(4) == 0 && room(s.Turn(second, other)) >= wanted {
			side = other
		}
		s = s.Turn(second, side)
	}
	for range 100 {
		if fed := s.Apple(1+random.IntN(n), 1+random.IntN(n)); fed.Err() == nil && room(fed) >= 0 {
			s = fed
		}
	}
	return s
}

// LengthCase returns 32 games of laps at N=100, each 10,000 seconds
// long, whose snake grows to the given length in the first of its 25 laps.
func LengthCase(length int) (Case, error) {
	const longest = 395 // a cell short of a lap
	if length < 1 || length > longest {
		return Case{}, text.Errorf("a length must be from 1 to %d, not %d", longest, length)
	}
	games := make([]core.Scenario, 32)
	for seed := range games {
		games[seed] = lapGame(100, length-1, 100, seed)
	}
	return Case{Name: "laps", Games: games, Length: length}, nil
}

// lapGame has apples at random border cells, and a right turn at each corner.
func lapGame(n, apples, turns, seed int) core.Scenario {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	as, taken := []core.Point{}, map[int]bool{}
	for len(as) < apples {
		if moves := 1 + random.IntN(4*(n-1)-1); !taken[moves] {
			taken[moves] = true
			as = append(as, borderCell(n, moves))
		}
	}
	ts := make([]core.Turn, turns)
	for i := range ts {
		ts[i] = core.Turn{Second: (i + 1) * (n - 1), Side: core.Right}
	}
	return core.New(n, as, ts)
}

// borderCell is where the head is after some moves of its first lap.
func borderCell(n, moves int) core.Point {
	along := moves % (n - 1)
	return [...]core.Point{
		{Row: 1, Col: 1 + along}, {Row: 1 + along, Col: n}, {Row: n, Col: n - along}, {Row: n - along, Col: 1},
	}[moves/(n-1)]
}

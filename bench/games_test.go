package bench

import (
	"math/rand/v2"
	"strings"
	"sync"

	"snakelab/core"
)

// A suite is the games that a benchmark cycles through, with their right outcomes.
type suite struct {
	games []core.Scenario
	want  []core.Outcome
}

// newSuite makes count games and asks the stepper for their outcomes, but not
// before they are needed: -bench often selects only a few suites.
func newSuite(count int, game func(seed int) core.Scenario) func() suite {
	return sync.OnceValue(func() (s suite) {
		for seed := range count {
			g := game(seed)
			s.games, s.want = append(s.games, g), append(s.want, stepped(g))
		}
		return s
	})
}

func stepped(s core.Scenario) core.Outcome { return s.At(core.MaxSteps).Outcome }

// input is the games back to back, in the problem's format.
func (s suite) input() string {
	var text strings.Builder
	for _, g := range s.games {
		text.WriteString(g.Input())
	}
	return text.String()
}

// named is the suite of a case at N=100.
func named(name string) func() suite {
	return sync.OnceValue(func() suite {
		c, err := NewCase(name, 100)
		if err != nil {
			panic(err)
		}
		return newSuite(len(c.Games), func(i int) core.Scenario { return c.Games[i] })()
	})
}

var laps, wander, stairs, crowded, samples = named("laps"), named("wander"), named("stairs"), named("crowded"), named("samples")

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

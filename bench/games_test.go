package bench

import (
	"math/rand/v2"
	"strings"
	"testing"

	"snakelab/core"
)

// A suite is the games that a benchmark cycles through, with their right outcomes.
type suite struct {
	games []core.Scenario
	want  []core.Outcome
	input string // the games back to back, in the problem's format
}

// newSuite makes count games, and asks the stepper for their outcomes.
func newSuite(count int, game func(seed int) core.Scenario) (s suite) {
	var input strings.Builder
	for seed := range count {
		g := game(seed)
		s.games, s.want = append(s.games, g), append(s.want, stepped(g))
		input.WriteString(g.Input())
	}
	s.input = input.String()
	return s
}

func stepped(s core.Scenario) core.Outcome { return s.At(core.MaxSteps).Outcome }

// caseSuite returns a case at N=100.
func caseSuite(tb testing.TB, name string) suite {
	c, err := NewCase(name, 100)
	if err != nil {
		tb.Fatal(err)
	}
	return newSuite(len(c.Games), func(i int) core.Scenario { return c.Games[i] })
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

package bench

import (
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

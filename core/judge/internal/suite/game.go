package suite

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"snakelab/core"
)

// An Origin says where a game comes from.
type Origin string

// The origins, in the order in which their games are tried.
const (
	Sample    Origin = "sample"
	User      Origin = "user"
	Witness   Origin = "witness"
	Edge      Origin = "edge"
	Generated Origin = "generated"
)

// A Game is one test. Unlike a scenario it has an order of apples, on which a wrong program may depend.
type Game struct {
	core.Scenario
	Origin Origin
	order  []core.Point
}

// Changed returns g with another scenario.
func (g Game) Changed(s core.Scenario) Game {
	g.Scenario = s
	return g
}

// Same reports whether two games have the same board, apples and turns.
func (g Game) Same(other Game) bool {
	return g.Size() == other.Size() && slices.Equal(g.Turns(), other.Turns()) && slices.Equal(g.Apples(), other.Apples())
}

// ListedApples returns the apples in the order of the input. The problem promises
// no order, so those that have none are scrambled, the same way every time.
func (g Game) ListedApples() []core.Point {
	apples := g.Apples()
	scramble := func(p core.Point) int { return (p.Row*37 + p.Col*61) % 101 }
	slices.SortStableFunc(apples, func(a, b core.Point) int {
		return cmp.Or(slices.Index(g.order, a)-slices.Index(g.order, b), scramble(a)-scramble(b))
	})
	return apples
}

// Input returns the game in the problem's format.
func (g Game) Input() string {
	apples, turns := g.ListedApples(), g.Turns()
	line := func(text []byte, n int) []byte { return append(strconv.AppendInt(text, int64(n), 10), '\n') }
	text := line(line(nil, g.Size()), len(apples))
	for _, p := range apples {
		text = line(append(strconv.AppendInt(text, int64(p.Row), 10), ' '), p.Col)
	}
	text = line(text, len(turns))
	for _, t := range turns {
		text = append(strconv.AppendInt(text, int64(t.Second), 10), ' ', "?LD"[t.Side], '\n')
	}
	return string(text)
}

// samples lists the apples as the problem does, so that a program that passes them there passes them here.
func samples() []Game {
	return []Game{
		{core.Sample(1), Sample, appleOrder(core.Sample(1), "3 4\n2 5\n5 3")},
		{core.Sample(2), Sample, core.Sample(2).Apples()},
		{core.Sample(3), Sample, appleOrder(core.Sample(3), "1 5\n1 3\n1 2\n1 6\n1 7")},
	}
}

// Own makes games of the user's inputs.
func Own(inputs []string) (games []Game, err error) {
	for i, input := range inputs {
		s, _ := core.Parse(input) // the scenario carries the error
		if err := s.StrictErr(); err != nil {
			return nil, fmt.Errorf("input %d: %w", i+1, err)
		}
		games = append(games, Listed(s, input))
	}
	return games, nil
}

// Listed returns a user's game with its apples in the order of its text.
func Listed(s core.Scenario, text string) Game { return Game{s, User, appleOrder(s, text)} }

// appleOrder recovers what a scenario forgets: the order in which the lines of its text list the apples.
func appleOrder(s core.Scenario, text string) (order []core.Point) {
	apples := s.Apples()
	for line := range strings.Lines(text) {
		var p core.Point
		if _, err := fmt.Sscan(line, &p.Row, &p.Col); err == nil && slices.Contains(apples, p) {
			order = append(order, p)
		}
	}
	return order
}

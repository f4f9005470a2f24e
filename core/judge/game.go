package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/internal/trait"
	"snakelab/internal/text"
)

// Where games come from, in the order in which they are tried.
const (
	fromSamples   text.Phrase = "one of the problem's samples"
	fromUser      text.Phrase = "one of your own"
	fromWitnesses text.Phrase = "a test for a common mistake"
	fromEdges     text.Phrase = "an edge case"
	fromGenerator text.Phrase = "a generated one"
)

// A game is one test. Unlike a scenario it has an order of apples, on which a wrong program may depend.
type game struct {
	core.Scenario
	origin text.Phrase
	order  []core.Point
	input  string // in the problem's format
}

func newGame(s core.Scenario, origin text.Phrase, order []core.Point) game {
	g := game{s, origin, order, ""}
	g.input = g.format()
	return g
}

// changed returns g with another scenario.
func (g game) changed(s core.Scenario) game { return newGame(s, g.origin, g.order) }

// neighbours returns up to n games that are one small edit away.
func (g game) neighbours(n int) []game {
	return mapped(spread(trait.Neighbours(g.Scenario), n), g.changed)
}

func (g game) same(other game) bool { return g.input == other.input }

// listedApples returns the apples in the order of the input. The problem promises
// no order, so those that have none are scrambled, the same way every time.
func (g game) listedApples() []core.Point {
	apples := g.Apples()
	scramble := func(p core.Point) int { return (p.Row*37 + p.Col*61) % 101 }
	slices.SortStableFunc(apples, func(a, b core.Point) int {
		return cmp.Or(slices.Index(g.order, a)-slices.Index(g.order, b), scramble(a)-scramble(b))
	})
	return apples
}

// cellSeconds is how many cells a program prints if it shows the board in each second.
func (g game) cellSeconds() int { return g.Size() * g.Size() * g.Run().Seconds }

func (g game) format() string {
	apples, turns := g.listedApples(), g.Turns()
	number := func(input []byte, n int, after ...byte) []byte {
		return append(strconv.AppendInt(input, int64(n), 10), after...)
	}
	input := number(number(nil, g.Size(), '\n'), len(apples), '\n')
	for _, p := range apples {
		input = number(number(input, p.Row, ' '), p.Col, '\n')
	}
	input = number(input, len(turns), '\n')
	for _, t := range turns {
		input = number(input, t.Second, ' ', "?LD"[t.Side], '\n')
	}
	return string(input)
}

// samples lists the apples as the problem does, so that a program that passes them there passes them here.
func samples() []game {
	return []game{
		listed(core.Sample(1), fromSamples, "3 4\n2 5\n5 3"),
		listed(core.Sample(2), fromSamples, core.Sample(2).Input()),
		listed(core.Sample(3), fromSamples, "1 5\n1 3\n1 2\n1 6\n1 7"),
	}
}

// ownGames makes games of the user's inputs.
func ownGames(inputs []string) (games []game, err error) {
	for i, input := range inputs {
		s, _ := core.Parse(input) // the scenario carries the error
		if err := s.StrictErr(); err != nil {
			return nil, fmt.Errorf("input %d: %w", i+1, err)
		}
		games = append(games, listed(s, fromUser, input))
	}
	return games, nil
}

// listed returns a game with what a scenario forgets: the order in which the lines of its text list the apples.
func listed(s core.Scenario, origin text.Phrase, input string) game {
	var order []core.Point
	apples := s.Apples()
	for line := range strings.Lines(input) {
		var p core.Point
		if _, err := fmt.Sscan(line, &p.Row, &p.Col); err == nil && slices.Contains(apples, p) {
			order = append(order, p)
		}
	}
	return newGame(s, origin, order)
}

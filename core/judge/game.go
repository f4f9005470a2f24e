package judge

import (
	"cmp"
	"errors"
	"fmt"
	"io"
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

// AddGames adds one game, or a list of them, to those that are tried. Each must be within the problem's limits.
// A single game keeps the order of its apples, and those of a list are scrambled like the judge's own.
// It returns their answers, and a notice of each line that it skipped.
func (o *Options) AddGames(input string) (answers []int, notices []string, err error) {
	one, list := core.NewReader(strings.NewReader(input)), core.NewReader(strings.NewReader(input))
	one.Strict, list.Strict = true, true
	s, notOneGame := one.Game()
	if notOneGame == nil {
		o.own = append(o.own, listed(s, fromUser, input))
		return []int{s.Run().Seconds}, one.NoticesIn(o.Language()), nil
	}
	var games []core.Scenario
	for s, err = list.Next(); err == nil; s, err = list.Next() {
		games, answers = append(games, s), append(answers, s.Run().Seconds)
	}
	switch ended := errors.Is(err, io.EOF); {
	case len(games) == 0, len(games) == 1 && ended:
		return nil, nil, notOneGame
	case !ended:
		return nil, nil, text.Errorf("game %d: %v", len(games)+1, err)
	}
	o.own = append(o.own, from(fromUser, games)...)
	return answers, list.NoticesIn(o.Language()), nil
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

package core

import (
	"cmp"
	"slices"
	"strings"

	"snakelab/core/internal/leap"
	"snakelab/internal/text"
)

// Parts is a scenario taken apart, for changes that its methods cannot make one at a time.
// Unlike [New], the way from [Scenario.Parts] to [Parts.Scenario] keeps the rules and variations.
type Parts struct {
	Size    int
	Apples  []Point
	Turns   []Turn
	Rules   Rules
	Start   Point   // the snake's cell at second 0; zero means (1,1)
	Heading Heading // at second 0
	Rocks   []Point
	Wrap    bool // whether the walls lead to the other side
}

// Parts returns a copy of everything in s. It panics if s is invalid.
func (s Scenario) Parts() Parts {
	p := must(s.setting(), s.Err())
	p.Apples, p.Turns, p.Rules, p.Rocks = s.Apples(), s.Turns(), s.rules, slices.Clone(p.Rocks)
	return p
}

// setting returns the board and the variations of s, with no apples, turns or rules.
func (s *Scenario) setting() Parts {
	if s.varied == nil {
		return Parts{Size: s.game.N, Start: start}
	}
	return *s.varied
}

// Scenario puts the parts together. The turns' seconds must increase.
// A cell that is listed twice holds one apple, or one rock.
func (p Parts) Scenario() Scenario {
	apples := sortedSet(p.Apples)
	setting := Parts{Size: p.Size, Start: cmp.Or(p.Start, start), Heading: p.Heading, Rocks: sortedSet(slices.Clone(p.Rocks)), Wrap: p.Wrap}
	if err := cmp.Or(ourLimits.checkGame(p.Size, len(apples), p.Turns), p.Rules.Err(), setting.checkVariations()); err != nil {
		return invalid(err)
	}
	s := Scenario{game: leap.Game{N: p.Size, Apples: make([]leap.Cell, len(apples)), Turns: make([]leap.Turn, len(p.Turns))}, rules: p.Rules}
	for i, apple := range apples {
		if err := setting.checkApple(apple); err != nil {
			return invalid(err)
		}
		s.game.Apples[i] = packCell(apple)
	}
	for i, t := range p.Turns {
		s.game.Turns[i] = packTurn(t)
	}
	if setting.Start != start || p.Heading != East || len(p.Rocks) > 0 || p.Wrap {
		s.varied = new(setting)
	}
	return s
}

// sortedSet returns the distinct cells by row and then column. It copies them only if they are out of order.
func sortedSet(cells []Point) []Point {
	for i := 1; i < len(cells); i++ {
		if byRowThenCol(cells[i-1], cells[i]) >= 0 {
			cells = slices.Clone(cells)
			slices.SortFunc(cells, byRowThenCol)
			return slices.Compact(cells)
		}
	}
	return cells
}

func packCell(p Point) leap.Cell { return leap.Cell{Row: int32(p.Row), Col: int32(p.Col)} }

func unpackCell(c leap.Cell) Point { return Point{int(c.Row), int(c.Col)} }

// packTurn maps the sides Left and Right, which are 1 and 2, to leap's -1 and 1.
func packTurn(t Turn) leap.Turn { return leap.Turn{Second: t.Second, Side: 2*int(t.Side) - 3} }

func unpackTurn(t leap.Turn) Turn { return Turn{t.Second, Side(t.Side+3) / 2} }

// Start returns the snake's only cell at second 0: (1,1), unless [Scenario.StartAt] has moved it.
func (s Scenario) Start() Point { return s.setting().Start }

// Variations says in a phrase each what [Scenario.StartAt], [Scenario.Rock] and
// [Scenario.Wrap] have changed. It is empty for a game that the problem could pose.
func (s Scenario) Variations() []string { return variations(s.setting()).phrases(text.English) }

// variations are parts, as a message names them.
type variations Parts

func (v variations) phrases(lang text.Language) (phrases []string) {
	if v.Start != start || v.Heading != East {
		phrases = append(phrases, lang.Say("a start at %v heading %v", v.Start, v.Heading))
	}
	if len(v.Rocks) > 0 {
		phrases = append(phrases, text.Count(len(v.Rocks), "%v rock", "%v rocks").In(lang))
	}
	if v.Wrap {
		phrases = append(phrases, lang.Say("walls that wrap"))
	}
	return phrases
}

// In lists the variations in a language.
func (v variations) In(lang text.Language) string { return strings.Join(v.phrases(lang), ", ") }

package core

import (
	"cmp"
	"slices"

	"snakelab/core/internal/leap"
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
	if err := s.Err(); err != nil {
		panic(err)
	}
	v := s.varied()
	return Parts{s.Size(), s.Apples(), s.Turns(), s.rules, v.start, v.heading, slices.Clone(v.rocks), v.wrap}
}

// Scenario puts the parts together. The turns' seconds must increase.
// A cell that is listed twice holds one apple, or one rock.
func (p Parts) Scenario() Scenario {
	apples := sortedSet(p.Apples)
	v := variations{cmp.Or(p.Start, start), p.Heading, sortedSet(slices.Clone(p.Rocks)), p.Wrap}
	if err := cmp.Or(ourLimits.checkGame(p.Size, len(apples), p.Turns), p.Rules.Err(), v.check(p.Size)); err != nil {
		return invalid(err)
	}
	game := leap.Game{N: p.Size, Apples: make([]leap.Cell, len(apples)), Turns: make([]leap.Turn, len(p.Turns))}
	for i, apple := range apples {
		if err := v.checkApple(p.Size, apple); err != nil {
			return invalid(err)
		}
		game.Apples[i] = packCell(apple)
	}
	for i, t := range p.Turns {
		game.Turns[i] = packTurn(t)
	}
	s := Scenario{game: game, rules: p.Rules}
	if !v.plain() {
		s.variations = new(v)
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

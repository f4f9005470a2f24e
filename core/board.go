package core

import (
	"cmp"
	"fmt"
	"strconv"

	"snakelab/internal/text"
)

// A Point is a cell. Rows count downwards and columns to the right, both from 1.
// On a board of size N, rows and columns 0 and N+1 are the wall.
type Point struct{ Row, Col int }

// String returns the cell as "(row,column)".
func (p Point) String() string { return fmt.Sprintf("(%d,%d)", p.Row, p.Col) }

func byRowThenCol(a, b Point) int {
	if a.Row != b.Row {
		return cmp.Compare(a.Row, b.Row)
	}
	return cmp.Compare(a.Col, b.Col)
}

// start is the snake's only cell at second 0, unless a variation moves it.
var start = Point{1, 1}

// A Heading is the direction in which the head moves next.
type Heading int

// The headings, clockwise from the one that the snake starts with.
const (
	East  Heading = iota // to the right
	South                // down
	West                 // to the left
	North                // up
)

// String returns "right", "down", "left" or "up".
func (h Heading) String() string { return h.In(text.English) }

// In is String in a language.
func (h Heading) In(lang text.Language) string {
	return nameOf(lang, "Heading", int(h), "right", "down", "left", "up")
}

// A Side is the way that the snake turns, as the snake sees it. Zero is no turn.
type Side int

// The sides. The input format writes Left as L and Right as D.
const (
	Left Side = iota + 1
	Right
)

// String returns "left" or "right", and "none" for zero.
func (s Side) String() string { return s.In(text.English) }

// In is String in a language.
func (s Side) In(lang text.Language) string {
	return nameOf(lang, "Side", int(s), "none", "left", "right")
}

// A Turn changes the heading after the move of its second.
type Turn struct {
	Second int // counted from the start of the game
	Side   Side
}

// String returns the turn as a line of the input format, such as "3 D".
func (t Turn) String() string {
	letter := " -"
	switch t.Side {
	case Left:
		letter = " L"
	case Right:
		letter = " D"
	}
	return strconv.Itoa(t.Second) + letter
}

// nameOf names the i'th constant of a type, and survives values that have no name.
func nameOf(lang text.Language, typ string, i int, names ...text.Phrase) string {
	if i < 0 || i >= len(names) {
		return fmt.Sprintf("%s(%d)", typ, i)
	}
	return lang.Say(names[i])
}

func appleCount(n int) text.Message { return text.Count(n, "%v apple", "%v apples") }

func turnCount(n int) text.Message { return text.Count(n, "%v turn", "%v turns") }

package core

import (
	"cmp"
	"fmt"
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
func (h Heading) String() string { return nameOf("Heading", int(h), "right", "down", "left", "up") }

// A Side is the way that the snake turns, as the snake sees it. Zero is no turn.
type Side int

// The sides. The input format writes Left as L and Right as D.
const (
	Left Side = iota + 1
	Right
)

// String returns "left" or "right", and "none" for zero.
func (s Side) String() string { return nameOf("Side", int(s), "none", "left", "right") }

// A Turn changes the heading after the move of its second.
type Turn struct {
	Second int // counted from the start of the game
	Side   Side
}

// String returns the turn as a line of the input format, such as "3 D".
func (t Turn) String() string {
	return fmt.Sprint(t.Second, " ", nameOf("Side", int(t.Side), "-", "L", "D"))
}

// nameOf names the i'th constant of a type, and survives values that have no name.
func nameOf(typ string, i int, names ...string) string {
	if i < 0 || i >= len(names) {
		return fmt.Sprintf("%s(%d)", typ, i)
	}
	return names[i]
}

// count returns "1 apple" or "2 apples".
func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

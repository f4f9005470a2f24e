package core

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"snakelab/internal/text"
)

// A Frame is the board after one second.
type Frame struct {
	N       int     // the board's size
	Rules   Rules   // those that the game is played by
	Second  int     // 0 at the start
	Body    []Point // from tail to head; in the last frame, as it lay before the fatal move
	Apples  []Point // those not yet eaten, sorted by row and then column
	Heading Heading // where the head moves next; in the last frame, where it tried to
	Next    Turn    // the next turn, or zero if none is left
	Over    bool    // whether the game ended in this second
	Outcome Outcome // how it ended, if Over; or Endless, from the second in which that is known
	Rocks   []Point // sorted by row and then column
	Wrap    bool    // whether the walls lead to the other side
}

// String draws the frame under a line that describes it. The wall is #, an apple
// @, the body o, the head an arrow and the fatal cell X. A rock is %, and a wall that
// wraps is ~. Of a board larger than 30 x 30 it draws the 20 rows and columns around the head.
func (f Frame) String() string { return f.In(text.English) }

// In is String in a language.
func (f Frame) In(lang text.Language) string {
	return strings.Join(append([]string{f.CaptionIn(lang)}, f.BoardIn(lang)...), "\n")
}

// Head returns the head's cell; in the last frame, the one that it had before the fatal move.
func (f Frame) Head() Point {
	if len(f.Body) == 0 {
		return Point{}
	}
	return f.Body[len(f.Body)-1]
}

// CaptionIn returns the line that describes the frame.
func (f Frame) CaptionIn(lang text.Language) string {
	if len(f.Body) == 0 {
		return lang.Say("empty frame")
	}
	if f.Over {
		caption := lang.Say("second %v: %v, length %v", f.Second, f.Outcome.EndingIn(lang), len(f.Body))
		if f.Outcome.Seconds != f.Second {
			caption += lang.Say(", answers %v", f.Outcome.Seconds)
		}
		return caption
	}
	caption := lang.Say("second %v: length %v, heading %v", f.Second, len(f.Body), f.Heading)
	if f.Next.Side != 0 {
		caption += lang.Say(", next turn %v", f.Next)
	}
	if f.Outcome.Cause == Endless {
		caption += ", " + f.Outcome.EndingIn(lang)
	}
	return caption
}

const (
	largestWhole = 30 // the largest board that is drawn whole
	windowSize   = 20 // the rows and columns drawn of a larger one
)

// window returns the first and last row, or column, to draw around the head's.
// A wall is drawn where the window touches it.
func (f Frame) window(head int) (first, last int) {
	if f.N <= largestWhole {
		return 0, f.N + 1
	}
	first = max(1, min(head-windowSize/2, f.N-windowSize+1))
	last = first + windowSize - 1
	if first == 1 {
		first--
	}
	if last == f.N {
		last++
	}
	return first, last
}

// Marks returns a function that gives the character with which [Frame.String] draws a cell, or the wall.
func (f Frame) Marks() func(Point) byte {
	marks := map[Point]byte{}
	put := func(mark byte, cells ...Point) {
		for _, p := range cells {
			marks[p] = mark
		}
	}
	put('@', f.Apples...)
	put('%', f.Rocks...)
	put('o', f.Body...)
	put(arrows[f.Heading&3], f.Head())
	if f.Over {
		put('X', f.Outcome.Cell)
	}
	wall := byte('#')
	if f.Wrap {
		wall = '~'
	}
	return func(p Point) byte {
		if min(p.Row, p.Col) < 1 || max(p.Row, p.Col) > f.N {
			return cmp.Or(marks[p], wall)
		}
		return cmp.Or(marks[p], '.')
	}
}

// BoardIn returns the lines under the caption: the grid and, if that is only a part of the board, a line that says so.
func (f Frame) BoardIn(lang text.Language) []string {
	if f.N > largestWhole && len(f.Body) > 0 {
		return append(f.Grid(), lang.Say("(part of the %v x %[1]v board)", f.N))
	}
	return f.Grid()
}

// Grid draws the numbered cells with no words, in ASCII, whose width every terminal agrees on.
func (f Frame) Grid() []string {
	if len(f.Body) == 0 {
		return nil
	}
	top, bottom := f.window(f.Head().Row)
	left, right := f.window(f.Head().Col)
	label := func(i int) string {
		if i < 1 || i > f.N {
			return ""
		}
		return strconv.Itoa(i)
	}
	margin, width := len(label(min(bottom, f.N))), len(label(min(right, f.N)))+1
	line := func(first string, cell func(col int) string) string {
		s := fmt.Sprintf("%*s", margin, first)
		for col := left; col <= right; col++ {
			s += fmt.Sprintf("%*s", width, cell(col))
		}
		return strings.TrimRight(s, " ")
	}

	lines, mark := []string{line("", label)}, f.Marks()
	for row := top; row <= bottom; row++ {
		lines = append(lines, line(label(row), func(col int) string { return string(mark(Point{row, col})) }))
	}
	return lines
}

package player

import (
	"fmt"
	"strconv"
	"strings"

	"snakelab/core"
)

// A glyph is two columns wide, which makes a cell about square. Glyphs are ASCII,
// because Korean terminals draw arrows and blocks at twice the width of others.
type glyph struct {
	text  string
	style style
}

// A grid is a board in squares of scale x scale cells, numbered from 1, with a
// square of wall at 0 and at side+1.
type grid struct {
	n, scale, side int
	wraps          bool
	marks          map[core.Point]glyph
}

func newGrid(f core.Frame, scale int) grid {
	g := grid{f.N, scale, (f.N + scale - 1) / scale, f.Wrap, map[core.Point]glyph{}}
	for _, p := range f.Apples {
		g.marks[g.square(p)] = glyph{" @", appleStyle}
	}
	for _, p := range f.Rocks {
		g.marks[g.square(p)] = glyph{" %", rockStyle}
	}
	for _, p := range f.Body {
		g.marks[g.square(p)] = glyph{" o", bodyStyle}
	}
	arrows := [...]string{core.East: " >", core.South: " v", core.West: " <", core.North: " ^"}
	g.marks[g.square(f.Head())] = glyph{arrows[f.Heading], headStyle}
	if f.Over {
		g.marks[g.square(f.Outcome.Cell)] = glyph{" X", fatalStyle}
	}
	return g
}

func (g grid) square(p core.Point) core.Point {
	index := func(i int) int {
		if i > g.n {
			return g.side + 1
		}
		return (i + g.scale - 1) / g.scale
	}
	return core.Point{Row: index(p.Row), Col: index(p.Col)}
}

func (g grid) isWall(i int) bool { return i < 1 || i > g.side }

func (g grid) glyph(row, col int) glyph {
	if mark, ok := g.marks[core.Point{Row: row, Col: col}]; ok {
		return mark
	}
	if g.isWall(row) || g.isWall(col) {
		if g.wraps {
			return glyph{" ~", dim}
		}
		return glyph{" #", wallStyle}
	}
	return glyph{" .", dim}
}

// label numbers a square by its last row or column.
func (g grid) label(i int) string {
	if g.isWall(i) {
		return ""
	}
	return strconv.Itoa(min(i*g.scale, g.n))
}

// board draws as much of t as fits in width x height, or all of it shrunk, and reports whether it
// fits whole at full size.
func (s *screen) board(t *gameView, width, height int, overview bool) (lines []string, whole bool) {
	f := t.frame
	margin := digits(f.N) + 1
	rows, cols := height-1, (width-margin)/2
	inside := min(rows, cols) - 2
	scale := 1
	if overview {
		scale = (f.N + inside - 1) / inside
	}
	g := newGrid(f, scale)
	rows, cols = min(rows, g.side+2), min(cols, g.side+2)
	head := g.square(f.Head())
	t.top, t.left = follow(t.top, rows, g.side+2, head.Row), follow(t.left, cols, g.side+2, head.Col)

	lines = []string{s.paint(dim, g.columnLabels(margin, t.left, cols))}
	for row := t.top; row < t.top+rows; row++ {
		var line strings.Builder
		line.WriteString(s.paint(dim, fmt.Sprintf("%*s ", margin-1, g.label(row))))
		for col := t.left; col < t.left+cols; col++ {
			mark := g.glyph(row, col)
			line.WriteString(s.paint(mark.style, mark.text))
		}
		lines = append(lines, line.String())
	}
	return lines, f.N <= inside
}

// follow scrolls a view of size squares, of total, as little as keeps the head a
// quarter of the view from its edges.
func follow(first, size, total, head int) int {
	first = max(min(first, head-size/4), head+size/4-size+1)
	return max(min(first, total-size), 0)
}

// columnLabels numbers every column if the numbers fit, and otherwise every fifth.
// A number ends above its column.
func (g grid) columnLabels(margin, first, count int) string {
	var line string
	for col := first; col < first+count; col++ {
		if len(g.label(g.side)) == 1 || col%5 == 0 || col == 1 {
			line += fmt.Sprintf("%*s", margin+2*(col-first+1)-len(line), g.label(col))
		}
	}
	return strings.TrimRight(line, " ")
}

package player

import (
	"fmt"
	"strconv"
	"strings"

	"snakelab/core"
)

// styles colours the marks, which are ASCII because Korean terminals draw arrows and blocks at twice the
// width. A style with a background sets both colours, so that it reads on light and dark terminals alike.
var styles = map[byte]style{
	'.': dim, '~': dim,
	'#': "38;5;244;48;5;244",
	'%': "1;38;5;231;48;5;240",
	'@': "1;38;5;16;48;5;214",
	'o': "38;5;153;48;5;32",
	'>': headStyle, 'v': headStyle, '<': headStyle, '^': headStyle,
	'X': "1;38;5;16;48;5;226",
}

const headStyle style = "1;38;5;231;48;5;25"

// A grid is a board of n x n cells in squares of scale x scale, numbered from 1, with a square of wall at 0 and at side+1.
type grid struct{ n, scale, side int }

// shrink returns the frame with each cell moved to its square.
func (g grid) shrink(f core.Frame) core.Frame {
	index := func(i int) int {
		if i > g.n {
			return g.side + 1
		}
		return (i + g.scale - 1) / g.scale
	}
	squares := func(cells ...core.Point) (list []core.Point) {
		for _, p := range cells {
			list = append(list, core.Point{Row: index(p.Row), Col: index(p.Col)})
		}
		return list
	}
	f.Apples, f.Rocks, f.Body = squares(f.Apples...), squares(f.Rocks...), squares(f.Body...)
	f.N, f.Outcome.Cell = g.side, squares(f.Outcome.Cell)[0]
	return f
}

// label numbers a square by its last row or column.
func (g grid) label(i int) string {
	if i < 1 || i > g.side {
		return ""
	}
	return strconv.Itoa(min(i*g.scale, g.n))
}

// board draws as much of a game as fits in width x height, or all of it shrunk, and reports whether it
// fits whole at full size. A square is two columns wide, which makes it about square.
func (p *player) board(view *gameView, width, height int) (lines []string, whole bool) {
	f := view.frame
	margin := digits(f.N) + 1
	rows, cols := height-1, (width-margin)/2
	inside := min(rows, cols) - 2
	scale := 1
	if p.overview {
		scale = (f.N + inside - 1) / inside
	}
	g := grid{f.N, scale, (f.N + scale - 1) / scale}
	rows, cols = min(rows, g.side+2), min(cols, g.side+2)
	shrunk := g.shrink(f)
	marks, head := shrunk.Marks(), shrunk.Head()
	view.top, view.left = follow(view.top, rows, g.side+2, head.Row), follow(view.left, cols, g.side+2, head.Col)

	lines = []string{p.paint(dim, g.columnLabels(margin, view.left, cols))}
	for row := view.top; row < view.top+rows; row++ {
		var line strings.Builder
		line.WriteString(p.paint(dim, fmt.Sprintf("%*s ", margin-1, g.label(row))))
		for col := view.left; col < view.left+cols; col++ {
			mark := marks(core.Point{Row: row, Col: col})
			line.WriteString(p.paint(styles[mark], " "+string(mark)))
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

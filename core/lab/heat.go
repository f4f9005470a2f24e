package lab

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/internal/text"
)

// A HeatMap is a number for each cell of a board.
type HeatMap struct {
	Values [][]int      // the number of (row,col) is Values[row-1][col-1]
	Blank  []core.Point // the cells that have no number, by row and then column; their value is 0
	Frame  core.Frame   // the board at second 0
}

const largestHeat = 1000

// Heat asks value for a number for each cell of the board of s, which may be up to 1000 x 1000.
// A cell stays blank if value plays an invalid game there, such as one with an apple on the start.
func Heat(s core.Scenario, value func(row, col int) int) HeatMap {
	h, n := HeatMap{Frame: s.At(0)}, s.Size()
	if n > largestHeat {
		panic(text.Errorf("a heat map of a %d x %[1]d board is past the limit of %d x %[2]d", n, largestHeat))
	}
	var invalid error
	values := make([]int, n*n)
	forEach("Heat", 0, n*n-1, n*n, func(i int) {
		p := core.Point{Row: 1 + i/n, Col: 1 + i%n}
		if err := catchInvalid(func() { values[i] = value(p.Row, p.Col) }); err != nil {
			h.Blank, invalid = append(h.Blank, p), err
		}
	})
	if len(h.Blank) == n*n {
		panic(text.Errorf("no cell has a number: %v", invalid))
	}
	h.Values = slices.Collect(slices.Chunk(values, n))
	return h
}

// catchInvalid returns the error with which f panics for an invalid scenario. Any other panic goes on.
func catchInvalid(f func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if err, _ = cause.(error); !errors.Is(err, core.ErrInvalid) {
				panic(cause)
			}
		}
	}()
	f()
	return nil
}

// String lays the numbers out as the board is, with - for a blank cell. Of a board
// larger than 30 x 30 it lists the lowest and highest numbers, and where they are.
func (h HeatMap) String() string { return h.In(text.English) }

// In is String in a language.
func (h HeatMap) In(lang text.Language) string {
	const largestWhole = 30
	blank := map[core.Point]bool{}
	for _, p := range h.Blank {
		blank[p] = true
	}
	if len(h.Values) > largestWhole {
		return h.summary(lang, blank)
	}
	return h.grid(blank)
}

func (h HeatMap) grid(blank map[core.Point]bool) string {
	margin := len(strconv.Itoa(len(h.Values)))
	width := margin
	for _, v := range slices.Concat(h.Values...) {
		width = max(width, len(strconv.Itoa(v)))
	}
	var numbers, rows string
	for r, values := range h.Values {
		numbers += fmt.Sprintf(" %*d", width, r+1)
		rows += fmt.Sprintf("\n%*d |", margin, r+1)
		for c, v := range values {
			cell := strconv.Itoa(v)
			if blank[core.Point{Row: r + 1, Col: c + 1}] {
				cell = "-"
			}
			rows += fmt.Sprintf(" %*s", width, cell)
		}
	}
	indent := strings.Repeat(" ", margin)
	return indent + "  " + numbers + "\n" + indent + " +" + strings.Repeat("-", len(numbers)) + rows
}

func (h HeatMap) summary(lang text.Language, blank map[core.Point]bool) string {
	const atEachEnd, cellsShown = 10, 5
	where := map[int][]core.Point{}
	for r, values := range h.Values {
		for c, v := range values {
			if p := (core.Point{Row: r + 1, Col: c + 1}); !blank[p] {
				where[v] = append(where[v], p)
			}
		}
	}
	rows := [][]string{{lang.Say("value"), lang.Say("cells"), lang.Say("where")}}
	add := func(value string, cells []core.Point) {
		list := strings.Trim(fmt.Sprint(cells[:min(len(cells), cellsShown)]), "[]")
		if len(cells) > cellsShown {
			list += " ..."
		}
		rows = append(rows, []string{value, strconv.Itoa(len(cells)), list})
	}
	for i, v := range slices.Sorted(maps.Keys(where)) {
		if i < atEachEnd || i >= len(where)-atEachEnd {
			add(strconv.Itoa(v), where[v])
		} else if i == atEachEnd {
			rows = append(rows, []string{"..."})
		}
	}
	if len(h.Blank) > 0 {
		add("-", h.Blank)
	}
	return text.Table(rows)
}

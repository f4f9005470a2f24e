package lab

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/internal/progress"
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
	task := progress.Start("Heat", n*n)
	defer task.End()
	var invalid error
	for row := 1; row <= n; row++ {
		values := make([]int, n)
		for col := 1; col <= n; col++ {
			if err := catchInvalid(func() { values[col-1] = value(row, col) }); err != nil {
				h.Blank, invalid = append(h.Blank, core.Point{Row: row, Col: col}), err
			}
			task.Step()
		}
		h.Values = append(h.Values, values)
	}
	if len(h.Blank) == n*n {
		panic(text.Errorf("no cell has a number: %v", invalid))
	}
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
	rows, width := [][]string{{""}}, 0
	for r, values := range h.Values {
		number := strconv.Itoa(r + 1)
		rows[0] = append(rows[0], number)
		row := []string{number + " |"}
		for c, v := range values {
			text := strconv.Itoa(v)
			if blank[core.Point{Row: r + 1, Col: c + 1}] {
				text = "-"
			}
			row, width = append(row, text), max(width, len(text), len(number))
		}
		rows = append(rows, row)
	}
	margin := len(rows[len(rows)-1][0])
	lines := make([]string, len(rows))
	for r, row := range rows {
		lines[r] = fmt.Sprintf("%*s", margin, row[0])
		for _, text := range row[1:] {
			lines[r] += fmt.Sprintf(" %*s", width, text)
		}
	}
	rule := fmt.Sprintf("%*s%s", margin, "+", strings.Repeat("-", len(lines[0])-margin))
	return strings.Join(slices.Insert(lines, 1, rule), "\n")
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

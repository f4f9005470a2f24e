package draw

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

func heatOf(n int, value func(row, col int) int) Picture { return Heat(lab.Heat(core.Board(n), value)) }

func TestHeatAndTallySayTheirNumbers(t *testing.T) {
	s := core.Sample(1)
	for want, p := range map[string]Picture{
		"-1 0 0 1 -1: 1 cell 0: 2 cells 1: 1 cell": heatOf(2, func(row, col int) int { return row - col }),
		"Every number is -7":                       heatOf(3, func(int, int) int { return -7 }),
		"9: 35 cells no number: 1 cell":            Heat(lab.Heat(s, func(row, col int) int { return s.Apple(row, col).Run().Seconds })),
		"9223372036854775807: 1 cell":              heatOf(2, func(row, col int) int { return []int{math.MinInt, 0, math.MaxInt}[row+col-2] }),
		"to 49: 6 cells 50: 9901 cells 51 to": heatOf(100, func(row, col int) int {
			if row == 7 {
				return col
			}
			return 50
		}),
		`2 labels, 10000 in all "" 9999 >99.9% </text>\x1b 1 <0.1%`: Tally(lab.Tally(1, 10000, func(x int) string { return map[int]string{7: "</text>\x1b"}[x] })),
		"30 1 1.0% And 70 more labels: 70, or 70.0%.":               Tally(lab.Tally(1, 100, func(x int) string { return fmt.Sprint(x) })),
	} {
		if got := words(t, p); !strings.Contains(got, want) {
			t.Errorf("the picture says %q, want %q in it", got, want)
		}
		for _, e := range elements(t, p) {
			if err := e.check(p.SVG()); err != nil {
				t.Error(err)
			}
		}
	}
}

func TestHeatWritesEachNumberInItsCell(t *testing.T) {
	at := map[string]map[string]string{}
	for _, e := range elements(t, heatOf(2, func(row, col int) int { return 10*row + col })) {
		if e.name == "text" {
			at[e.text] = e.attr
		}
	}
	if at["21"]["x"] != at["11"]["x"] || at["12"]["y"] != at["11"]["y"] || at["22"]["x"] != at["12"]["x"] || at["22"]["y"] != at["2"]["y"] {
		t.Errorf("the numbers stand at %v", at)
	}
}

func TestHeatShadesEachCellOnceAndInOrder(t *testing.T) {
	const n = 100
	value := func(row, col int) int { return (row*row*31+col*col*17)%1009 - 500 }
	p := heatOf(n, value)
	shaded, below := map[core.Point]bool{}, math.MinInt
	for _, e := range elements(t, p) {
		if e.attr["class"] != "stroke-heat" || e.attr["stroke-width"] != "" { // the latter is in the legend
			continue
		}
		highest := below
		for _, run := range strings.Split(e.attr["d"], "M")[1:] {
			var x float64
			var y, length int
			if _, err := fmt.Sscanf(run, "%g %dh%d", &x, &y, &length); err != nil {
				t.Fatal(err)
			}
			for col := int(x + 1.5); col < int(x+1.5)+length; col++ {
				cell := core.Point{Row: y + 1, Col: col}
				if shaded[cell] || value(cell.Row, col) <= below {
					t.Fatalf("%v is shaded twice, or more strongly than a number as high", cell)
				}
				shaded[cell], highest = true, max(highest, value(cell.Row, col))
			}
		}
		below = highest
	}
	if len(shaded) != n*n || len(p.SVG()) > 100_000 {
		t.Errorf("%d cells are shaded, in %d bytes", len(shaded), len(p.SVG()))
	}
}

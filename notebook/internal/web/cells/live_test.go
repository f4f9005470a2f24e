package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"snakelab/notebook/internal/eval"
)

func TestMain(m *testing.M) {
	eval.ServeIfWorker()
	os.Exit(m.Run())
}

// page reads cells that are parted by "|". One that ends in ";" shows nothing.
func page(text string) (cells []Cell) {
	for i, code := range strings.Split(text, " | ") {
		cells = append(cells, Cell{Key: i, Code: code, Silent: strings.HasSuffix(code, ";")})
	}
	return cells
}

func TestNeeded(t *testing.T) {
	for text, want := range map[string]string{
		"a := 1; | b := 2; | a + 1 | a":                                              "[0 3]",
		"a := 1; | b := a; | for {}; | b":                                            "[0 1 3]",
		"m := map[int]int{}; | m[1]++; m | m":                                        "[0 1 2]",
		"xs := []int{2, 1}; | len(xs) | sort.Ints(xs); | xs":                         "[0 2 3]",
		"n := 0; | func add() int { n++; return n } | add() | n":                     "[0 1 2 3]",
		"type T int | func (T) String() string { return \"t\" } | 1 | T(1)":          "[0 1 3]",
		"import \"math/rand/v2\" | import r \"math/rand\" | rand.IntN(1)":            "[0 2]",
		"2\n0\n1\n1 D | 5 | s.Run()":                                                 "[0 2]",
		":stdin Sample(1) | g := Sample(2); | package main\nfunc main() {} | :run g": "[0 1 2 3]",
	} {
		if got := fmt.Sprint(needed(footprints(page(text)))); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestACellMeansWhatItDoesInOrder(t *testing.T) {
	var log strings.Builder
	p, err := Start(func(e Event) {
		if e.Kind == "begin" {
			fmt.Fprintf(&log, "%d:", e.Key)
		} else {
			log.WriteString(regexp.MustCompile(`<.*?>|\n`).ReplaceAllString(e.HTML, ""))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	defer p.Close()
	cells := page("a := 1; | b := a + 1; | b | b := 7; | b")
	run := func(last int, want string) {
		t.Helper()
		log.Reset()
		if p.Run(t.Context(), cells[:last+1]); log.String() != want {
			t.Errorf("cell %d: got %s, want %s", last, log.String(), want)
		}
	}
	run(2, "0:1:2:2")
	run(2, "2:2")
	run(3, "3:")
	run(4, "4:7")
	run(2, "1:2:2") // a later cell has changed b
	cells[0].Code = "a := 5"
	run(2, "0:1:2:6")
}

package draw_test

import (
	"flag"
	"os"
	"testing"

	"snakelab/core"
	"snakelab/core/draw"
)

//go:generate go test -run TestREADMEPictureIsCurrent . -update

var update = flag.Bool("update", false, "rewrite docs/game.svg")

// readmeGame eats its way round the board, and dies on the cell that its tail is about to leave.
const readmeGame = `7
11
1 2  1 4  1 5  2 6  4 6  6 6  6 3  5 2  3 3  2 3  7 1
5
5 D  10 D  14 D  17 D  19 D`

func TestREADMEPictureIsCurrent(t *testing.T) {
	const file = "../../docs/game.svg"
	s, err := core.Parse(readmeGame)
	if err != nil {
		t.Fatal(err)
	}
	want := draw.Game(s).SVG()
	if *update {
		if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(file); err != nil || string(got) != want {
		t.Errorf("%s is stale (error %v): run go generate ./core/draw", file, err)
	}
}

package mend_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

// TestSolutionsInManyStyles runs whole solutions of the problem. Each prints its answer first.
func TestSolutionsInManyStyles(t *testing.T) {
	t.Parallel()
	files, _ := filepath.Glob("testdata/solutions/*.go")
	if files == nil {
		t.Fatal("no solutions")
	}
	var sources []string
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		sources = append(sources, string(source))
	}
	output := compiled(t, sources)
	for i, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			t.Parallel()
			for _, game := range []core.Scenario{core.Sample(1), core.Sample(2), core.Sample(3), lab.Generate(lab.Crowded, 10, 1)} {
				want := output(t, i, game.Input())
				if !strings.HasPrefix(want, fmt.Sprint(game.Run().Seconds, " ")) {
					t.Fatalf("the compiled solution is wrong: it printed %q for\n%s", want, game.Input())
				}
				expect(t, want, game.Input(), sources[i])
			}
		})
	}
}

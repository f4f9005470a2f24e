package notebook

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/notebook/internal/eval"
)

const refreshHint = "refresh with: go generate ./notebook/internal/refresh"

func TestMain(m *testing.M) {
	eval.ServeIfWorker()
	os.Exit(m.Run())
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func TestEveryNotebookIsCurrent(t *testing.T) {
	for _, name := range Builtins() {
		for _, path := range []string{name + ".md", name + ".ipynb"} {
			t.Run(path, func(t *testing.T) {
				if diff, err := Check(t.Context(), path); err != nil || diff != "" {
					t.Errorf("error: %v\n%s\n%s", err, diff, refreshHint)
				}
			})
		}
	}
}

func TestEachIpynbIsItsMarkdown(t *testing.T) {
	files, err := filepath.Glob("*.ipynb")
	if err != nil || len(files) != len(Builtins()) {
		t.Fatalf("%v are not one for each of %v (error: %v)", files, Builtins(), err)
	}
	for _, name := range Builtins() {
		exported, err := Convert(name, "ipynb")
		if err != nil {
			t.Fatal(err)
		}
		if string(exported) != read(t, name+".ipynb") {
			t.Errorf("%s.ipynb is not the export of the Markdown; %s", name, refreshHint)
		}
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link := regexp.MustCompile(`<a href="([^":]*)"`)
	for _, name := range Builtins() {
		page, err := Convert(name, "html")
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range link.FindAllSubmatch(page, -1) {
			target, _ := url.PathUnescape(string(match[1]))
			file, anchor, _ := strings.Cut(target, "#")
			if file == "" && !bytes.Contains(page, []byte(` id="`+anchor+`"`)) {
				t.Errorf("%s has no heading for #%s", name, anchor)
			}
			if _, err := os.Stat(file); file != "" && err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}

func goCells(t *testing.T, path string) []string {
	t.Helper()
	var cells []string
	for _, match := range regexp.MustCompile("(?ms)^```go[^\n]*\n(.*?)^```$").FindAllStringSubmatch(read(t, path), -1) {
		cells = append(cells, match[1])
	}
	return cells
}

func TestKoreanHasTheEnglishCells(t *testing.T) {
	english, korean := goCells(t, "timing-rule.md"), goCells(t, "timing-rule.ko.md")
	if len(english) == 0 || len(english) != len(korean) {
		t.Fatalf("%d English cells and %d Korean ones", len(english), len(korean))
	}
	for i := range english {
		if english[i] != korean[i] {
			t.Errorf("cell %d differs:\n%s\n%s", i+1, english[i], korean[i])
		}
	}
}

func exposes(s core.Scenario, wrong core.Rules) bool {
	return s.Run().Seconds != s.Under(wrong).Run().Seconds
}

// The section is where "snakelab check" sends a learner.
func TestEachMisreadingHasItsSmallestGame(t *testing.T) {
	input := regexp.MustCompile(`input: (.*)`)
	for _, wrong := range core.AllMisreadings() {
		var game core.Scenario
		for _, name := range []string{"timing-rule", "timing-rule.ko"} {
			text, err := Text(name, View{Width: 80, Section: wrong.String()})
			if err != nil || !input.MatchString(text) {
				t.Fatalf("%s shows no game for %v (error: %v)", name, wrong, err)
			}
			game, err = core.Parse(strings.ReplaceAll(input.FindStringSubmatch(text)[1], " / ", "\n"))
			if err != nil || game.StrictErr() != nil || !exposes(game, wrong) {
				t.Fatalf("%s: this is no counterexample to %v:\n%v", name, wrong, game)
			}
		}
		parts := len(game.Apples()) + len(game.Turns())
		for n := 2; n <= game.Size(); n++ {
			most := parts // on a smaller board, a game of as many parts would be smaller
			if n == game.Size() {
				most--
			}
			eachGame(core.Board(n), most, 0, func(s core.Scenario) {
				if exposes(s, wrong) {
					t.Fatalf("%v has a smaller counterexample:\n%v", wrong, s)
				}
			})
		}
	}
}

// eachGame visits the games made by adding up to most apples and turns to s. Apples come
// in reading order after the cell numbered from, and no snake survives a longer leg than is tried.
func eachGame(s core.Scenario, most, from int, visit func(core.Scenario)) {
	n, turns, previous := s.Size(), s.Turns(), 0
	if len(turns) > 0 {
		visit(s)
		previous = turns[len(turns)-1].Second
	}
	if most == 0 {
		return
	}
	for cell := from + 1; cell < n*n; cell++ {
		eachGame(s.Apple(cell/n+1, cell%n+1), most-1, cell, visit)
	}
	for second := previous + 1; second <= previous+n; second++ {
		eachGame(s.Turn(second, core.Left), most-1, n*n, visit)
		eachGame(s.Turn(second, core.Right), most-1, n*n, visit)
	}
}

// Learners will copy the two programs, so they meet more games than the notebook shows.
func TestTheTwoProgramsAreRight(t *testing.T) {
	programs := slices.DeleteFunc(goCells(t, "timing-rule.md"), func(cell string) bool { return !strings.HasPrefix(cell, "package main") })
	if len(programs) != 2 {
		t.Fatalf("found %d programs", len(programs))
	}
	games := []core.Scenario{core.Sample(1), core.Sample(2), core.Sample(3)}
	for seed := range 10 {
		games = append(games, lab.Random(seed), lab.Generate(lab.Crowded, 2+seed, seed))
	}
	session, err := eval.Start(eval.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	for i, program := range programs {
		for _, game := range games {
			got := ""
			cell := fmt.Sprintf(":stdin %q\n%s", game.Input(), program)
			err := session.Run(t.Context(), cell, eval.IO{Emit: func(o eval.Output) { got += o.Text }})
			if want := fmt.Sprintln(game.Run().Seconds); err != nil || got != want {
				t.Fatalf("program %d printed %q, want %q (error: %v), on\n%v", i+1, got, want, err, game)
			}
		}
	}
}

package notebook

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/rich"
)

// goBlocks returns a notebook's cells and the listings of its answers.
func goBlocks(t *testing.T, path string) []string {
	t.Helper()
	return submatches(regexp.MustCompile("(?ms)^```go[^\n]*\n(.*?)^```$"), read(t, path))
}

// tableRows returns the two entries of each row of wrong and right code.
func tableRows(text string) [][]string {
	return regexp.MustCompile("(?m)^\\| (?:`(.*)` |… )?\\| (?:`(.*)` |… )?\\|$").FindAllStringSubmatch(text, -1)
}

func TestKoreanHasTheEnglishCode(t *testing.T) {
	english, korean := goBlocks(t, "timing-rule.md"), goBlocks(t, "timing-rule.ko.md")
	if len(english) == 0 || len(english) != len(korean) {
		t.Fatalf("%d English blocks and %d Korean ones", len(english), len(korean))
	}
	var chosen bool
	if korean[0], chosen = strings.CutPrefix(korean[0], ":lang ko\n"); !chosen {
		t.Error("the Korean notebook does not choose its language")
	}
	type span struct{ class, text string }
	spans := func(code string) (all []span) {
		rich.Highlight(code, func(class, piece string) string {
			all = append(all, span{class, piece})
			return ""
		})
		return all
	}
	sameOrTranslated := func(a, b span) bool {
		isWords := a.class == b.class && (a.class == "comment" || a.class == "string")
		return a == b || isWords && strings.ContainsFunc(b.text, func(r rune) bool { return unicode.Is(unicode.Hangul, r) })
	}
	for i := range english {
		if !slices.EqualFunc(spans(english[i]), spans(korean[i]), sameOrTranslated) {
			t.Errorf("block %d differs:\n%s\n%s", i+1, english[i], korean[i])
		}
	}
	if !slices.EqualFunc(tableRows(read(t, "timing-rule.md")), tableRows(read(t, "timing-rule.ko.md")), slices.Equal) {
		t.Error("the tables of wrong and right code differ")
	}
}

func exposes(s core.Scenario, wrong core.Rules) bool {
	return s.Run().Seconds != s.Under(wrong).Run().Seconds
}

// The section is where "snakelab check" sends a learner.
func TestEachMisreadingHasItsSmallestGame(t *testing.T) {
	for _, wrong := range core.AllMisreadings() {
		var game core.Scenario
		for _, name := range []string{"timing-rule", "timing-rule.ko"} {
			text, err := open(name).Text(View{Width: 80, Section: wrong.String()})
			if err != nil {
				t.Fatal(err)
			}
			if game = gameIn(t, text); game.StrictErr() != nil || !exposes(game, wrong) {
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

// newSession returns a function that runs a cell and returns the text of its outputs.
func newSession(t *testing.T) func(cell string) string {
	session, err := eval.Start(eval.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { session.Close() })
	return func(cell string) (text string) {
		if err := session.Run(t.Context(), cell, eval.IO{Emit: func(o ipc.Output) { text += o.Text }}); err != nil {
			t.Fatalf("%v in:\n%s", err, cell)
		}
		return text
	}
}

// withWrongCode puts a section's wrong lines in place of its right ones. A row of "…" parts two places in the program.
func withWrongCode(t *testing.T, program, section string) string {
	var wrong, right []string
	unescape := strings.NewReplacer(`\|`, "|").Replace
	for _, row := range append(tableRows(section), []string{"", "", ""}) {
		if row[1] != "" || row[2] != "" {
			wrong, right = append(wrong, unescape(row[1])), append(right, strings.Fields(regexp.QuoteMeta(unescape(row[2])))...)
			continue
		}
		places := regexp.MustCompile(strings.Join(right, `\s+`)).FindAllStringIndex(program, -1)
		if len(places) == 0 {
			t.Fatalf("the program has no %q", right)
		}
		last := places[len(places)-1] // a line that moves up is there twice by now
		program, wrong, right = program[:last[0]]+strings.Join(wrong, "\n")+program[last[1]:], nil, nil
	}
	return program
}

// Learners will copy the program and compare their lines with the tables, so both meet more games than the notebook shows.
func TestTheProgramIsRightAndEachWrongLineIsItsMisreading(t *testing.T) {
	blocks, run := goBlocks(t, "timing-rule.md"), newSession(t)
	program := blocks[slices.IndexFunc(blocks, func(cell string) bool { return strings.Contains(cell, "package main") })]
	program = regexp.MustCompile(`:stdin.*\n|//.*`).ReplaceAllString(program, "")
	games := []core.Scenario{core.Sample(1), core.Sample(2), core.Sample(3)}
	for seed := range 3 {
		games = append(games, lab.Random(seed), lab.Generate(lab.Crowded, 4+seed, seed))
	}
	for _, rules := range append(core.AllMisreadings(), core.Official) {
		changed, games := program, games
		if rules != core.Official {
			_, section, _ := strings.Cut(read(t, "timing-rule.md"), "### "+rules.String()+"\n")
			section, _, _ = strings.Cut(section, "\n##")
			changed, games = withWrongCode(t, program, section), append(games[:4:4], gameIn(t, section))
		}
		for _, game := range games {
			if got, want := run(fmt.Sprintf(":stdin %q\n%s", game.Input(), changed)), fmt.Sprintln(game.Under(rules).Run().Seconds); got != want {
				t.Fatalf("%v printed %q, want %q, on\n%v", rules, got, want, game)
			}
		}
	}
}

// gameIn returns the input that a misreading's section prints.
func gameIn(t *testing.T, section string) core.Scenario {
	t.Helper()
	inputs := submatches(regexp.MustCompile(`(?:input|입력): (.*)`), section)
	if len(inputs) != 1 {
		t.Fatalf("no one game in:\n%s", section)
	}
	game, err := core.Parse(strings.ReplaceAll(inputs[0], " / ", "\n"))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// An answer is pasted over the whole of the cell before it.
func TestEachExerciseStartsWrongAndItsAnswerIsRight(t *testing.T) {
	for _, name := range []string{"timing-rule", "what-if"} {
		blocks, run := goBlocks(t, name+".md"), newSession(t)
		run(blocks[slices.IndexFunc(blocks, func(cell string) bool { return strings.HasPrefix(cell, "func mark") })])
		answers := submatches(regexp.MustCompile("(?ms)^```go skip\n(.*?)^```$"), read(t, name+".md"))
		if len(answers) < 2 {
			t.Fatalf("%s has %d answers", name, len(answers))
		}
		shown, err := open(name).Text(View{Width: 80})
		if err != nil {
			t.Fatal(err)
		}
		for _, answer := range answers {
			exercise := blocks[slices.Index(blocks, answer)-1]
			wrong, right := "Unmet: ", "Right!"
			if strings.HasPrefix(answer, "func") {
				wrong, right = "wrong", "pass"
			}
			if got := run(exercise); !strings.HasPrefix(got, wrong) {
				t.Errorf("the exercise\n%s\ndoes not say what is wrong: %s", exercise, got)
			}
			if got := run(answer); !strings.HasPrefix(got, right) {
				t.Errorf("the answer\n%s\ngives: %s", answer, got)
			}
			if strings.Contains(strings.Join(strings.Fields(shown), " "), strings.Join(strings.Fields(answer), " ")) {
				t.Errorf("a terminal gives away:\n%s", answer)
			}
		}
	}
}

func TestTheRuleAndItsPictureFitOneScreen(t *testing.T) {
	for _, name := range []string{"timing-rule", "timing-rule.ko"} {
		text, err := open(name).Text(View{Width: 80})
		if err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(text, "\n")
		if screen := strings.Join(lines[:23], "\n"); !strings.Contains(screen, " 3. ") || !strings.Contains(screen, "│") || strings.Contains(lines[23], "│") {
			t.Errorf("the first screen of %s is:\n%s", name, screen)
		}
	}
}

func TestKoreanOutputsHoldNoEnglishSentence(t *testing.T) {
	english := regexp.MustCompile(`[A-Za-z]{2,},? [a-z]{2,}`)
	for _, output := range submatches(regexp.MustCompile(`(?s)<!-- output -->(.*?)<!-- end output -->`), read(t, "timing-rule.ko.md")) {
		for _, link := range submatches(regexp.MustCompile(`\]\((.*?)\)\n`), output) {
			output += regexp.MustCompile(`(?s)<style.*?</style>|<[^>]*>`).ReplaceAllString(read(t, link), "\n")
		}
		if words := english.FindString(output); words != "" {
			t.Errorf("%q is in:\n%s", words, output)
		}
	}
}

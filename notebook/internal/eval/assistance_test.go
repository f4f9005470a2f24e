package eval

import (
	"slices"
	"strings"
	"testing"

	"snakelab/notebook/internal/eval/ipc"

	"snakelab/core"
	"snakelab/notebook/internal/eval/scope"
)

func TestIsComplete(t *testing.T) {
	const program = "package main\nfunc main() { solve() }\n"
	for _, code := range []string{
		"", "x := 1", "1 + 2", "x++", "// note", "f(]", "}", `"unclosed`, ":help", ":type f(", "0", "2000000", "1.5",
		"42\n\n", "42\nx := 1", "2 0 1 1 D", "6\n1\n9 9\n0", "6\n3\n\n", "6\n-1",
		program + "func solve() {}", program + "\n", "package main\nfunc main() { var s string = 1 }", ":stdin s\nx := 1",
	} {
		if !IsComplete(code) {
			t.Errorf("%q is complete", code)
		}
	}
	for _, code := range []string{
		"x :=", "1 +", "s.", "f(1,", "for {", "if x {\n} else", "`raw", "/* note", "func f() {\n\n\n", ":stdin s\nfor {",
		"6", "6\n", "6\n0\n", "# 6\n# 0", "6\n1\n9 9",
		"package main", program, "package main\ntype T int\nfunc main() { T(1).Late() }",
	} {
		if IsComplete(code) {
			t.Errorf("%q is not complete", code)
		}
	}
	if !IsCompleteGo("6") {
		t.Error("6 is complete as Go")
	}
}

func TestAGameIsCompleteAtItsLastLine(t *testing.T) {
	for _, game := range []core.Scenario{core.Sample(1), core.Sample(2), core.Sample(3), core.Board(4)} {
		lines := strings.Split(strings.TrimSpace(game.Input()), "\n")
		for i := range lines {
			if code := strings.Join(lines[:i+1], "\n"); IsComplete(code) != (i == len(lines)-1) {
				t.Errorf("IsComplete(%q) = %t", code, IsComplete(code))
			}
		}
	}
}

const declaringCell = `s := Sample(1); 사과 := 1
type base struct{ depth int }
type P struct{ base; x int }
// Area is exact.
func (p *P) Area() int { return 0 }
p := P{}
os.WriteFile("game.txt", nil, 0o644)`

// In each code, | is the cursor.
func TestComplete(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, declaringCell, "")
	for code, want := range map[string]string{
		"Samp|":                                "Sample",
		"사|":                                   "사과",
		`fmt.Println("뱀", s.Tra|)`:             "Trace",
		"s.Run().Sec|":                         "Seconds",
		"s.At(1).Body[0].|":                    "Col Row String",
		"p.|":                                  "Area base depth x",
		"P{dep|":                               "depth",
		"strconv.Ato|":                         "Atoi",
		"strco|":                               "strconv",
		"draw.Film|":                           "Filmstrip",
		"fallth|":                              "fallthrough",
		"local := 1\nloc|":                     "local",
		"func f(game Scenario) { if game.Sti|": "",
		"func f(game Scenario) { if game.Siz|": "Size",
		"for _, event := range s.Trace() {\neve|": "event",
		"for _, event := range s.Tra|":            "Trace",
		"x := := s.Tra|":                          "Trace",
		`import "container/h|`:                    "container/heap",
		":res|":                                   ":restore :reset",
		":doc s.Tra|":                             "Trace",
		":load ga|":                               "game.txt",
		`"Samp|`:                                  "",
		"// Samp|":                                "",
		"nope.|":                                  "",
	} {
		before, after, _ := strings.Cut(code, "|")
		completion := s.Complete(before+after, len(before))
		var got []string
		for _, match := range completion.Matches {
			got = append(got, match.Text)
			if !strings.HasPrefix(match.Text, before[completion.Start:completion.End]) || completion.End != len(before) {
				t.Errorf("%s: %s would replace bytes %d to %d", code, match.Text, completion.Start, completion.End)
			}
		}
		if !slices.Equal(got, strings.Fields(want)) {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

func TestAMatchSaysWhatItIs(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, declaringCell, "")
	for code, want := range map[string]Match{
		"p.Are":           {"Area", "method", "func() int"},
		"p.dep":           {"depth", "field", "int"},
		"strconv.Ito":     {"Itoa", "function", "func(i int) string"},
		"strconv.IntS":    {"IntSize", "constant", "untyped int"},
		"strconv.NumE":    {"NumError", "type", ""},
		"local := 1\nloc": {"local", "variable", "int"},
		"appen":           {"append", "function", ""},
		"사":               {"사과", "variable", ""},
		"bas":             {"base", "type", ""},
		"strco":           {"strconv", "package", ""},
	} {
		if got := s.Complete(code, len(code)).Matches; len(got) == 0 || got[0] != want {
			t.Errorf("%s: got %v, want %v", code, got, want)
		}
	}
}

func TestInspect(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, declaringCell, "")
	for code, want := range map[string]string{
		"Sam|ple(1)":            "func Sample(",
		"s.Apple(|":             "func (Scenario).Apple(",
		"s.Turn(max(1, 2), |)":  "func (Scenario).Turn(",
		"s.Run()|":              "func (Scenario).Run(",
		"p.Area|":               "func (*P).Area() int\n\nArea is exact.",
		"사과|":                   "var 사과 int",
		"q := s.At(1)\nq.Bo|dy": "field Body []Point",
		"nope|":                 "",
		"|":                     "",
	} {
		before, after, _ := strings.Cut(code, "|")
		got, found := s.Inspect(before+after, len(before))
		if found != (want != "") || !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}

// Completion runs in the front's own process, where a panic would end the session.
func FuzzAssistance(f *testing.F) {
	for _, seed := range []string{declaringCell, "package main\nfunc main() {", "6\n1\n2 2", "func (", "type T[P any] struct{", "\uFEFFa.b(c["} {
		f.Add(seed, len(seed))
	}
	s := &Session{scope: scope.New()}
	f.Fuzz(func(t *testing.T, code string, offset int) {
		IsComplete(code)
		_, _, _ = gameOrGo(ipc.Cell{Code: code})
		s.Inspect(code, offset)
		if c := s.Complete(code, offset); c.Start < 0 || c.Start > c.End || c.End > len(code) {
			t.Errorf("the range is %d to %d", c.Start, c.End)
		}
	})
}

func TestIsInvalid(t *testing.T) {
	for code, want := range map[string]bool{
		"x := )": true, "1 2 +* 3": true, ":stdin\nx := )": true,
		"x := (": false, "x := nope": false, ":help": false, "": false, "6\n0": false, "6\n0\n1\n3 D": false, "6\n1\n9 9\n0": false,
	} {
		if got := IsInvalid(code); got != want {
			t.Errorf("IsInvalid(%q) = %t", code, got)
		}
	}
}

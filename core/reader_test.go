package core_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

const clean = "7\n3\n1 3\n3 5\n4 2\n4\n4 D\n7 D\n11 L\n13 L\n"

func TestAcceptedFiles(t *testing.T) {
	table, err := os.ReadFile("testdata/accept.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(row, "\t")
		s, err := core.Load(filepath.Join("testdata/accept", fields[0]))
		if err != nil {
			t.Error(err)
		} else if got := strconv.Itoa(s.Run().Seconds); got != fields[1] {
			t.Errorf("%s: %s, want %s", fields[0], got, fields[1])
		}
	}
}

func TestRefusedFiles(t *testing.T) {
	for name, want := range map[string]string{
		"empty":           "there is no input",
		"cut-short":       "line 9: 4 turns announced, 3 found",
		"extra-turn":      "line 11: more turns than announced",
		"extra-apple":     "line 6: more apples than announced",
		"missing-apple":   "line 5: fewer apples than announced",
		"missing-letter":  "line 5: the turn at second 7 has no letter",
		"unknown-letter":  `line 4: a turn is L or D (left or right), not "U"`,
		"same-second":     "line 5: a turn at second 2 follows one at second 2: times must increase",
		"time-goes-back":  "line 5: a turn at second 2 follows one at second 4: times must increase, because X counts from the start",
		"second-zero":     "line 4: a turn at second 0 is too early: the first turn can follow second 1",
		"apple-at-start":  "line 3: no apple may lie on (1,1): the snake starts there",
		"zero-based":      "line 3: apple (0,3) is outside the board: rows and columns count from 1",
		"apple-off-board": "line 3: apple (3,8) is outside the 7 x 7 board",
		"negative-count":  "line 2: the number of apples K cannot be negative",
		"huge-count":      "line 2: the number of apples K is past the limit of 100000",
		"two-games":       "line 11: a second game follows the first; to solve them all, use --batch",
	} {
		s, err := core.Load(filepath.Join("testdata/refuse", name+".in"))
		if err == nil || !strings.Contains(err.Error(), want) || !errors.Is(s.Err(), err) {
			t.Errorf("%s: %v, and the scenario says %v; want %s", name, err, s.Err(), want)
		}
	}
}

func prefixed(prefix, text string) string {
	return prefix + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+prefix) + "\n"
}

func utf16(order unicode.Endianness, bom unicode.BOMPolicy, text string) string {
	encoded, _ := unicode.UTF16(order, bom).NewEncoder().String(text)
	return encoded
}

// prob returns tests as the editor extension Competitive Programming Helper saves them.
func prob(inputs ...string) string {
	var tests []string
	for i, input := range inputs {
		tests = append(tests, fmt.Sprintf(`{"id":%d,"input":%q,"output":"1\n"}`, i, input))
	}
	return `{"name":"3190번","timeLimit":1000,"tests":[` + strings.Join(tests, ",") + `]}`
}

func TestSpellingsOfOneGame(t *testing.T) {
	oneLine := strings.Join(strings.Fields(clean), " ")
	slashes := strings.ReplaceAll(strings.TrimSpace(clean), "\n", " / ")
	texts := []string{
		strings.ReplaceAll(clean, "\n", "\r"),
		strings.ReplaceAll(clean, " ", "\n"),
		strings.ReplaceAll(clean, " ", "\u3000"),
		strings.ReplaceAll(clean, " D", "D"),
		strings.ReplaceAll(clean, "\n", `\n`),
		strings.ReplaceAll(clean, "7", "７"),
		strings.ReplaceAll(clean, "\n", " # line 1 of 10\n"),
		strings.Replace(clean, "7\n3\n", "7 3\n", 1),
		strings.Replace(clean, "7\n3\n", "7 <- N\n3 apples\n", 1),
		strings.Replace(clean, "4\n4 D", "turns:\n4\n// the 4 turns\n4 D", 1),
		strings.Replace(clean, "13 L", "13 L -> 20", 1),
		"7\n3\n(1, 3)\n(3, 5)\n(4, 2)\n4\n[4, 'D']\n[7, 'D']\n[11, 'L']\n[13, 'L']\n",
		"/*\n" + prefixed(" * ", clean) + " */",
		"/* " + strings.TrimSpace(clean) + "*/",
		"'''\n" + clean + "'''",
		`data = """` + strings.TrimSpace(clean) + `"""`,
		"<!--\n" + clean + "-->",
		"<pre>\n" + clean + "</pre>",
		"<pre><code>" + strings.TrimSpace(clean) + "</code></pre>",
		strings.NewReplacer("\n", "<br>\n", " ", "&nbsp;").Replace(clean),
		"const input = `" + strings.TrimSpace(clean) + "`;",
		"problem: `3190`\n" + clean,
		"```text\n" + clean + "```",
		oneLine + " 20",
		"3190 (4)\n" + clean,
		"3190\n[4]\n" + clean,
		"[1]\n" + strings.ReplaceAll(clean, " ", "\n"),
		strings.ReplaceAll(clean, "\n", " /* so */\n"),
		strings.ReplaceAll(clean, "\n", " --> so\n"),
		"/*" + prefixed(" * ", clean)[2:] + " */",
		"input: " + oneLine,
		"input: " + clean,
		"예제 입력 1: " + clean,
		prefixed("# ", "Input: "+clean),
		strings.Replace(clean, "7\n", "7 // the size\n", 1),
		"N\n7\nK\n3\n1 3\n3 5\n4 2\nL\n4\n4 D\n7 D\n11 L\n13 L",
		"7\n3\n1 3 3 5 4 2\n4\n4 D 7 D 11 L 13 L",
		slashes,
		"input: " + slashes,
		prob(clean),
		utf16(unicode.LittleEndian, unicode.UseBOM, "🐍\r\n"+clean),
		utf16(unicode.BigEndian, unicode.UseBOM, "예제 2\n"+clean),
	}
	for _, prefix := range []string{"#", "//", "-- ", "> ", "; ", "% ", "- ", "\t"} {
		texts = append(texts, prefixed(prefix, clean), prefixed(prefix, "Test 2\n"+clean+"answer 20\n"))
	}
	for _, title := range []string{"3190번 뱀", "3190 # 뱀", "2026 1 5 제출", "Input: 1", "3190 뱀", "2 번째 예제", "# 3190", "#1", "[2]", "1)", "1.", "=== 2 ===", "2D 배열", "N = 7, K = 3", "2026-01-05", "Input 1:", "7 3 is how it starts", "3190\n뱀"} {
		texts = append(texts, title+"\n"+clean, title+"\n"+oneLine)
	}
	for _, note := range []string{"20초", "1 0 0\n0 2 0\n0 0 0", "20 s", "20 seconds", "20\n21", "예제 출력 1\n20", "// 20", "expected 20, got 13 L", "1 0 0 0 0\n0 0 2 2 0", "=> 20"} {
		texts = append(texts, clean+note)
	}
	for _, text := range texts {
		if s, err := core.Parse(text); err != nil || s.Input() != clean {
			t.Errorf("%q: %v", text, s)
		}
	}
}

func TestTextsThatCouldMeanTwoThings(t *testing.T) {
	for text, want := range map[string]string{
		"3190 뱀\n" + clean[2:]:                                `line 1: "3190 뱀" could be N, or a title above a game that lacks N`,
		"3190\n뱀\n" + clean[2:]:                               `line 1: "3190" could be N, or a title`,
		"3190 4\n7 3\n1 3\n3 5\n4 2\n1\n4 D":                  `line 1: "3190 4" could be a title, with N and K on the line below`,
		"3\n1 3\n3 5\n4 2\n1\n4 D":                            "line 2: N and K should stand above this apple",
		clean + "13 L kills it":                               "line 11: more turns than announced",
		clean + "\n\n15 D (new)":                              "line 13: more turns than announced",
		clean + "15\nD":                                       "line 12: more turns than announced",
		clean + "and then 2 0 1 1 D":                          "line 11: a game stands among words",
		prob(clean, clean):                                    "a second game follows",
		utf16(unicode.BigEndian, unicode.IgnoreBOM, clean):    "line 1: the text has zero bytes, as UTF-16",
		utf16(unicode.LittleEndian, unicode.IgnoreBOM, clean): "line 1: the text has zero bytes, as UTF-16",
		"hello":                                  "line 1: there is no game",
		"7":                                      "line 1: the input ends before the number of apples K",
		"0 0 0":                                  "line 1: the board size N is 0",
		"3190\n" + clean:                         "line 2: the game could start here or on a line above: a title needs a word or a mark",
		"7\n2\n1 3\n# 3 5\n1\n4 D":               "line 4: only a part of this game is commented out",
		"10 4\n" + clean:                         "line 2: the game could start here",
		"3190 (4)\n7 3\n1 3\n3 5\n4 2\n0":        "line 1: ",
		"7\n0\n2\n4\nD\nL\n5\nD":                 "line 6: expected a number, found \"L\"",
		"7\n1\n1 3.5\n1\n4 D":                    `line 3: expected a number, found "3.5"`,
		"6\n1\n3 x\n0":                           `line 3: expected a number, found "x"`,
		"7\n1\n1 3 or 4\n1\n4 D":                 "line 3: the game is not complete",
		"1,000\n0\n0":                            "line 1: \"1,000\" could be one number or two",
		"7\n0\n1\n10,000 D":                      "line 4: \"10,000 D\" could be one number or two",
		"7\n0\n1\n4 down":                        `line 4: a turn is L or D (left or right), not "down"`,
		"7\n0\n1\n4 \x1b[2J":                     `not "\x1b[2J"`,
		"7\n0\n1\n−4 D":                          "line 4: a turn at second -4 is too early",
		"7\n0\n1\n1000000000001 D":               "line 4: a turn's second is past the limit",
		"7\n0\n4 D":                              "line 3: the number of turns L is missing",
		"7\n0\n0\n4 D":                           "line 4: more turns than announced",
		"7\n2\n1 3\n4\n2\n0":                     "line 4: fewer apples than announced",
		"N = 7\nK = 3\n5 2\n3 5\n4 2\n1\n4 D":    "line 3: \"5 2\" could be N and K, or an apple",
		"7 is N\n3 is K\n5 2\n3 5\n4 2\n1\n4 D":  `line 2: "3 is K" could be a title`,
		"3190 뱀\n7\n1\n3 8\n1\n4 D":              "line 4: apple (3,8) is outside",
		clean + "15 D (one more)":                "line 11: more turns than announced",
		clean + "answer 20\n15 D":                "line 12: more turns than announced",
		clean + "Second\n" + clean:               "line 12: a second game follows",
		clean + "6\n1\n1 3\n0\n":                 "line 11: a second game follows",
		clean + "next: 2 0 1 1 D":                "line 11: a second game follows",
		prefixed("# ", clean) + clean:            "line 11: a second game follows",
		"2 0 1 1 D 2 0 1 1 D":                    "line 1: a second game follows",
		"2 0 1 1 D gives three\n2 0 1 1 L":       "line 2: a second game follows",
		"7\n0\n3\n4 D\n5 D\nanswer: 9":           "line 6: ",
		"7\n100001\n":                            "line 2: the number of apples K is past the limit",
		"7 0 100001":                             "line 1: the number of turns L is past the limit",
		strings.Repeat("a note\n", 1<<20) + "\n": "line 1: there is no game",
	} {
		if _, err := core.Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.60q: %v, want %s", text, err, want)
		}
	}
}

func TestGameIsUnfinishedUntilItsLastWord(t *testing.T) {
	for _, game := range []core.Scenario{core.Sample(1), core.Board(4), lab.Random(1)} {
		for _, input := range []string{game.Input(), prefixed("# ", game.Input()), strings.ReplaceAll(game.Input(), "\n", " ")} {
			for i, c := range input {
				start := input[:i]
				if c != ' ' && c != '\n' || strings.HasSuffix(start, "#") {
					continue
				}
				if _, err := core.Parse(start); errors.Is(err, io.ErrUnexpectedEOF) != (i < len(input)-1) {
					t.Errorf("%q: %v", start, err)
				}
			}
		}
	}
}

func TestErrorsReadInKorean(t *testing.T) {
	_, err := core.Parse("7\n0\n2\n4 D")
	if got, want := text.Korean.Error(err), "4번째 줄: 방향 전환 2번이 있어야 하는데 1개뿐입니다"; got != want {
		t.Errorf("%s, want %s", got, want)
	}
}

// endless repeats one byte for ever.
type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestEndlessInputIsRefused(t *testing.T) {
	for _, source := range []endless{0, '7', '\n'} {
		_, whole := core.NewReader(source).Game()
		_, next := core.NewReader(source).Next()
		for _, err := range []error{whole, next} {
			if err == nil || !strings.Contains(err.Error(), "16 MiB") {
				t.Errorf("endless %q: %v", source, err)
			}
		}
	}
}

func TestReadErrorIsNoEndOfInput(t *testing.T) {
	broken := errors.New("broken disk")
	source := func() *core.Reader {
		return core.NewReader(io.MultiReader(strings.NewReader("5 0 1"), iotest.ErrReader(broken)))
	}
	if _, err := source().Game(); !errors.Is(err, broken) {
		t.Errorf("Game: %v", err)
	}
	if _, err := source().Next(); !errors.Is(err, broken) {
		t.Errorf("Next: %v", err)
	}
}

func TestStrict(t *testing.T) {
	for text, want := range map[string]string{
		"1\n0\n1\n1 D":           "line 1: the board size N is 1, below the problem's limit of 2",
		"101\n0\n1\n1 D":         "line 1: the board size N is past the problem's limit of 100",
		"50\n101\n":              "line 2: the number of apples K is past the problem's limit of 100",
		"5\n2\n1 2\n1 2\n1\n1 D": "line 4: apple (1,2) is listed twice, and the problem's apples are distinct",
		"5\n0\n0":                "line 3: the number of turns L is 0, below the problem's limit of 1",
		"5\n0\n1\n10001 D":       "line 4: a turn's second is past the problem's limit of 10000",
		"100\n0\n1\n10000 D":     "<nil>",
	} {
		r := core.NewReader(strings.NewReader(text))
		r.Strict = true
		if _, err := r.Game(); fmt.Sprint(err) != want {
			t.Errorf("%q: %v, want %s", text, err, want)
		}
	}
}

func TestSkipped(t *testing.T) {
	r := core.NewReader(strings.NewReader("Title 1\n```\n2 0 1 1 D 3\n```\n\nanswer: 3\n"))
	if _, err := r.Game(); err != nil {
		t.Fatal(err)
	}
	want := []string{`line 1: skipped "Title 1"`, `line 3: skipped "3"`, `line 6: skipped "answer: 3"`}
	if got := r.Notices(); !slices.Equal(got, want) {
		t.Errorf("%v, want %v", got, want)
	}
}

// The input is fetched in pieces of 64 KiB, and one of these lengths puts the emoji across two.
func TestSkippedEmojiInUTF16(t *testing.T) {
	for _, spaces := range []int{0, 32<<10 - 2, 32<<10 - 1} {
		r := core.NewReader(strings.NewReader(utf16(unicode.LittleEndian, unicode.UseBOM, strings.Repeat(" ", spaces)+"🐍 뱀\n"+clean)))
		if _, err := r.Game(); err != nil || !slices.Equal(r.Notices(), []string{`line 1: skipped "🐍 뱀"`}) {
			t.Errorf("behind %d spaces: %q, %v", spaces, r.Notices(), err)
		}
	}
}

func TestNoticesAreFew(t *testing.T) {
	r := core.NewReader(strings.NewReader(strings.Repeat("note\n", 30) + clean))
	if _, err := r.Game(); err != nil {
		t.Fatal(err)
	}
	if got := r.Notices(); len(got) != 21 || got[0] != `line 1: skipped "note"` || got[20] != "skipped more lines, from line 21 on" {
		t.Errorf("%q", got)
	}
}

func sameGame(a, b core.Scenario) bool {
	return a.Size() == b.Size() && slices.Equal(a.Apples(), b.Apples()) && slices.Equal(a.Turns(), b.Turns())
}

func TestInputParsesBack(t *testing.T) {
	games := rapid.Custom(func(t *rapid.T) core.Scenario {
		n := rapid.IntRange(2, 1_000_000).Draw(t, "n")
		s := core.Board(n)
		for range rapid.IntRange(0, 8).Draw(t, "apples") {
			s = s.Apple(rapid.IntRange(1, n).Draw(t, "row"), rapid.IntRange(2, n).Draw(t, "col"))
		}
		for range rapid.IntRange(0, 8).Draw(t, "turns") {
			s = s.Turn(rapid.IntRange(1, 1e12).Draw(t, "second"), core.Side(rapid.IntRange(1, 2).Draw(t, "side")))
		}
		return s
	})
	for seed := range 500 {
		s := games.Example(seed)
		if back, err := core.Parse(s.Input()); err != nil || !sameGame(s, back) {
			t.Fatalf("%q came back as %v", s.Input(), back)
		}
	}
}

// A line lost or doubled in pasting never leaves a game that is read without complaint.
func TestLostOrDoubledLineIsRefused(t *testing.T) {
	for seed := range 30 {
		lines := strings.SplitAfter(strings.TrimSpace(lab.Random(seed).Input())+"\n", "\n")
		for i := range len(lines) - 1 {
			for _, damaged := range [][]string{slices.Concat(lines[:i], lines[i+1:]), slices.Concat(lines[:i+1], lines[i:])} {
				if s, err := core.Parse(strings.Join(damaged, "")); err == nil {
					t.Fatalf("%q was read as %v", damaged, s)
				}
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	files, _ := filepath.Glob("testdata/*/*.in")
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		batch := core.NewReader(strings.NewReader(text))
		for s, err := batch.Next(); err == nil; s, err = batch.Next() {
			s.Run()
		}
		s, err := core.Parse(text)
		if err != nil {
			if message := err.Error(); !strings.HasPrefix(message, "line ") && !strings.HasPrefix(message, "there is no input") {
				t.Fatalf("the error names no line: %v", err)
			}
			return
		}
		if back, err := core.Parse(s.Input()); err != nil || !sameGame(s, back) {
			t.Fatalf("%q came back as %v", s.Input(), back)
		}
		if s.Run().Seconds < 2000 {
			checkLeap(t, s)
		}
	})
}

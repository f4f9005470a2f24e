package core_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"snakelab/core"
)

// readList returns the games of a list up to its first error. Its end is none.
func readList(text io.Reader) (games []core.Scenario, err error) {
	for r := core.NewReader(text); ; {
		s, err := r.Next()
		if errors.Is(err, io.EOF) {
			return games, nil
		} else if err != nil {
			return games, err
		}
		games = append(games, s)
	}
}

// answers returns the answers of a list, and then its error or "end".
func answers(text string) string {
	games, err := readList(iotest.OneByteReader(strings.NewReader(text)))
	var all string
	for _, s := range games {
		all += fmt.Sprint(s.Run().Seconds, " ")
	}
	if err != nil {
		return all + err.Error()
	}
	return all + "end"
}

func TestListFiles(t *testing.T) {
	table, err := os.ReadFile("testdata/lists.tsv")
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range strings.Split(strings.TrimSpace(string(table)), "\n")[1:] {
		fields := strings.Split(row, "\t")
		text, err := os.ReadFile(filepath.Join("testdata/lists", fields[0]))
		if got := answers(string(text)); err != nil || got != fields[1]+" end" {
			t.Errorf("%s: %s, %v; want %s", fields[0], got, err, fields[1])
		}
	}
}

func TestLists(t *testing.T) {
	const small = "6\n1\n2 2\n1\n3 D\n" // 9 seconds, and a game still under any N and a K of 2
	for text, want := range map[string]string{
		"":                                         "there is no input",
		"no games today":                           "line 1: there is no game",
		clean + clean:                              "20 20 end",
		"2 0 1 1 D 5 0 0 3 0 0":                    "3 5 3 end",
		"2 0 1 1 D 3\n2 0 1 1 L 2":                 "3 2 end",
		"2 games\n" + clean + "\n5 0 0\nok":        "20 5 end",
		clean + "20\n" + clean + "20":              "20 20 end",
		clean + "20\n[2]\n" + small:                "20 9 end",
		prob(clean, "", small, "5 0 0"):            "20 9 5 end",
		strings.ReplaceAll(clean+small, " ", "\n"): "20 9 end",
		"a: 2 / 0 / 1 / 1 D\nb: 5 / 0 / 0":         "3 5 end",

		// Two ways to read it.
		"2\n" + clean + clean:                    "line 2: the game could start here",
		clean + "20\n2\n" + small:                "20 line 13: ",
		clean + "20\n7\n5 2\n3 5\n4 2\n1\n4 D":   "20 line 16: fewer apples",
		clean + "7\n3\n3\n1 2\n1 3\n2 2\n1\n4 D": "20 line 12: the game could start here",

		// A game with a mistake is never skipped as a note.
		clean + "13 L kills it\n" + clean:             "20 line 11: more turns than announced",
		clean + "try 2 0 1 1 D too\n" + clean:         "20 line 11: a game stands among words",
		prob(clean, small[2:], clean):                 "20 line 2: N and K should stand above",
		strings.TrimSuffix(prob(clean, small), "]}"):  "20 line 1: a game stands among words",
		clean + "15 D\n" + clean:                      "20 line 11: more turns than announced",
		clean + "20\n15 D\n" + clean:                  "20 line 12: more turns than announced",
		clean + "7\n3\n":                              "20 line 12: fewer apples",
		clean + "5 1 9 9 0\n" + clean:                 "20 line 11: apple (9,9) is outside",
		clean + "7\n1\n0 3\n1\n4 D\n" + clean:         "20 line 13: apple (0,3) is outside",
		clean + "20\n7\n1\n0 3\n1\n4 D\n" + clean:     "20 line 14: apple (0,3) is outside",
		clean + "#2\n7\n0\n2\n4 D\n#3\n" + clean:      "20 line 16: only a part of this game is commented out",
		"7 size\n0 apples\n2 turns\n4 D x1\n" + clean: "line 4: ",
		clean + "2 0 2 1 D gives three\n" + clean:     "20 line 12: the turn at second 7 has no letter",
	} {
		if got := answers(strings.ReplaceAll(text, "\n", "\r\n")); !strings.HasPrefix(got, want) {
			t.Errorf("%q: %s, want %s", text, got, want)
		}
	}
}

// The input is fetched in pieces, which here end at many places of a game, of a line end and of a surrogate pair.
func TestListAcrossPieces(t *testing.T) {
	const count = 3000
	game := strings.ReplaceAll("🐍\n"+prefixed("# ", clean), "\n", "\r\n")
	for shift := range 4 {
		list := strings.Repeat(" ", shift) + strings.Repeat(game, count) + "0 0 0"
		want := strings.Repeat("20 ", count) + fmt.Sprintf("line %d: the board size N is 0", 11*count+1)
		for _, text := range []string{list, utf16(unicode.Endianness(shift%2 == 0), unicode.UseBOM, list)} {
			if got := answers(text); !strings.HasPrefix(got, want) {
				t.Fatalf("shifted by %d, the list ends in %s", shift, got[max(0, len(got)-80):])
			}
		}
	}
}

// Were each game to look at the rest of its line, this would not end.
func TestManyGamesOnOneLine(t *testing.T) {
	const count = 100_000
	if games, err := readList(strings.NewReader(strings.Repeat("5 0 0 ", count))); len(games) != count || err != nil {
		t.Errorf("%d games, %v", len(games), err)
	}
}

// What people write above and below a game. Each @ stands for a number.
var (
	titles = []string{"", "예제 입력 @", "예제 @ 입력", "입력 @:", "반례 @)", "<테스트 케이스 @>", "@번", "@번 뱀 (골드 @)", "@ 번째 예제", "백준 @ - 뱀", "[BOJ] @", "[입력]",
		"테케@", "①", "Test @", "Case #@:", "TC@", "Sample Input @", "### Example @", "**Input**", "input@.txt", "N=@, K=@", "@ x @ board", "@ apples, @ turns",
		"#@", "# @", "// @", "[@]", "(@)", "<@>", "@)", "@.", "@:", "@. 꼬리 물기", "=== @ ===", "--- @ ---", "/* @ */", "@ (@)", "[@] @", "@-@", "@/@", "@-@-@ @:@",
		"https://www.acmicpc.net/problem/@", "------", "@ 뱀", "@ - snake", "@ #@", "# @\n[@]"}
	notes = []string{"", "@", "\n@", "예제 출력 @\n@", "출력\n@", "정답: @", "답 @", "정답 : @ / 내 출력 : @", "@초", "@ 초", "@초에 벽에 부딪힘", "(정답 @)", "ans: @", "ans = @", "answer @",
		"Output:\n@", "expected @, got @", "-> @", "=> @", "→ @", ">> @", "# @", "// @", "@ (mine says @)", "@ seconds", "correct\n@\nwrong\n@", "@\n\n---", "dies at (@, @)"}
	// bareTitles could be the beginning of the game.
	bareTitles = []string{"@", "@ @", "@\n@", "@ @\n@ @", "@, @", "@ @ @ @", "@ (@) (@) (@)", "[@]\n[@]", "@ 0 0", "@ N\n@ K", "@\n[@]", "@\nK\n@"}
)

// A writer makes up texts whose numbers are as likely as can be to pass for a part of the game.
type writer struct{ *rand.Rand }

func (w writer) game() core.Scenario {
	s := core.Board(2 + w.IntN(9))
	for range w.IntN(6) {
		s = s.Apple(2+w.IntN(s.Size()-1), 1+w.IntN(s.Size()))
	}
	for range w.IntN(4) {
		s = s.Turn(1+w.IntN(12), core.Side(1+w.IntN(2)))
	}
	return s
}

func (w writer) pick(forms []string) string { return forms[w.IntN(len(forms))] }

func (w writer) fill(form string, s core.Scenario) string {
	for k := len(s.Apples()); strings.Contains(form, "@"); {
		numbers := []int{3190, 12, s.Size(), k + 1, k + 1, k + 2, 1 + w.IntN(9)}
		form = strings.Replace(form, "@", fmt.Sprint(numbers[w.IntN(len(numbers))]), 1)
	}
	return form + "\n"
}

func TestAnyTitleAndNotesGiveTheGameOrARefusal(t *testing.T) {
	w := writer{rand.New(rand.NewPCG(5, 6))}
	for range 4000 {
		s := w.game()
		title, usual := w.pick(titles), w.IntN(2) == 0
		if !usual {
			title = w.pick(slices.Concat(titles, bareTitles)) + "\n" + w.pick(slices.Concat([]string{""}, bareTitles))
		}
		text := w.fill(title, s) + s.Input() + w.fill(w.pick(notes), s)
		got, err := core.Parse(text)
		if err == nil && !sameGame(got, s) || err != nil && (usual || !strings.HasPrefix(err.Error(), "line ")) {
			t.Fatalf("%q: %v", text, got)
		}
	}
}

// Whatever stands above a game that has lost a line, it is never taken for the missing line.
func TestNoTitleMendsAGameThatLacksALine(t *testing.T) {
	w := writer{rand.New(rand.NewPCG(9, 10))}
	before := []string{"", "", "", "#", "# ", "// ", "[", "(", "<", "- ", "** ", "=== ", "Test ", "BOJ", "예제 ", "N=", "problem: "}
	after := []string{" 뱀", "번", " snake", " (뱀)", " - 뱀", " / 뱀", " @", " (@)", " @ 뱀", " x @", "]", ")", ">", ".", ":", " **", " ===", "\n뱀", "\n---", "\n## 뱀"}
	for range 1500 {
		s := w.game()
		title := w.pick(titles)
		if w.IntN(2) == 0 {
			title = w.pick(before) + "@" + w.pick(after)
		}
		title = w.fill(title, s)
		lines := strings.SplitAfter(s.Input(), "\n")
		for lost := range lines { // the last is empty, and leaves the game whole
			text := title + strings.Join(slices.Concat(lines[:lost], lines[lost+1:]), "")
			if got, err := core.Parse(text); err == nil && (lines[lost] != "" || !sameGame(got, s)) {
				t.Fatalf("%q: %v", text, got)
			}
			if games, _ := readList(strings.NewReader(text)); len(games) > 0 && !sameGame(games[0], s) {
				t.Fatalf("%q as a list: %v", text, games)
			}
		}
	}
}

func TestListsInAnyStyle(t *testing.T) {
	w := writer{rand.New(rand.NewPCG(7, 8))}
	refused := 0
	const lists = 1500
	for range lists {
		title, note, between := w.pick(titles), w.pick(notes), w.pick([]string{"", "\n"})
		var text string
		want := []core.Scenario{w.game(), w.game(), w.game()}
		for _, s := range want {
			text += w.fill(title, s) + s.Input() + w.fill(note, s) + between
		}
		got, err := readList(strings.NewReader(text))
		if err != nil {
			refused, want = refused+1, want[:min(len(got), len(want))]
		}
		if !slices.EqualFunc(got, want, sameGame) {
			t.Fatalf("%q: %v, %v", text, got, err)
		}
	}
	if refused > lists/100 {
		t.Errorf("%d of %d lists were refused", refused, lists)
	}
}

func TestOneLineCommentedOutIsRefused(t *testing.T) {
	// Each apple's column counts the apples below it, so that a game could start at any of them.
	lines := strings.Split("7\n3\n5 2\n4 1\n3 3\n2\n4 D\n6 L", "\n")
	for _, form := range []string{"# %s", "// %s", "-- %s", "> %s", "* %s", "%% %s", "; %s", "~~%s", "/* %s */", "/*\n%s\n*/", `"""%s"""`, "'''\n%s\n'''",
		"`%s`", "```\n%s\n```", "~~~\n%s\n~~~", "<!-- %s -->", "<!--\n%s\n-->"} {
		for i := range lines {
			changed := slices.Clone(lines)
			changed[i] = fmt.Sprintf(form, lines[i])
			text := strings.Join(changed, "\n")
			if s, err := core.Parse(text); err == nil {
				t.Errorf("%q: %v", text, s)
			}
			if got := answers(clean + text + "\n" + clean); !strings.HasPrefix(got, "20 line ") {
				t.Errorf("%q in a list: %s", text, got)
			}
		}
	}
}

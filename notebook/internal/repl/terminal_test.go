package repl

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func TestEditingSeveralLines(t *testing.T) {
	s := openScreen(t)
	s.press(`fmt.Print(strings.Repeat("\n", 30), "foot")`, "Enter")
	s.expect("foot", ">")

	s.press("for i := range 2 {", "Enter")
	s.expect("foot", "> for i := range 2 {", ".")
	s.press("Show(i)", "Enter")
	s.expect(".      Show(i)", ".")
	s.press("}", "Enter")
	s.expect("foot", "> for i := range 2 {", ".      Show(i)", ". }", "0", "1", ">")

	s.press("Up", "Up", "C-e", "Left", "+5", "Enter")
	s.expect("1", "> for i := range 2 {", ".      Show(i+5)", ". }", "5", "6", ">")

	full := "_ = " + strings.Repeat("1+", 26) + "10" // just fills its row
	s.press(full, "M-Enter", "7", "Enter")
	s.expect("6", "> "+full, "", ". 7", "7", ">")
}

func TestEditingInAnotherProgram(t *testing.T) {
	edited := filepath.Join(t.TempDir(), "edited")
	must(0, os.WriteFile(edited, []byte("6 *\n7\n"), 0o600))
	s := openScreen(t, "VISUAL=", "EDITOR=cp "+edited)
	s.press("draft", "C-x", "C-e")
	s.expect("> 6 *", ". 7")
}

func TestHangul(t *testing.T) {
	s := openScreen(t)
	s.press(`"뱀과"`, "Left", "Left", "이 사")
	s.expect(`> "뱀이 사과"`)
	s.expectState("#{cursor_x}", "10")
	s.press("BSpace", "Enter")
	s.expect(`"뱀이 과"`, ">")

	s.press("사과나무 := 3", "Enter")
	s.expect("> 사과나무 := 3", ">")
	s.press("1+사과", "Tab", "Enter")
	s.expect("> 1+사과나무", "4", ">")

	// After the usual prompt, the 29th syllable would lie across the right edge.
	s.press(`"` + strings.Repeat("뱀", 29) + `"`)
	s.expect("4", `>  "`+strings.Repeat("뱀", 28), `뱀"`)
	s.expectState("#{cursor_x}", "3")
}

func TestCompletionShowsChoices(t *testing.T) {
	s := openScreen(t)
	s.press("Sample(1).Wi", "Tab")
	s.expect("> Sample(1).Without", "WithoutApple  WithoutTurn")
	s.press("T", "Tab")
	s.expect("> Sample(1).WithoutTurn")
	s.press("C-u", ":repl", "Tab")
	s.expect("> :replay")
}

func TestHistoryLastsAndIsSearched(t *testing.T) {
	history := "SNAKELAB_HISTORY=" + filepath.Join(t.TempDir(), "history.jsonl")
	first := openScreen(t, history)
	first.press("Sample(1).Run().Seconds", "Enter", "Sample(2).Run().Seconds", "Enter", "6 * 7", "Enter")
	first.expectSomewhere("42")

	s := openScreen(t, history)
	s.press("draft", "C-r", "Run(")
	s.expect("> Sample(2).Run().Seconds", "search: Run(")
	s.press("z")
	s.expect("search (no match): Run(z")
	s.press("C-g")
	s.expect("> draft")
	s.press("C-r", "Run(", "C-r", "Enter")
	s.expect("> Sample(1).Run().Seconds", "9", ">")
	s.press("Up", "Up")
	s.expect("9", "> 6 * 7")
}

func TestPaste(t *testing.T) {
	s := openScreen(t)
	s.paste("n := 6\nn * 7")
	s.expect("> n := 6", ". n * 7")
	s.press("Enter")
	s.expect("42", ">")

	s.paste("예제 입력 1\n6\n3\n3\u00a04\n2 5\n5 3\n3\n3 D\n15 L\n17 D\n")
	s.press("Enter", "s.Run().Seconds", "Enter")
	s.expect("9", ">")

	s.paste("package main\n\nfunc main() { missing() }\n")
	s.press("Enter")
	s.expectSomewhere("undefined: missing")
	s.press("9", "Enter")
	s.expect("> 9", "9", ">")

	s.paste(strings.Repeat("n++\n", 100) + "n")
	s.expect("9", "> [text 1: n++ ... to line 101]")
	s.press("Enter")
	s.expect("106", ">")
	s.press("Up", "Enter")
	s.expect("> [text 1: n++ ... to line 101]", "206", ">")
}

func TestControlKeys(t *testing.T) {
	s := openScreen(t)
	s.press("kept := 9", "Enter", "for {", "Enter", "C-c")
	s.expect("> for {", ".", ">")
	for _, endless := range []string{"for {}", "fmt.Scanln()"} {
		s.press(`fmt.Println("running"); `+endless, "Enter")
		s.expect("running")
		s.press("C-c")
		s.expect(">")
		s.press("kept", "Enter")
		s.expect("> kept", "9", ">")
	}
	s.press("missing", "Enter")
	s.expectSomewhere("undefined")
	s.expect(">")
	s.press("C-d")
	s.expect("status 0, terminal restored")
}

func TestKeysBehindCtrlCAreKept(t *testing.T) {
	s := openScreen(t)
	s.press("draft", "C-g", "s", "C-c", "for {", "Enter", "C-c", `"뱀"`, "Enter")
	s.expect("> drafts", "> for {", ".", `> "뱀"`, `"뱀"`, ">")

	s.press("for {", "Enter", "C-c", `"사" +`, "Enter", `"과"`, "Enter")
	s.expect(`"사과"`, ">")
	s.press("for {", "Enter", "C-c", "var w string; fmt.Scan(&w); w", "Enter", "머리", "Enter")
	s.expect(`"머리"`, ">")
}

func TestSuspendKeepsTheCell(t *testing.T) {
	s := openScreen(t)
	s.press("6 *", "C-z")
	s.expectSomewhere("terminal restored")
	s.press("Enter")
	s.expect("> 6 *")
	s.press(" 7", "Enter")
	s.expect("> 6 * 7", "42", ">")
}

func TestSIGTERMRestoresTheTerminal(t *testing.T) {
	for keys, shown := range map[string]string{
		"draft":                        "> draft",
		"fmt.Println(6 * 7); for {}\r": "42",
		":replay Sample(1)\r":          "second 0",
	} {
		s := openScreen(t)
		s.press(keys)
		s.expectSomewhere(shown)
		s.signal(syscall.SIGTERM)
		s.expect("status 1, terminal restored")
		s.expectState("#{alternate_on} #{cursor_flag}", "0 1")
	}
}

func TestUnmarkedPaste(t *testing.T) {
	s := openScreen(t)
	s.sendText("3\n1\n1\t2\n1\n1\tD\ns.Run().Seconds * 100\n")
	s.expect("400", ">")

	s.sendText("text := `\r\n\t}\tSam\t\r\n`\r\nfmt.Printf(`%q`, text)\r", "-r")
	s.expect(". `", "> fmt.Printf(`%q`, text)", `"\n\t}\tSam\t\n"`, ">")

	// Some of these syllables span two reads, and all fit the terminal's buffer, so none comes late.
	s.sendText("text = `\n" + strings.Repeat("뱀뱀뱀뱀뱀뱀뱀뱀뱀뱀\n", 100) + "`\nstrings.Count(text, `뱀`)\n")
	s.expect("> [text 1: text = ` ... to line 102]", "> strings.Count(text, `뱀`)", "1000", ">")
}

func TestCellThatOutgrowsTheScreenIsFolded(t *testing.T) {
	s := openScreen(t)
	s.press("0 +")
	for i := range 16 {
		s.press("M-Enter", fmt.Sprint(i, " +"))
	}
	s.expect("> [text 1: 0 + ... to line 16]", ". 15 +")
	s.press("0", "Enter")
	s.expect("120", ">")
}

func TestCellReadsTheTerminal(t *testing.T) {
	s := openScreen(t)
	s.press(`var n int; fmt.Print("n? "); fmt.Scan(&n); n * 7`, "Enter")
	s.expect("n?")
	s.press("6", "Enter")
	s.expect("n? 6", "42", ">")

	s.press("Up", "Enter", "2", "Enter") // typed before the cell asks
	s.expect("14", ">")

	s.press("Up", "Enter")
	s.expect("n?")
	s.press("C-d")
	s.expect("0", ">")
}

func TestUpdateRedrawsInPlace(t *testing.T) {
	s := openScreen(t)
	const cell = `v := Live("a\nb"); v.Update(2); v.Update(3)`
	s.press(cell, "Enter")
	s.expect("> "+cell, "3", ">")
}

func TestProgressComesAndGoes(t *testing.T) {
	s := openScreen(t)
	s.press("slow := func(int) Scenario {", "Enter", "time.Sleep(50*time.Millisecond); return Board(2) }", "Enter")
	const ends = `fmt.Print("a"); len(Sweep(1, 20, slow).Rows)`
	s.press(ends, "Enter")
	s.expect("> "+ends, "a", "20", ">")

	const endless = `fmt.Print("wait: "); Sweep(1, 9999, slow)`
	s.press(endless, "Enter")
	s.expectSomewhere("wait: Sweep: ")
	first := s.text()
	s.waitUntil("the count to move", func() bool { return s.text() != first })
	s.press("C-c")
	s.expectSomewhere(endless + "\nwait: ^C\ninterrupted")
}

func TestReplayReturnsToThePrompt(t *testing.T) {
	s := openScreen(t)
	s.press(":replay Sample(1)", "Enter")
	s.expectState("#{alternate_on}", "1")
	s.press("q")
	s.expect(">")
	s.press("1 + 1", "Enter")
	s.expect("> 1 + 1", "2", ">")
}

func TestColor(t *testing.T) {
	color := regexp.MustCompile(`\x1b\[[0-9;]*[39][0-8][;m]`)
	for env, want := range map[string]bool{"NO_COLOR=": true, "NO_COLOR=1": false, "TERM=dumb": false} {
		s := openScreen(t, env)
		s.press(`if missing == " # text" {} // note`, "Enter")
		s.expectSomewhere("undefined")
		s.expect(">")
		if drawn := s.tmux("capture-pane", "-p", "-e"); color.MatchString(drawn) != want {
			t.Errorf("with %s the screen is %q", env, drawn)
		}
	}
}

func TestDumbTerminal(t *testing.T) {
	s := openScreen(t, "TERM=dumb")
	s.press("1 +", "Enter")
	s.expect("> 1 +", ".")
	s.press("C-c")
	s.expect(". ^C", ">")
	s.press("2", "Enter")
	s.expect("> 2", "2", ">")
	s.paste("3\n0\n1\n1 D\ns.Run().Seconds * 100\n")
	s.expectSomewhere("400")
}

func TestLessonPutsItsCellsOnTheLine(t *testing.T) {
	s := openScreen(t)
	s.press(":lesson quiz", "Enter")
	s.expectSomewhere("Enter runs this cell")
	s.press("; n++", "Enter")
	s.expect(`. fmt.Println("n is", n); n++`, "n is 6", ">")
	s.press(":next", "Enter")
	s.expectSomewhere("> func twice()")
	s.press("C-u", "n * 3", "Enter") // a question in between leaves the cell to :next
	s.expect("> n * 3", "21", ">")
	s.press(":next", "Enter")
	s.expectSomewhere("> :time")
	s.press("C-c", "twice()", "Enter")
	s.expect("> twice()", "14", ">")
}

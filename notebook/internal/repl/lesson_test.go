package repl

import (
	"os"
	"strings"
	"testing"

	"snakelab/internal/text"
)

func TestLessonsAndLoadsThroughAPipe(t *testing.T) {
	options := streams(nil, nil, nil)
	options.Library.FS = os.DirFS(must(os.Getwd()) + "/testdata")
	t.Chdir(t.TempDir())
	for name, content := range map[string]string{
		"game.md":      "# A game\n\n```\n3\n0\n1\n1 D\n```\n",
		"my broken.md": "```go\na := 1\n```\n\n```go\nnope\n```\n\n```go\nb := 2\n```\n",
		"self.md":      "```go\n:load self.md\n```\n",
		"a.ipynb":      `{"nbformat":4,"cells":[{"cell_type":"code","source":":lang ko\nm := 7"}]}`,
	} {
		must(0, os.WriteFile(name, []byte(content), 0o600))
	}
	// What is shown must come in this order. A leading ! marks what must not be shown at all.
	for _, test := range []struct {
		in    string
		ok    bool
		shown []string
	}{
		{":load quiz\ntwice() + secret\nvar m int\nfmt.Scan(&m)\n8\nm\n", true, []string{"15\n", "8\n", "!n is", "!promised"}},
		{":load a.ipynb\nBoard(m).Run()\n", true, []string{"second 7"}},
		{":stdin \"4\"\n:load quiz\n:save s.go\n:reset\n:load s.go\nvar m int; _, _ = fmt.Scan(&m); m * twice()\n", true, []string{"48\n"}},
		{":load game.md\n", true, []string{"3 x 3 board"}},
		{":load \"my broken.md\"\na + 40\nb\n", false, []string{"undefined: nope", "stopped at my broken.md cell at line 5", "41", "undefined: b"}},
		{":load self.md\n", false, []string{"loads itself"}},
		{":lesson quiz\n", true, []string{"First a name.", "    n := 6", "!n is 6", "!Twice"}},
		{":lesson quiz\n:next\nn + 1\n:next\ntwice()\n", true, []string{"n is 6", "Then a function.", "7\n", ":time", "12\n"}},
		{":lesson quiz" + strings.Repeat("\n:next", 5), true, []string{"▸ Answer (folded; read it with :lesson quiz answer)", "panic: as promised", "Last words.", "the end", "!secret"}},
		{":lesson quiz Mistakes\ntwice()\n", true, []string{"Mistakes", "12\n", "!First", "!n is"}},
		{":lesson quiz mistakes\nn = 5\n:lesson quiz answer\n:next\n", true, []string{"The secret.", "15\n", `panic("as promised")`}},
		{":lesson quiz answer\n:next\n", true, []string{"The secret.", "18\n", "Mistakes"}},
		{":lesson \"my broken.md\"\n:next\n:next\n:next\nb\n", false, []string{"undefined: nope", "b := 2"}},
		{":lesson quiz nope\n", false, []string{`no section "nope"`, "twice"}},
		{":lesson\n:next\n:lesson nope\n", false, []string{"one of quiz", "no lesson is under way", "no built-in notebook"}},
		{":replay Diverge(Sample(1), Sample(1).Turn(4, Left))\n", true, []string{"A: official", "B: official", "here the games first differ", "hits the right wall"}},
	} {
		var out strings.Builder
		options.In, options.Out, options.Err = strings.NewReader(test.in), &out, &out
		ok, rest := must(Run(t.Context(), options)), out.String()
		for _, want := range test.shown {
			var found bool
			if unwanted, negative := strings.CutPrefix(want, "!"); negative {
				found = !strings.Contains(out.String(), unwanted)
			} else {
				_, rest, found = strings.Cut(rest, want)
			}
			if !found || ok != test.ok {
				t.Errorf("%q: ok is %v, and I want %q of:\n%s", test.in, ok, want, out.String())
				break
			}
		}
	}
}

func TestTheREPLSpeaksKorean(t *testing.T) {
	var out strings.Builder
	options := streams(strings.NewReader(":next\n:replay Board(2)\n:lang en\n:next\n"), &out, &out)
	options.Language = text.Korean
	must(Run(t.Context(), options))
	for _, want := range []string{"진행 중인 수업이 없습니다", "0초: 길이 1", "no lesson is under way"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in:\n%s", want, out.String())
		}
	}
}

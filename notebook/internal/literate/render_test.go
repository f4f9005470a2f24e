package literate

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snakelab/notebook/internal/eval/ipc"
)

func page(t *testing.T, path string) string {
	t.Helper()
	data, err := open(t, path).Encode(HTML)
	noError(t, err)
	return string(data)
}

func TestHTMLKeepsTextAsText(t *testing.T) {
	got := page(t, create(t, "a.md", md(`# </title><script>a</script>

A deque<int>, a [link](javascript:alert(1)) and a break<br>here. <!-- unseen -->

<div onclick="b">block</div>

<details onclick="c"><summary>More</summary></details>

!["><script>](https://example.com/far.png)

´´´go
"</code><script>" // <script>
´´´
<!-- output -->
´´´stdout
</pre><script>d</script>
´´´
<!-- end output -->
`)))
	wantNone(t, got, "<script", "<div onclick", "<details onclick", "javascript:", "unseen", `src="http`)
	wantAll(t, got, "deque&lt;int&gt;", "break<br>here", "&lt;div onclick", "<summary>More</summary>",
		`<a href="https://example.com/far.png">`, "&lt;/pre&gt;&lt;script&gt;d")

	got = page(t, "testdata/foreign.ipynb")
	wantNone(t, got, "<script")
	wantAll(t, got, `lang="ko"`, `<h1 id="뱀">`, "&lt;script&gt;raw", "&lt;script&gt;plain", `alt="a dot" src="data:image/png;base64,iVBORw0KGgo="`)
}

func TestHTMLHoldsItsPictures(t *testing.T) {
	path := create(t, "a.md", "# A\n# A\n[far][ref] ![mine](my%20own.svg)\n\n"+cells("Sample(1).At(1)")+"\n[ref]: b.md\n")
	mine := filepath.Join(filepath.Dir(path), "my own.svg")
	write(t, mine, "<svg/>")
	refresh(t, path)
	got := page(t, path)
	wantAll(t, got, asset{mimeSVG, "<svg/>"}.dataURI(), "<figure><", `id="a-1"`, `<a href="b.md">far</a>`)
	wantNone(t, got, "a.pictures", "<svg")

	noError(t, os.Remove(mine))
	noError(t, os.RemoveAll(filepath.Join(filepath.Dir(path), "a.pictures")))
	nb, warnings := openWarned(t, path)
	data, err := nb.Encode(HTML)
	noError(t, err)
	wantAll(t, string(data), "[missing image: mine]", "second 1")
	wantAll(t, warnings.String(), "the image my%20own.svg is left out", "a.md: line 11: open ", "a.pictures")
}

func TestOutputsOfDisplayMethods(t *testing.T) {
	path := create(t, "a.md", cells(
		"type M int; func (M) Markdown() string { return \"a **bold** one\\n\\n~~~\\nleft open\" }; M(1)",
		`type H int; func (H) HTML() string { return "<table><tr><td>x &lt; y" }; H(2)`,
		`type S int; func (S) HTML() string { return "<style>p{}</style><script>run()</script>" }; S(3)`,
		`import "image"; image.NewGray(image.Rect(0, 0, 2, 2))`))
	text := refresh(t, path)
	wantAll(t, text, "> a **bold** one\n", ".html)", ".png)")
	converted := exported(t, path, "a.ipynb")
	wantAll(t, read(t, converted), `"text/markdown"`, `"text/html"`, `"image/png": "iVBOR`)
	wantEqual(t, check(t, converted), "")
	wantEqual(t, read(t, exported(t, converted, filepath.Join(t.TempDir(), "a.md"))), text)
	for _, path := range []string{path, converted} {
		got := page(t, path)
		wantAll(t, got, "a <strong>bold</strong> one", "<td>x &lt; y</td></tr></tbody></table>", `<iframe sandbox title="output" srcdoc="&lt;style`, `src="data:image/png;base64,iVBOR`)
		wantNone(t, got, "<script", "<style>p")
		wantAll(t, shown(t, path, ""), "│ a bold one")
	}
}

func TestLiveOutputsLookAsStoredOnesDo(t *testing.T) {
	path := create(t, "a.md", "```go fails\nfmt.Print(\"<\"); panic(1)\n```\n")
	refresh(t, path)
	outputs := OutputHTML(ipc.Output{Kind: ipc.Stdout, Text: "<"}) + FailureHTML(&ipc.Error{Name: "panic", Message: "1"})
	live := string(open(t, path).LivePage("<script>", "<nav>"))
	wantAll(t, live, `<div class="outputs">`+outputs+"</div>", "<script>\n<title>", "<nav><main>")
	wantNone(t, live, noScripts)
	wantAll(t, page(t, path), noScripts)
}

func shown(t *testing.T, path, section string) string {
	t.Helper()
	text, err := open(t, path).Text(View{Width: 80, Section: section})
	noError(t, err)
	return text
}

func TestFoldsInATerminal(t *testing.T) {
	const fold = "<details>\n<summary><b>Answer</b></summary>\n\n%s\n\n</details>\n\n"
	path := create(t, "a.md", "# Quiz\n\n"+fmt.Sprintf(fold+fold+fold, "first", "```go skip\nsecond\n```", cells("runs()"))+"<details open>\n\nplain\n\n</details>\n")
	for _, section := range []string{"", "quiz"} {
		wantAll(t, shown(t, path, section), "▸ Answer (folded; read it with --section answer)", "--section answer-1)", "runs()", "plain")
		wantNone(t, shown(t, path, section), "first", "second", "details")
	}
	wantAll(t, shown(t, path, "answer-1"), "second")
	wantNone(t, shown(t, path, "answer-1"), "first", "Quiz")
}

func TestFoldsThatTouchStayApart(t *testing.T) {
	path := create(t, "a.md", "<details><summary>A</summary>\n\nfirst\n\n</details>\n<details><summary>B</summary>\n\nsecond\n\n</details>\n"+
		"<details><summary>C</summary>third</details>\nafter\n")
	wantAll(t, shown(t, path, ""), "▸ A", "▸ B", "▸ C", "after")
	wantNone(t, shown(t, path, ""), "first", "second", "third")
	wantEqual(t, shown(t, path, "b"), "B\n\nsecond\n")
}

func TestText(t *testing.T) {
	nb := open(t, create(t, "a.md", md(`# 뱀 game
<!-- unseen -->
머리가 **먼저** 움직이고 꼬리는
그다음에 &amp; \*so\* on: [more](b.md).

1. One item that needs two lines.
   - ´a  <b>´
> Quoted&#27;[2J

| n | words |
|--:|---|
| 10 | 하나 two three four five six |

## Cells
´´´go
if true {
	x
}
´´´
<!-- output -->
´´´stdout
out
´´´
´´´stderr
`+"\x1b]0;title\a"+`
´´´
<!-- end output -->
### Inside
## After
`)))
	const section = `Cells
─────

    if true {
        x
    }

  │ out

  ! ␛]0;title␇

Inside
┄┄┄┄┄┄
`
	const whole = `뱀 game
═══════

머리가 먼저 움직이고
꼬리는 그다음에 & *so*
on: more (b.md).

 1. One item that needs
    two lines.
      • a  <b>

> Quoted␛[2J

   n  words
  ──  ──────────────────
  10  하나 two three
      four five six

` + section + "\nAfter\n─────\n"

	text := func(view View) string {
		text, err := nb.Text(view)
		noError(t, err)
		return text
	}
	wantEqual(t, text(View{Width: 24}), whole)
	wantEqual(t, text(View{Width: 24, Section: "#cells"}), section)
	coloured := text(View{Width: 24, Colour: true})
	wantAll(t, coloured, "\x1b[1m먼저", "\x1b[35mif")
	wantEqual(t, colourCode.ReplaceAllString(coloured, ""), whole)
	wantEqual(t, strings.Fields(text(View{Width: 1}))[0], "뱀")

	_, err := nb.Text(View{Section: "nope"})
	wantError(t, err, `no section "nope"`, "뱀-game")
}

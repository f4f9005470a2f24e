package literate

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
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
	wantAll(t, got, dataURI(mimeSVG, "<svg/>"), "<figure><img", `id="a-1"`, `<a href="b.md">far</a>`)
	wantNone(t, got, "a.pictures", "<svg")

	noError(t, os.Remove(mine))
	_, err := open(t, path).Encode(HTML)
	wantError(t, err, "image my%20own.svg")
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
      • a <b>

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

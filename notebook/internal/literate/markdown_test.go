package literate

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestRunRefreshesOnlyOutputs(t *testing.T) {
	before := md(`---
title: 뱀
---
Two spaces end this line.  
´´´go
x := 6
´´´

<!-- output -->
´´´stdout
no longer printed
´´´
<!-- end output -->

~~~go
fmt.Print("a\nb")
x * 7
~~~
Prose right after.

´´´go
fmt.Println(x)
´´´`)
	after := md(`---
title: 뱀
---
Two spaces end this line.  
´´´go
x := 6
´´´

~~~go
fmt.Print("a\nb")
x * 7
~~~

<!-- output -->
´´´stdout no-newline
a
b
´´´
´´´result
42
´´´
<!-- end output -->
Prose right after.

´´´go
fmt.Println(x)
´´´

<!-- output -->
´´´stdout
6
´´´
<!-- end output -->
`)
	for name, dress := range map[string]func(string) string{
		"LF":   func(s string) string { return s },
		"CR":   func(s string) string { return strings.ReplaceAll(s, "\n", "\r") },
		"CRLF": func(s string) string { return byteOrderMark + strings.ReplaceAll(s, "\n", "\r\n") },
	} {
		t.Run(name, func(t *testing.T) {
			wantEqual(t, refresh(t, create(t, "a.md", dress(before))), dress(after))
		})
	}
}

func TestSpellingsOfACell(t *testing.T) {
	const prose, doubtful = "prose", "doubtful"
	for info, want := range map[string]string{
		"go": "go", "Go": "go", "golang": "go", "golang  fails": "go fails", "go Varies\tfails": "go fails varies",
		`go tags=["raises-exception"]`:                          "go fails",
		`go {"tags": ["output-varies"]}`:                        "go varies",
		`go fails tags = ["a b", "raises-exception"] id="7"`:    `go fails id="7" tags=["a b"]`,
		`go editable=true slideshow={"slide_type": ""} tags=[]`: "go",
		"golang skip": prose, "go .noeval": prose, "gold": prose, "go.mod": prose, "python fails": prose, "": prose,
		"go fail": doubtful, `go title="main.go"`: doubtful, "go tags=[a]": doubtful, `go tags="a"`: doubtful,
		"{go}": doubtful, "{code-cell} go": doubtful, "go,ignore": doubtful, "go {1,3}": doubtful, "go:main.go": doubtful,
	} {
		got := prose
		if metadata, isDoubtful := readInfo(info, false); isDoubtful {
			got = doubtful
		} else if metadata != nil {
			got = (&cell{metadata: metadata}).info()
		}
		if got != want {
			t.Errorf("%q is %s, want %s", info, got, want)
		}
	}
}

func TestWhatIsNoCell(t *testing.T) {
	text := md(`´´´python
nope
´´´

´´´go skip
nope
´´´

´´´´markdown
´´´go
nope
´´´
<!-- output -->
´´´´

<!--
´´´go
nope
´´´
-->

- In a list:

  ´´´go
  nope
  ´´´

> ´´´go
> nope
> ´´´

    ´´´go
    nope
    ´´´

´´´
nope, and never closed`)
	wantEqual(t, refresh(t, create(t, "a.md", text)), text)
}

// The format is a promise: whatever a cell prints is read back as it was written.
func TestAnyOutputSurvives(t *testing.T) {
	pieces := []string{"```", "````", "~~~", "```go", "```stdout", "\n", "\n", "\n", "\r", "\r\n", " ", "\t", "뱀", "\x00", "\x1b[1m", "\x1b",
		"[1m", "\xff", outputStart, outputEnd, foldedText, textEnd, "![a](b.svg)", "-->"}
	rng := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		c := &cell{kind: codeCell, changed: true, verbatim: "```go\nx\n```" + []string{"\n", "\r\n"}[rng.IntN(2)]}
		for range 1 + rng.IntN(3) {
			o := output{kind: []outputKind{stdout, stderr, result, display, failure}[rng.IntN(5)]}
			for range rng.IntN(8) {
				o.text += pieces[rng.IntN(len(pieces))]
			}
			if !o.kind.isStream() && rng.IntN(2) == 0 {
				o.rich = map[string]string{mimeMarkdown: o.text}
			}
			c.outputs = append(c.outputs, o)
		}
		text, _ := (&Notebook{cells: []*cell{c, c}}).markdown("")
		nb, err := Library{fstest.MapFS{"a.md": {Data: text}}}.Open("a", nil)
		if err != nil || len(nb.cells) != 2 || outputBlock(nb.cells[1].outputs, "p") != outputBlock(c.outputs, "p") ||
			!slices.EqualFunc(nb.cells[1].outputs, c.outputs, func(s, f output) bool { return s.equal(f.portable()) }) || encoded(t, nb, Markdown) != string(text) {
			t.Fatalf("%q does not read back from %q (error: %v)", c.outputs, text, err)
		}
	}
}

func TestDamagedMarkdownIsRefused(t *testing.T) {
	const cell = "´´´go\n1\n´´´\n"
	for text, want := range map[string]string{
		"text\n\n´´´go\n1\n":                                     "line 3: this cell has no closing fence",
		cell + outputStart + "\n´´´result\n1\n´´´\n":             "line 4: this output has no <!-- end output -->",
		cell + outputStart + "\n´´´result\n1\n" + outputEnd:      "line 4: this output has no <!-- end output -->",
		cell + outputStart + "\nMy own words.\n" + outputEnd:     "line 5: this line is inside the output that starts on line 4",
		cell + outputStart + "\n![mine](mine.png)\n" + outputEnd: "line 5: this line is inside the output",
		cell + outputStart + "\n" + cell + outputEnd:             "line 5: this line is inside the output",
		cell + "Words.\n\n" + outputStart + "\n" + outputEnd:     "line 6: this output follows no Go cell",
		"ok\ncaf\xe9\n": "line 2: this is not UTF-8",
	} {
		t.Run(want, func(t *testing.T) {
			_, err := Library{}.Open(create(t, "a.md", md(text)), nil)
			wantError(t, err, "a.md: "+want)
		})
	}
}

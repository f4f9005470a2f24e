package literate

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/korean"
)

var byJupytext = md(`---
jupyter:
  jupytext:
    text_representation:
      format_name: markdown
  kernelspec:
    display_name: Go (gonb)
    language: go
    name: gonb
title: 뱀
---

<!-- #region -->
Only shown:

´´´go
nope
´´´
</details>
<!-- #endregion -->

<!-- #raw -->
´´´go
nope
´´´
<!-- #endraw -->

´´´go tags=["raises-exception"] vscode={"languageId": "go"}
panic("expected")
´´´

´´´go tags=["skip-execution"]
nope
´´´
`)

func TestJupytextsMarkdown(t *testing.T) {
	path := create(t, "a.md", byJupytext)
	text := refresh(t, path)
	untouched, _, _ := strings.Cut(byJupytext, "panic")
	wantAll(t, text, untouched, "```error\npanic: expected")
	wantNone(t, page(t, path)+shown(t, path, ""), "kernelspec", "title: ")

	converted := exported(t, path, "a.ipynb")
	var file struct {
		Metadata struct{ Kernelspec struct{ Name string } }
		Cells    []struct {
			Kind string `json:"cell_type"`
		}
	}
	noError(t, json.Unmarshal([]byte(read(t, converted)), &file))
	wantEqual(t, fmt.Sprint(file), "{{{gonb}} [{markdown} {raw} {code} {code}]}")
	wantEqual(t, read(t, exported(t, converted, "b.md")), strings.Replace(text, `tags=["raises-exception"] vscode={"languageId": "go"}`, `fails vscode={"languageId":"go"}`, 1))

	wantAll(t, shown(t, create(t, "a.md", "---\nNo metadata.\n\n---\n"), ""), "No metadata.")
}

func TestIpynbAsMarkdown(t *testing.T) {
	path := exported(t, "testdata/foreign.ipynb", filepath.Join(t.TempDir(), "a.md"))
	wantAll(t, refresh(t, path), "![a dot](a.pictures/", "```go tags=[\"mine\"]\nx * 7\n```", "42")
	for _, form := range []string{path, exported(t, path, filepath.Join(t.TempDir(), "b.md")), exported(t, path, filepath.Join(t.TempDir(), "c.ipynb"))} {
		wantAll(t, page(t, form), `alt="a dot" src="data:image/png;base64,iVBORw0KGgo="`, "&lt;script&gt;raw")
	}

	_, err := open(t, create(t, "a.ipynb", `{"nbformat":4,"cells":[{"cell_type":"markdown","source":"~~~\nopen"}]}`)).Encode(Markdown)
	wantError(t, err, "cell 1 leaves a fence")
}

func TestABackupKeepsItsPictures(t *testing.T) {
	path := create(t, "a.md", cells("Sample(1).At(1)"))
	before := refresh(t, path)
	exported(t, create(t, "b.md", cells("1")), path)
	refresh(t, path)
	wantEqual(t, read(t, path+".bak"), before)
	noError(t, os.Rename(path+".bak", path))
	wantEqual(t, check(t, path), "")
}

func TestCP949IsKeptWhenItIsRecoded(t *testing.T) {
	saved, err := korean.EUCKR.NewEncoder().String(cells(`len("뱀")`))
	noError(t, err)
	path := create(t, "a.md", saved)
	wantAll(t, refresh(t, path), "뱀", "```result\n3\n")
	wantEqual(t, read(t, path+".bak"), saved)
}

func TestLinksAreSpeltForEachForm(t *testing.T) {
	const text = "# One (1), 둘\n\n[a](#one-1-둘) `[a](#one-1-둘)` [b](b.md#far-away) [c](plain.md) [d][ref] [e](https://example.com/b.md)\n\n```go\n1\n```\n\n[ref]: ./b.md\n"
	path := create(t, "a.md", text)
	write(t, filepath.Join(filepath.Dir(path), "b.md"), "# Far, *away*\n"+cells("1"))
	write(t, filepath.Join(filepath.Dir(path), "plain.md"), "No cell.\n")

	converted := exported(t, path, "a.ipynb")
	mark := regexp.MustCompile(`to-\w+`).FindString(read(t, converted))
	wantAll(t, read(t, converted), `"<div id=\"`+mark+`\"></div>\n",`, "[a](#"+mark+") `[a](#one-1-둘)` [b](b.ipynb#Far,-away) [c](plain.md)", "[ref]: ./b.ipynb", "example.com/b.md")
	wantEqual(t, read(t, exported(t, converted, "c.md")), text)
	for _, path := range []string{path, converted} {
		wantAll(t, page(t, path), `id="one-1-둘"`, `href="#one-1-%EB%91%98"`, `href="b.html#far-away"`, `href="plain.md"`, `href="./b.html"`)
		wantNone(t, page(t, path), mark)
	}
}

func TestManyDefinitionsInAParagraph(t *testing.T) {
	wantAll(t, page(t, create(t, "a.md", repeated(200, "[r%d]: /%[1]d\n")+repeated(200, "[r%d] and\n"))),
		`<p><a href="/0">r0</a> and`, `<a href="/64">r64</a>`, `<a href="/199">r199</a> and</p>`)
}

func TestTooLargeIsRefused(t *testing.T) {
	for _, size := range []int{maxSource + 1, 3 * maxSource} {
		_, err := Library{}.Open(create(t, "a.md", strings.Repeat("a", size)), nil)
		wantError(t, err, "limit of 4 MiB")
	}
	for name, text := range map[string]string{
		"a.md":    cells("1") + outputStart + "\n" + strings.Repeat("```result\n```\n", maxLines+1) + outputEnd,
		"a.ipynb": `{"nbformat":4,"cells":[{"cell_type":"code","outputs":[` + strings.Repeat("{},", maxLines) + `{}]}]}`,
	} {
		_, err := Library{}.Open(create(t, name, text), nil)
		wantError(t, err, "limit of 250000 outputs")
	}
	_, err := Library{}.Open(create(t, "a.md", strings.Repeat("a", maxProse+1)), nil)
	wantError(t, err, "prose is larger than the limit of 1 MiB")
	_, err = Library{}.Open(create(t, "a.md", strings.Repeat("a\n", maxBlocks+1)), nil)
	wantError(t, err, "limit of 400000 lines of prose")
	wantAll(t, page(t, create(t, "a.md", "![big](data:image/png;base64,"+strings.Repeat("A", 2*maxProse)+")")), `<img alt="big"`)
}

func TestOutputsDoNotCountAsProse(t *testing.T) {
	long := cells("1") + outputStart + "\n" + fence("stdout", strings.Repeat("a", maxSource)) + outputEnd + "\n"
	wantAll(t, shown(t, create(t, "a.md", long+"# Next\n"+cells("6 * 7")), "next"), "6 * 7")
}

func TestAnOutputOfNoTypeIsShown(t *testing.T) {
	const text = `{"nbformat":4,"cells":[{"cell_type":"code","source":"1","outputs":[{},{"data":{"text/plain":"kept"}}]}]}`
	wantAll(t, read(t, exported(t, create(t, "a.ipynb", text), "a.md")), "```display\nkept\n")
}

// The two files were written by snakelab's first release, and are never to be refreshed.
func TestNotebooksOfRelease1OpenWhole(t *testing.T) {
	for _, name := range []string{"lesson.md", "lesson.ipynb"} {
		path := filepath.Join("testdata", "release1", name)
		nb, warnings := openWarned(t, path)
		data, err := nb.Encode(nb.format)
		noError(t, err)
		wantEqual(t, string(data), read(t, path))
		wantEqual(t, warnings.String(), "")
		wantAll(t, shown(t, path, ""), "뱀 lesson", "│ no newline", "│ second 5", "! panic: on purpose")
		if got := page(t, path); strings.Count(got, "<figure>") != 2 || strings.Count(got, foldedText) != 1 {
			t.Errorf("%s should have two pictures, and the table of one unfolded:\n%s", name, got)
		}
	}
	converted := exported(t, "testdata/release1/lesson.ipynb", filepath.Join(t.TempDir(), "lesson.md"))
	wantEqual(t, read(t, converted), withLF(read(t, "testdata/release1/lesson.md")))
}

func repeated(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format, i)
	}
	return b.String()
}

// The time for each part is the same at both sizes if an export is linear.
func BenchmarkExport(b *testing.B) {
	for _, n := range []int{1500, 15_000} {
		for name, text := range map[string]string{
			"streams.ipynb": `{"nbformat":4,"cells":[{"cell_type":"code","outputs":[` + repeated(n, `{"output_type":"stream","text":"line %d\n"},`) + `{}]}]}`,
			"links.md":      repeated(n, "[r%d]: /%[1]d\n") + repeated(n, "\n[r%d]\n```go\n1\n```\n"),
			"unclosed.md":   strings.Repeat("[a](", n),
			"backticks.md":  strings.Repeat("\\`` a\n", n),
			"emphasis.md":   strings.Repeat("*a* **b** _c_\n\n", n),
			"prose.md":      repeated(n, "## Part %d\n\nSome *words*, and [a link](#part-%[1]d).\n\n"),
		} {
			path := filepath.Join(b.TempDir(), name)
			must(os.WriteFile(path, []byte(text), 0o644))
			for _, format := range []Format{HTML, Jupyter, Markdown} {
				b.Run(fmt.Sprintf("file=%s/to=%s/n=%d", name, format, n), func(b *testing.B) {
					for b.Loop() {
						nb, err := Library{}.Open(path, nil)
						must(err)
						_, err = nb.Encode(format)
						must(err)
					}
					b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*n), "ns/part")
				})
			}
		}
	}
}

func TestAnAuthorsMetadataSurvivesBothWays(t *testing.T) {
	const cells = `[
		{"cell_type":"markdown","metadata":{"slideshow":{"slide_type":"slide"},"tags":["a --> b"]},"source":["# One"]},
		{"cell_type":"markdown","metadata":{"nbgrader":{"solution":true}},"source":[]},
		{"cell_type":"raw","metadata":{"format":"text/html"},"source":["<b>"]},
		{"cell_type":"code","metadata":{"nbgrader":{"points":12345678901234567890},"title":"` + "`a`" + `"},"source":["1"]},
		{"cell_type":"code","metadata":{"title":"alone"},"source":["2"]},
		{"cell_type":"code","metadata":{"a key":1,"tags":["raises-exception"]},"source":["3"]},
		{"cell_type":"raw","metadata":{"active":"md"},"source":["nope"]}]`
	parse := func(text string) string {
		var file struct {
			Cells []struct {
				Kind     string `json:"cell_type"`
				Metadata any
				Source   []string
			}
		}
		decoder := json.NewDecoder(strings.NewReader(text))
		decoder.UseNumber()
		noError(t, decoder.Decode(&file))
		return fmt.Sprint(file)
	}
	original := `{"nbformat":4,"cells":` + cells + "}"
	converted := exported(t, create(t, "a.ipynb", original), "a.md")
	wantAll(t, read(t, converted), `<!-- #raw format="text/html" -->`, "```go active=\"md\"\nnope")
	wantEqual(t, parse(read(t, exported(t, converted, "b.ipynb"))), parse(original))

	titled := create(t, "a.md", "<!-- #region The Title tags=[\"a\"] -->\ntext\n<!-- #endregion -->\n")
	wantAll(t, parse(read(t, exported(t, titled, "a.ipynb"))), "tags:[a] title:The Title")
}

func TestACellThatMayFailKeepsAnEditorsMetadata(t *testing.T) {
	const text = `{"nbformat":4,"cells":[{"cell_type":"code","metadata":{"tags":["raises-exception"],"vscode":{"languageId":"go"}},"source":"panic(1)"}]}`
	wantAll(t, refresh(t, exported(t, create(t, "a.ipynb", text), "a.md")), `go fails vscode={"languageId":"go"}`, "```error\npanic: 1")
}

func TestInactiveCellsDoNotRun(t *testing.T) {
	const inactive = "```go active=\"md\"\nnope\n```\n\n<!-- output -->\n```result\nkept\n```\n<!-- end output -->\n```go tags=[\"active-md\"]\nnope\n```\n"
	wantAll(t, refresh(t, create(t, "a.md", inactive+"```go active=\"ipynb,md\"\n6 * 7\n```\n")), inactive, "42")
}

func TestMarkupPastTheLimitsStaysAsTyped(t *testing.T) {
	got := page(t, create(t, "a.md", strings.Repeat("*a* ", maxMarks/2)+"*last*\n\n*next*\n\n"+strings.Repeat(">", maxDepth+2)+" deep\n\n"+
		strings.Repeat("|h", 100)+"\n"+strings.Repeat("|-", 100)+"\n"+strings.Repeat("x\n", 100)))
	wantAll(t, got, "<em>a</em> *last*", "<em>next</em>", "<p>&gt;&gt; deep", "<p>|h|h")

	got = page(t, create(t, "a.md", "a ``` `one`\n\n"+strings.Repeat("\\`` ", maxUnclosed)+"*two*\n"))
	wantAll(t, got, "a ``` <code>one</code>", "*two*")
}

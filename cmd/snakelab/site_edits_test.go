package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// secondTab opens another tab of the same browser.
func (v visit) secondTab() visit {
	ctx, closeTab := chromedp.NewContext(v.ctx)
	v.t.Cleanup(closeTab)
	return visit{tab{v.t, ctx}, v.host}
}

func (v visit) toFront() {
	v.t.Helper()
	if _, err := chromedp.Call(v.ctx, page.BringToFront, struct{}{}); err != nil {
		v.t.Fatal(err)
	}
}

func (v visit) wantCodes(want []string) {
	v.t.Helper()
	got := v.codes()
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			v.t.Fatalf("cell %d holds\n%s\nwant\n%s", i+1, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		v.t.Fatalf("there are %d cells, want %d", len(got), len(want))
	}
}

func (v visit) agreeToAll() { evaluateIn[bool](v.tab, `(confirm = () => true, true)`) }

// runDownload presses Download, and returns the file as "snakelab notebook run" leaves it.
func (v visit) runDownload(name string) string {
	v.t.Helper()
	folder := v.t.TempDir()
	if _, err := chromedp.CallBrowser(v.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder}); err != nil {
		v.t.Fatal(err)
	}
	v.click("#download")
	file := filepath.Join(folder, name+".ipynb")
	for start := time.Now(); time.Since(start) < patience; time.Sleep(50 * time.Millisecond) {
		if info, err := os.Stat(file); err == nil && info.Size() > 0 {
			break
		}
	}
	var said strings.Builder
	if status := run([]string{"notebook", "run", file}, nil, io.Discard, &said); status != 0 {
		v.t.Fatalf("notebook run on the download: status %d, %s", status, said.String())
	}
	content, err := os.ReadFile(file)
	if err != nil {
		v.t.Fatal(err)
	}
	return string(content)
}

func TestSiteEditsSurviveTwoTabs(t *testing.T) {
	t.Parallel()
	for name, deaf := range map[string]bool{"that hear of each other": false, "of which one was frozen": true} {
		t.Run(name, func(t *testing.T) {
			first := visitSite(t)
			if deaf {
				site, _ := builtSite()
				first.replaced.Store("notebook.js", append([]byte(`addEventListener("storage", e => e.stopImmediatePropagation());`), site["notebook.js"]...))
			}
			first.openNotebook("timing-rule")
			original := first.codes()
			second := first.secondTab()
			second.openNotebook("timing-rule")

			second.write(cellAt(1), "// second")
			second.addCells(3, "// added in the second")
			first.toFront()
			if !deaf {
				first.await(fmt.Sprintf(`document.querySelectorAll(".cell").length === %d`, len(original)+1))
			}
			first.write(cellAt(2), "// first")
			want := slices.Concat([]string{"// second", "// first", original[2], "// added in the second"}, original[3:])
			first.wantCodes(want)
			first.openNotebook("timing-rule")
			first.wantCodes(want)

			first.agreeToAll()
			first.click(cellAt(4).reset())
			first.click(cellAt(1).reset())
			second.toFront()
			second.write(cellAt(3), "// third")
			second.openNotebook("timing-rule")
			second.wantCodes(slices.Concat([]string{original[0], "// first", "// third"}, original[3:]))

			second.agreeToAll()
			second.click("#reset-all")
			second.openNotebook("timing-rule")
			second.wantCodes(original)
		})
	}
}

func TestSiteEditsStayWithTheirCellsInANewEdition(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	site, _ := builtSite()
	earlier := site["timing-rule.html"]
	for now, then := range map[string]string{
		"// change the turn":                "// an older comment",
		"two := Route":                      "older := Route",
		`<h2 id="check-your-own-solution">`: `<h2 id="gone">Gone</h2><div class="cell"><pre class="source">// of a section that is gone</pre></div><h2 id="check-your-own-solution">`,
		"Exercises</h2>":                    `Exercises</h2><div class="cell"><pre class="source">// first of its section</pre></div>`,
	} {
		if !bytes.Contains(earlier, []byte(now)) {
			t.Fatalf("the page lacks %s", now)
		}
		earlier = bytes.Replace(earlier, []byte(now), []byte(then), 1)
	}
	v.replaced.Store("timing-rule.html", earlier)
	v.openNotebook("timing-rule")
	for i, piece := range []string{"first of its section", "an older comment", "older := Route", "that is gone"} {
		v.write(cellAt(v.numberOf(piece)), fmt.Sprint("100 + ", i))
	}
	want := v.codes()

	v.replaced.Clear()
	v.openNotebook("timing-rule")
	v.wantCodes(want)
	for code, button := range map[string]string{"100 + 0": "Remove", "100 + 1": "Reset", "100 + 2": "Reset", "100 + 3": "Remove"} {
		c := cellAt(v.numberOf(code))
		v.wantText(c.reset(), button)
		v.wantText(c.outputs(), "^$") // and not the stored "Not yet."
	}
	v.wantText("#exercises ~ .cell .cm-content", `^100 \+ 0$`)
	ran := v.runDownload("timing-rule")
	for _, result := range []string{`"100"`, `"101"`, `"102"`, `"103"`} {
		if _, rest, found := strings.Cut(ran, result); found {
			ran = rest
		} else {
			t.Errorf("the download lacks %s, or has it out of order", result)
		}
	}
}

// The list is as release 2 stored it, after its first cell and an exercise were edited and a cell was added.
func TestSiteOpensTheEditsOfRelease2(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	v.openNotebook("timing-rule")
	want, first, exercise := v.codes(), v.numberOf("func oneLine"), v.numberOf("one := Board(5)")
	want[first-1] += "\n// 뱀"
	want[exercise-1] = "one := Board(5).Turn(4, Right)\nmark(one, one.Run().Seconds == 9)"
	want = slices.Insert(want, exercise, "6 * 7")
	evaluateIn[bool](v.tab, fmt.Sprintf(`!localStorage.setItem("snakelab /any/path/timing-rule.ipynb", %q)`, readFile(t, "testdata/release-2-edits.json")))
	for i := range 2 { // the second time in today's form
		v.openNotebook("timing-rule")
		v.wantCodes(want)
		v.wantText(cellAt(exercise).reset(), "Reset")
		want[0] = fmt.Sprint("// visit ", i)
		v.write(cellAt(1), want[0])
	}
}

func TestSiteDownloadAlwaysRuns(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	v.openNotebook("timing-rule")
	v.addCells(1, `fmt.Println("looping"); n := 1; for {}`, "n + nothing", "Sample(2).Run().Seconds * 2")
	v.write(cellAt(v.numberOf("func mark")), "// the cells below need mark")
	v.stopOnceItPrints(cellAt(2), cellAt(2), "looping")
	v.runCell(cellAt(3))
	v.openNotebook("timing-rule")
	ran := v.runDownload("timing-rule")
	for _, want := range []string{`"42"`, "n := 1; for {}", "undefined: mark"} {
		if !strings.Contains(ran, want) {
			t.Errorf("the download lacks %s", want)
		}
	}
}

// fillStorage is a script that leaves no room in the browser's storage.
const fillStorage = `(() => {
	for (let size = 1 << 22, i = 0; size >= 1; ) try { localStorage.setItem(i++, "x".repeat(size)) } catch { size >>= 1 }
	return true;
})()`

func TestSiteWarnsUntilEditsAreStored(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	v.openNotebook("timing-rule")
	evaluateIn[bool](v.tab, fillStorage)
	v.try(cellAt(1), "6 * 7")
	v.wantText("#not-kept:not([hidden])", "Download them")
	evaluateIn[bool](v.tab, `!localStorage.clear()`)
	v.write(cellAt(2), "// there is room again")
	v.wantText("#not-kept[hidden]", "")
	v.openNotebook("timing-rule")
	v.wantText(cellAt(1).editor(), `^6 \* 7$`)
}

package main

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"snakelab/notebook"
)

func (v visit) openNotebook(name string) {
	v.t.Helper()
	v.do(chromedp.Navigate(v.root + name + ".html"))
	v.await(`!document.getElementById("bar").hidden`)
}

func (v visit) awaitIdle() { v.t.Helper(); v.await(`document.getElementById("stop").disabled`) }

// shown has a line for each cell: its text, and the address of each picture, which holds the
// picture. The cells whose output varies are the measurements, which need a compiler.
const shown = `[...document.querySelectorAll(".cell")].map(cell => cell.dataset.tags.includes("varies") ? "" :
	[cell.lastElementChild.textContent, ...[...cell.querySelectorAll("img")].map(i => i.src)].join(" ").replace(/\s+/g, " ").trim())`

func TestSiteNotebooksGiveTheirStoredOutputs(t *testing.T) {
	for _, name := range notebook.Builtins() {
		t.Run(name, func(t *testing.T) {
			v := visitSite(t)
			v.openNotebook(name)
			stored := evaluateIn[[]string](v.tab, shown)
			if _, asked := v.served.Load("cells.wasm.gzip"); asked || strings.Join(stored, "") == "" {
				t.Fatal("the stored outputs are not there before the module")
			}
			// From the last cell up, so that each has to find the cells that it needs.
			evaluateIn[bool](v.tab, `![...document.querySelectorAll(".cell .tools :first-child")].reverse().forEach(run => run.click())`)
			v.awaitIdle()
			for i, got := range evaluateIn[[]string](v.tab, shown) {
				if got != stored[i] {
					t.Errorf("cell %d shows\n%.600s\nand has stored\n%.600s", i+1, got, stored[i])
				}
			}
		})
	}
}

func TestSiteCellsAreLive(t *testing.T) {
	v := visitSite(t)
	v.openNotebook("timing-rule")
	before := v.loaded()
	const first, added = ".cell", ".cell + .cell"
	try := func(cell, code string) {
		t.Helper()
		v.fill(cell+" textarea", code)
		v.click(cell + " .tools :first-child")
	}
	v.fill(first+" textarea", "g := Sample(2)\nfmt.Println(\"<b>뱀</b>\")")
	v.click(first + " .tools :nth-child(2)")
	try(added, "g.Run().Seconds")
	v.awaitIdle()
	v.wantText(first+" .outputs", "^<b>뱀</b>\n")
	v.wantText(added+" .outputs", "^21")
	if more := v.loaded() - before; more > 7_000_000 {
		t.Errorf("cells took %d bytes", more)
	}
	v.lookAtBothWidths("notebook")

	// A loop stops when it is asked to, unless the machine is very busy. Compiled code never does.
	for endless, want := range map[string]string{
		"for {}": "Nothing was lost|Lost: g", "new(big.Int).Exp(big.NewInt(3), big.NewInt(1<<28), nil)": `Lost: g\.`,
	} {
		try(added, "fmt.Println(g.Size()); time.Sleep(time.Second / 10)\n"+endless)
		v.await(fmt.Sprintf(`document.querySelector(%q).textContent.startsWith("10")`, added+" .outputs"))
		v.do(chromedp.Sleep(time.Second))
		v.click("#stop")
		v.awaitIdle()
		v.wantText("#status", "^Stopped. ("+want+")")
	}
	for code, want := range map[string]string{
		"func f() { f() }; f()":                         "ended|stack overflow",
		"Check(func(s Scenario) int { for {} })":        "timeout",
		"Check(func(Scenario) int { return g.Size() })": "wrong",
		":check solution.py":                            "a browser lacks",
	} {
		try(added, code)
		v.awaitIdle()
		v.wantText(added+" .outputs", want)
	}

	try(added, "g.Run().Seconds * 2")
	v.openNotebook("timing-rule")
	v.wantText(added+" textarea", `\* 2$`)
	evaluateIn[bool](v.tab, `(URL.createObjectURL = blob => (blob.text().then(text => window.downloaded = text), "#"), true)`)
	v.click("#download")
	v.await(`window.downloaded !== undefined`)
	file := filepath.Join(t.TempDir(), "mine.ipynb")
	putFile(t, file, []byte(evaluateIn[string](v.tab, `downloaded`)))
	var said strings.Builder
	if status := run([]string{"notebook", "run", file}, nil, io.Discard, &said); status != 0 || !strings.Contains(readFile(t, file), `"42"`) {
		t.Errorf("notebook run on the download: status %d, %s", status, said.String())
	}

	evaluateIn[bool](v.tab, `(confirm = () => true, true)`)
	v.click("#reset-all")
	v.openNotebook("timing-rule")
	v.wantText(first+" textarea", "^draw")
}

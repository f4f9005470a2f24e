package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"snakelab/notebook"
)

func (v visit) openNotebook(name string) {
	v.t.Helper()
	v.do(chromedp.Navigate(v.root + name + ".html"))
	v.await(`!document.getElementById("bar").hidden`)
}

func (v visit) awaitIdle() { v.t.Helper(); v.await(`document.getElementById("stop").disabled`) }

// A pageCell is the selector of a cell on a notebook's page.
type pageCell string

// cellAt counts from 1, as the page does.
func cellAt(number int) pageCell {
	return pageCell(fmt.Sprintf(".cell:nth-child(%d of .cell)", number))
}

func (c pageCell) editor() string  { return string(c) + " .cm-content" }
func (c pageCell) outputs() string { return string(c) + " .outputs" }
func (c pageCell) note() string    { return string(c) + " [role=status]" }
func (c pageCell) run() string     { return string(c) + " .tools > :nth-child(1)" }
func (c pageCell) add() string     { return string(c) + " .tools > :nth-child(2)" }
func (c pageCell) reset() string   { return string(c) + " .tools > :nth-child(3)" }

// codes returns the text of each cell. An editor shows only the lines in sight, so it asks the page's own script.
func (v visit) codes() []string {
	v.t.Helper()
	const script = `import("./cell.js").then(module => module.allCells().map(cell => cell.editor.text))`
	codes, err := chromedp.Run(v.ctx, chromedp.Evaluate[[]string](script, chromedp.EvalAwaitPromise))
	if err != nil {
		v.t.Fatal(err)
	}
	return codes
}

// numberOf returns the number of the first cell that has a piece of text.
func (v visit) numberOf(piece string) int {
	v.t.Helper()
	i := slices.IndexFunc(v.codes(), func(code string) bool { return strings.Contains(code, piece) })
	if i < 0 {
		v.t.Fatalf("no cell has %q", piece)
	}
	return i + 1
}

// press sends a key's character with the key, as a keyboard does, so that a page which handles the key gets no character.
func (v visit) press(keys string, modifiers ...chromedp.Modifier) {
	v.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		if len(modifiers) == 0 {
			down.Text = events[1].Text
		}
		for _, event := range []*cdpinput.DispatchKeyEventParams{down, up} {
			chromedp.KeyModifiers(modifiers...)(event)
			if _, err := chromedp.Call(v.ctx, cdpinput.DispatchKeyEvent, *event); err != nil {
				v.t.Fatal(err)
			}
		}
	}
}

func (v visit) write(c pageCell, code string) { v.t.Helper(); v.pasteOver(c.editor(), code) }

// addCells writes new cells below the one with the given number.
func (v visit) addCells(below int, codes ...string) {
	v.t.Helper()
	for i, code := range codes {
		v.click(cellAt(below + i).add())
		v.write(cellAt(below+i+1), code)
	}
}

func (v visit) runCell(c pageCell) { v.t.Helper(); v.click(c.run()); v.awaitIdle() }

func (v visit) try(c pageCell, code string) {
	v.t.Helper()
	v.write(c, code)
	v.press(kb.Enter, chromedp.ModifierShift)
	v.awaitIdle()
}

// stopOnceItPrints runs a cell, and presses Stop when the one that never ends has printed.
func (v visit) stopOnceItPrints(run, endless pageCell, printed string) {
	v.t.Helper()
	v.click(run.run())
	v.await(fmt.Sprintf(`document.querySelector(%q).textContent.includes(%q)`, endless.outputs(), printed))
	v.click("#stop")
	v.awaitIdle()
}

// shown has a line for each cell: its text, and the address of each picture, which holds the picture.
const shown = `[...document.querySelectorAll(".cell")].map(cell => cell.dataset.tags.includes("varies") ? "" :
	[cell.lastElementChild.textContent, ...[...cell.querySelectorAll(".outputs img")].map(i => i.src)].join(" ").replace(/\s+/g, " ").trim())`

// wantStoredOutputs runs the last cell of a notebook that has just been opened, and so all of them.
func (v visit) wantStoredOutputs() {
	v.t.Helper()
	stored := evaluateIn[[]string](v.tab, shown)
	if _, asked := v.served.Load("cells.wasm.gzip"); asked || strings.Join(stored, "") == "" {
		v.t.Fatal("the stored outputs are not there before the module")
	}
	evaluateIn[bool](v.tab, `!document.querySelectorAll(".outputs").forEach(outputs => outputs.replaceChildren())`)
	v.runCell(cellAt(len(stored)))
	for i, got := range evaluateIn[[]string](v.tab, shown) {
		if got != stored[i] {
			v.t.Fatalf("cell %d shows\n%.600s\nand has stored\n%.600s", i+1, got, stored[i])
		}
	}
}

func TestSiteNotebooksGiveTheirStoredOutputs(t *testing.T) {
	if os.Getenv("SNAKELAB_RELEASE") == "" {
		t.Skip("set SNAKELAB_RELEASE=1 to run every notebook in a browser")
	}
	t.Parallel()
	for _, name := range notebook.Builtins() {
		t.Run(name, func(t *testing.T) {
			v := visitSite(t)
			v.openNotebook(name)
			v.wantStoredOutputs()
		})
	}
}

func TestSiteRunsTheStaleCellsAbove(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	v.openNotebook("timing-rule")
	declare, sort, last := cellAt(2), cellAt(3), cellAt(4)
	v.addCells(1, "xs := []int{3, 1, 2}", `sort.Ints(xs); fmt.Println(xs, "<b>뱀</b>", time.Now().UnixNano())`, "fmt.Println(xs)")
	for _, c := range []pageCell{declare, sort, last} {
		v.runCell(c)
	}
	v.wantText(last.outputs(), `^\[1 2 3\]\s*$`)
	v.wantText(sort.outputs(), `^\[1 2 3\] <b>뱀</b>`)
	sorted := v.text(sort.outputs())
	if v.runCell(last); v.text(sort.outputs()) != sorted {
		t.Error("a cell that was up to date ran again")
	}

	v.try(declare, "xs := []int{9, 8}")
	v.runCell(last)
	v.wantText(last.outputs(), `^\[8 9\]`)

	v.write(declare, "// broken\nxs := []int{nine}")
	for range 2 {
		v.runCell(last)
		v.wantText(last.note(), "^Not run, because cell 2 failed")
	}
	v.wantText(declare.outputs(), "cell 2:2.*undefined: nine")
	v.wantText(string(declare)+" .error-line", `^xs := \[\]int{nine}$`)
	v.lookAtBothWidths("failure")

	v.write(declare, "xs := []int{5}")
	v.write(sort, `fmt.Println("looping")`+"\nfor i := 0; ; i++ {}")
	v.stopOnceItPrints(last, sort, "looping")
	v.wantText("#status", "^Stopped")
	for range 2 { // the second time after a reload
		v.runCell(last)
		v.wantText(last.outputs(), `^\[5\]`)
		v.wantText(last.note(), "stopped it: cell 3$")
		v.wantText(sort.note(), "skipped")
		v.openNotebook("timing-rule")
	}

	v.write(sort, "xs = append(xs, 6)")
	v.runCell(last)
	v.wantText(last.outputs(), `^\[5 6\]`)
	v.addCells(4, "xs := []int{7}")
	v.runCell(cellAt(5))
	v.runCell(last)
	v.wantText(last.outputs(), `^\[5 6\]`) // and not what the cell below declared

	v.write(declare, "ys := 1")
	v.click("#run-all")
	v.awaitIdle()
	v.wantText("#status", "^Cell 3 failed")
}

func TestSiteOutlivesWhatCellsDo(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	v.openNotebook("timing-rule")
	before, c := v.loaded(), cellAt(2)
	v.write(cellAt(1), "g := Sample(2)")
	v.addCells(1, `for { fmt.Println("x") }`)
	height := evaluateIn[int](v.tab, "document.body.scrollHeight")
	v.stopOnceItPrints(c, c, "left out")
	if grown := evaluateIn[int](v.tab, "document.body.scrollHeight") - height; grown > 1000 {
		t.Errorf("the page grew by %d pixels", grown)
	}
	if more := v.loaded() - before; more > 7_500_000 {
		t.Errorf("cells took %d bytes", more)
	}

	// Compiled code does not hear Stop.
	v.write(c, `fmt.Println("busy"); time.Sleep(time.Second / 10); new(big.Int).Exp(big.NewInt(3), big.NewInt(1<<30), nil)`)
	v.click(c.run())
	v.await(fmt.Sprintf(`document.querySelector(%q).textContent.includes("busy")`, c.outputs()))
	v.do(chromedp.Sleep(time.Second))
	v.click("#stop")
	v.awaitIdle()
	v.wantText("#status", "^Stopped. The variables were lost")

	v.try(c, "func f() { f() }; f()")
	v.wantText(string(c), "stack overflow|call stack")
	v.try(c, "Check(func(Scenario) int { return g.Size() })")
	v.wantText(c.outputs(), "wrong")
	v.try(c, ":check solution.py")
	v.wantText(c.note(), "needs a compiler")
}

func TestSiteCellsTakeTyping(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	v.openNotebook("timing-rule")
	const exercises = `document.getElementById("exercises").offsetTop`
	unseen := evaluateIn[int](v.tab, exercises)
	for i := range v.codes() {
		v.do(chromedp.ScrollIntoView(chromedp.CSS(string(cellAt(i+1)))), chromedp.Sleep(20*time.Millisecond))
	}
	if moved := evaluateIn[int](v.tab, exercises) - unseen; moved < -20 || moved > 20 {
		t.Errorf("a heading moved by %d pixels as the cells above it came into sight", moved)
	}

	v.click(cellAt(1).add())
	v.press("if true {" + kb.Enter + "println(1)" + kb.Enter + "}" + kb.Enter + kb.Tab + "Sample(2).Ru")
	v.await(`document.querySelector(".cm-tooltip-autocomplete")?.textContent.includes("Runfunc")`)
	v.lookAtBothWidths("completion")
	v.press(kb.End + "n().Secon")
	v.await(`document.querySelector(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")?.textContent.startsWith("Seconds")`)
	v.press(kb.Tab)
	const want = "if true {\n\tprintln(1)\n}\n\tSample(2).Run().Seconds"
	if got := v.codes()[1]; got != want {
		t.Fatalf("the cell holds %q, want %q", got, want)
	}
	v.press("a", chromedp.ModifierCtrl) // Escape has a selection to drop as well
	v.press(kb.Escape + kb.Tab)
	v.wantText(":focus", "^Run$")
	v.press(kb.Enter)
	v.awaitIdle()
	v.wantText(cellAt(2).outputs(), `21\s*$`)
}

func TestSiteTimesEnginesAndKeepsWhatNeedsACompiler(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	v.openNotebook("engines")
	compiled := cellAt(v.numberOf(":bench withDeque"))
	stored := v.text(compiled.outputs())
	v.runCell(compiled)
	if v.wantText(compiled.note(), "needs a compiler"); stored == "" || v.text(compiled.outputs()) != stored {
		t.Errorf("the stored result became %q", v.text(compiled.outputs()))
	}
	v.lookAtBothWidths("compiler")

	timed := cellAt(v.numberOf(":bench deque"))
	stored = v.text(timed.outputs())
	v.runCell(timed)
	v.wantText(timed.note(), "on this device")
	if v.wantText(timed.outputs(), `(?s)mapset.*\d [nµm]s`); v.text(timed.outputs()) == stored {
		t.Error("nothing was measured")
	}
	v.lookAtBothWidths("timed")

	v.do(chromedp.EmulateViewport(375, 700))
	const broken = `[...document.querySelectorAll("td")].filter(td => /^[\d.]+ [nµm]s/.test(td.textContent)).map(td => {
		const range = new Range();
		range.selectNodeContents(td);
		return range.getClientRects().length;
	})`
	if lines := evaluateIn[[]int](v.tab, broken); len(lines) == 0 || slices.Max(lines) > 1 {
		t.Errorf("on a phone the tables' figures take %v lines", lines)
	}
}

func TestSiteKoreanNotebook(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	v.openNotebook("timing-rule.ko")
	evaluateIn[bool](v.tab, `!document.querySelector('main a[href="timing-rule.html"]').remove()`) // "Read in English"
	v.wantNoEnglish()
	v.wantStoredOutputs()

	exercise := cellAt(v.numberOf("one := Board(5)"))
	answer := v.text(string(exercise) + " ~ details pre")
	v.try(exercise, strings.Replace(answer, "Board(5)", "Board(5).Apple(3, 3)", 1))
	v.wantText(exercise.outputs(), "^아직 못 채운 조건: 사과가 없는")
	v.lookAtBothWidths("exercise")
	v.try(exercise, answer)
	v.wantText(exercise.outputs(), "^맞았습니다")
	v.wantNoEnglish()
}

func TestSiteCheckPassesOnASlowDevice(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	// To a worker whose clock runs 50 times too fast, the device is 50 times as slow.
	const fastClock = `{
		const now = performance.now.bind(performance), later = setTimeout;
		performance.now = () => 50 * now();
		self.setTimeout = (f, ms) => later(f, ms / 50);
	}`
	site, _ := builtSite()
	v.replaced.Store("worker.js", append([]byte(fastClock), site["worker.js"]...))
	v.openNotebook("timing-rule")
	v.try(cellAt(1), v.text(string(cellAt(v.numberOf("func mine")))+" ~ details pre"))
	v.wantText(cellAt(1).outputs(), "right on 340 of 340 games")
}

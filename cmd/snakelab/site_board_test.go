package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"snakelab/core"
	"snakelab/core/lab"
)

func (v visit) openBoard(address string) {
	v.t.Helper()
	v.do(chromedp.Navigate("about:blank"), chromedp.Navigate(v.root+address))
	v.awaitBoard()
}

// awaitBoard outlasts a change of page.
func (v visit) awaitBoard() {
	v.t.Helper()
	v.do(chromedp.WaitVisible(chromedp.CSS("#lab:not([inert])")))
}

func gameAddress(input string) string { return "#game=" + strings.Join(strings.Fields(input), ",") }

func (v visit) withControl(key string) {
	v.t.Helper()
	v.do(chromedp.KeyEvent(key, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

// pasteOver replaces the text of a field by way of the clipboard and the keys.
func (v visit) pasteOver(selector, text string) {
	v.t.Helper()
	evaluateIn[bool](v.tab, fmt.Sprintf(`addEventListener("copy", e => (e.clipboardData.setData("text/plain", %q), e.preventDefault(), e.stopPropagation()), {once: true, capture: true}), true`, text))
	v.click(selector)
	for _, key := range []string{"a", "c", "v"} {
		v.withControl(key)
	}
}

// cellOnScreen is a script for the middle of a cell of the first board.
const cellOnScreen = `new DOMPoint(%[2]d, %[1]d).matrixTransform(document.querySelector("#boards .cells").getScreenCTM())`

func (v visit) clickCell(row, col int) {
	v.t.Helper()
	at := evaluateIn[[2]float64](v.tab, `(document.getElementById("boards").scrollIntoView({block: "nearest"}), (p => [p.x, p.y])(`+fmt.Sprintf(cellOnScreen, row, col)+`))`)
	v.do(chromedp.MouseClickXY(at[0], at[1]))
}

// wantGame holds the page to a game: its input, the answer that solve gives to that, and the slider.
func (v visit) wantGame(s core.Scenario) {
	v.t.Helper()
	var solved strings.Builder
	input := v.text("#input")
	run([]string{"solve"}, strings.NewReader(input), &solved, os.Stderr)
	if shown, err := core.Parse(input); err != nil || shown.Input() != s.Input() || v.text("#answer")+"\n" != solved.String() {
		v.t.Fatalf("the page answers %s, and solve %s, to\n%s\nwant\n%s", v.text("#answer"), solved.String(), input, s.Input())
	}
	v.wantText("#turn-early output", fmt.Sprintf("^%d$", s.Under(core.TurnEarly).Run().Seconds))
}

// wantFrame asks the browser's geometry which cells the pieces of the first or second board cover.
func (v visit) wantFrame(board int, f core.Frame) {
	v.t.Helper()
	got := evaluateIn[struct{ Body, Apples, Fatal []core.Point }](v.tab, fmt.Sprintf(`(() => {
		const board = document.querySelectorAll("#boards .cells")[%d], n = %d;
		const cells = (selector, inside) => Array.from({length: (n + 2) ** 2}, (_, i) => ({Row: Math.floor(i / (n + 2)), Col: i %% (n + 2)})).filter(p =>
			[...board.querySelectorAll(selector)].some(e => e[inside](new DOMPoint(p.Col, p.Row).matrixTransform(e.getCTM().inverse().multiply(board.getCTM())))));
		return {Body: cells(".body", "isPointInStroke"), Apples: cells(".apple", "isPointInFill"), Fatal: cells(".fatal", "isPointInFill")};
	})()`, board, f.N))
	if !sameCells(append(got.Body, f.Head()), f.Body) || !sameCells(got.Apples, f.Apples) || f.Over != slices.Equal(got.Fatal, []core.Point{f.Outcome.Cell}) {
		v.t.Errorf("board %d shows %+v, want\n%v", board, got, f)
	}
}

func (v visit) wantInSight(selectors ...string) {
	v.t.Helper()
	for _, selector := range selectors {
		if !evaluateIn[bool](v.tab, fmt.Sprintf(`(r => r.height > 0 && r.top > -1 && r.bottom < innerHeight + 1)(document.querySelector(%q).getBoundingClientRect())`, selector)) {
			v.t.Errorf("%s is not on the screen", selector)
		}
	}
}

// wantNoEnglish looks for three English words in a row, outside code and commands.
func (v visit) wantNoEnglish() {
	v.t.Helper()
	const script = `(() => {
		const page = document.querySelector("main").cloneNode(true);
		for (const code of page.querySelectorAll("pre, code, .editor, textarea")) code.remove();
		const labels = [...page.querySelectorAll("*")].flatMap(e => [e.ariaLabel, e.title, e.alt]);
		return [page.textContent, ...labels].join("\n").replace(/snakelab .*/g, "").match(/.*[a-z]{2,} [a-z]+ [a-z]{2,}.*/gi) ?? [];
	})()`
	if english := evaluateIn[[]string](v.tab, script); len(english) > 0 {
		v.t.Errorf("the Korean page says %q", english)
	}
}

func TestSiteBoardIsEditorAndReplay(t *testing.T) {
	t.Parallel()
	v, s := visitSite(t), core.Sample(1)
	v.do(chromedp.EmulateViewport(1280, 640))
	v.openBoard("")
	v.wantGame(s)
	v.wantFrame(0, s.At(9))
	v.wantText("#ending", `bottom wall at \(7,4\)`)
	v.wantInSight("#rule", "#result", "#boards", "#slider", "#input")
	if v.loaded() > 2_000_000 {
		t.Errorf("the board took %d bytes", v.loaded())
	}
	v.do(chromedp.Focus(chromedp.CSS("#slider")), chromedp.KeyEvent(kb.Home))
	for second := range 10 {
		v.wantFrame(0, s.At(second))
		v.do(chromedp.KeyEvent(kb.ArrowRight))
	}

	v.clickCell(1, 2)
	s = s.Apple(1, 2)
	v.wantGame(s)
	v.click("#turn-tool")
	for _, want := range []core.Scenario{s.Turn(4, core.Right), s.Turn(4, core.Left), s} {
		v.clickCell(2, 4)
		v.wantGame(want)
		v.wantFrame(0, want.At(99))
	}
	v.click("#undo")
	v.wantGame(s.Turn(4, core.Left))
	v.clickCell(2, 4)
	v.do(chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent("a"), chromedp.KeyEvent(kb.ArrowDown), chromedp.KeyEvent(kb.ArrowLeft), chromedp.KeyEvent("t"))
	s = s.WithoutApple(2, 5).Turn(5, core.Right)
	v.wantGame(s)
	v.click("#run")
	v.await(`document.getElementById("captions").textContent.includes("Second 1:")`)
	v.await(`document.getElementById("run").textContent === "Play"`)
	v.wantFrame(0, s.At(99))

	v.do(chromedp.EmulateViewport(375, 600))
	v.clickCell(6, 1)
	v.wantText("#toast", "^A turn goes on a cell of the route")
	v.wantInSight("#toast")
	v.click("#swap-left-right button")
	v.wantInSight("#remark", "#boards")
	v.lookAtBothWidths("board")
}

func TestSiteBoardLosesNoGame(t *testing.T) {
	t.Parallel()
	const typed, bad = "10 4 1 5 1 2 1 4 1 3 4 8 D 10 D 11 D 13 L", "6 3 3 4 2 5"
	v, g := visitSite(t), core.Sample(2)
	v.openBoard("")
	v.pasteOver("#input", typed)
	v.clickCell(5, 5)
	v.wantText("#input", "^10\n5\n1 5\n1 2\n1 4\n1 3\n5 5\n4\n")
	v.click("#input")
	v.withControl("z")
	v.wantText("#input", "^"+typed+"$")
	v.wantGame(g)

	v.pasteOver("#input", bad)
	v.click("#printed")
	v.do(chromedp.KeyEvent("21"))
	for _, claim := range []string{"#answer", "#ending", "#finding", "#turn-early output"} {
		v.wantText(claim, "^–?$")
	}
	if !evaluateIn[bool](v.tab, `location.hash === "" && document.getElementById("share").disabled && !document.querySelector("#boards svg")`) {
		t.Error("the address, the link or the board still stands for the game before")
	}
	for _, step := range []struct {
		button string
		want   core.Scenario
	}{{"#undo", g}, {"#undo", g.Apple(5, 5)}, {"#undo", core.Sample(1)}, {"#redo", g.Apple(5, 5)}, {"#redo", g}} {
		v.click(step.button)
		v.wantGame(step.want)
	}
	v.wantText("#finding", "^That is the right answer.$")
	v.click("#redo")
	v.wantText("#input", "^"+bad+"$")

	v.click("#input")
	v.do(chromedp.KeyEvent(kb.End), chromedp.KeyEvent(" 5 3 1 3 D"))
	g = core.Sample(1).WithoutTurn(15).WithoutTurn(17)
	v.wantGame(g)
	v.do(chromedp.Navigate(v.root + "timing-rule.html"))
	v.openBoard("index.html")
	v.wantGame(g)
	v.click("#undo")
	v.wantText("#input", "^"+bad+"$")
}

func TestSiteBoardDrawsWhereTwoGamesPart(t *testing.T) {
	t.Parallel()
	v, s := visitSite(t), core.Sample(2)
	v.openBoard("index.ko.html" + gameAddress(s.Input()))
	v.wantGame(s)
	v.click("#turn-late button")
	parting := lab.Diverge(s, s.Under(core.TurnLate))
	v.wantText("#remark", fmt.Sprint(" ", parting.Second, "초"))
	v.wantFrame(0, parting.A)
	v.wantFrame(1, parting.B)
	v.wantNoEnglish()
	v.lookAtBothWidths("board-ko")
	v.pasteOver("#input", "예제 입력 2\n"+s.Input())
	v.wantText("#message", "예제 입력 2")
	v.wantNoEnglish()
	v.pasteOver("#input", "6\n1\n3 x\n0\n")
	v.wantText("#message", "[가-힣].*x|x.*[가-힣]")
	v.wantNoEnglish()

	s = core.Sample(1)
	v.openBoard(gameAddress(s.Input()))
	v.click("#printed")
	v.do(chromedp.KeyEvent("3"))
	v.wantFrame(1, s.Under(core.TurnEarly|core.SwapLeftRight).At(3))
	if marked := evaluateIn[[]string](v.tab, `[...document.querySelectorAll("li:has([aria-pressed=true])")].map(e => e.id)`); fmt.Sprint(marked) != "[turn-early swap-left-right]" {
		t.Errorf("the pair is marked as %v", marked)
	}
	v.do(chromedp.KeyEvent("3"))
	v.wantText("#remark", "plays on after second 9")

	v.pasteOver("#input", "1000000 0 1 999999 D")
	v.pasteOver("#printed", "1999998")
	v.wantText("#answer", "^1999999$")
	v.wantText("#finding", "too large to tell")
	v.openBoard("#game=<b>")
	v.wantText("#message", "<b>")
	v.openBoard("#game=6,1,7,7,0")
	v.wantText("#message", "outside the 6 x 6 board")
	v.openBoard("#game=6,1,7,7,0")
	v.wantText("#message", "outside the 6 x 6 board")
}

func TestSiteBoardKeepsALargeGameLegible(t *testing.T) {
	t.Parallel()
	v := visitSite(t)
	v.openBoard(gameAddress(lab.Generate(lab.Crowded, 100, 1).Input()))
	width := func() float64 {
		return evaluateIn[float64](v.tab, `document.querySelector("#boards .cells").getScreenCTM().a`)
	}
	opened := width()
	if opened < 20 {
		t.Errorf("a cell is %v pixels wide", opened)
	}
	v.screenshot("crowded")
	v.clickCell(12, 13)
	v.click("#zoom-in")
	if labels := evaluateIn[[]string](v.tab, `[...document.querySelectorAll("#boards .row")].map(e => e.textContent)`); width() < 1.5*opened || !slices.Contains(labels, "12") {
		t.Errorf("zoomed in on (12,13), a cell is %v pixels wide, and the rows are %v", width(), labels)
	}
	v.click(`[data-sample="2"]`)
	if rows := evaluateIn[int](v.tab, `document.querySelectorAll("#boards .row").length`); rows != 10 {
		t.Errorf("the next game shows %d of its 10 rows", rows)
	}
}

// BenchmarkSiteClick reports the time from a key on the board to the frame that shows the changed game.
func BenchmarkSiteClick(b *testing.B) {
	const press = `(() => {
		const start = performance.now();
		window.took = null;
		requestAnimationFrame(() => setTimeout(() => took = performance.now() - start));
		return document.getElementById("boards").dispatchEvent(new KeyboardEvent("keydown", {code: "KeyA"}));
	})()`
	for name, shape := range map[string]lab.Shape{"laps": lab.Laps, "wander": lab.Wander} {
		b.Run(name, func(b *testing.B) {
			v := visitSite(b)
			v.openBoard(gameAddress(lab.Generate(shape, 100, 1).Input()))
			v.clickCell(50, 50)
			var times []float64
			for b.Loop() {
				evaluateIn[bool](v.tab, press)
				v.await("window.took !== null")
				times = append(times, evaluateIn[float64](v.tab, "took"))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2], "ms/edit")
			b.ReportMetric(times[len(times)-1], "worst-ms/edit")
		})
	}
}

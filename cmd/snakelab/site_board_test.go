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
	v.await(`!document.getElementById("lab").inert`)
}

func (v visit) clickCell(row, col int) {
	v.t.Helper()
	at := evaluateIn[[2]float64](v.tab, fmt.Sprintf(
		`(scrollTo(0, 0), (p => [p.x, p.y])(new DOMPoint(%d, %d).matrixTransform(document.querySelector("#picture .cells").getScreenCTM())))`, col-1, row-1))
	v.do(chromedp.MouseClickXY(at[0], at[1]))
}

// wantGame holds the page to a game: its input, the answer that solve gives to that, and the replay.
func (v visit) wantGame(s core.Scenario) {
	v.t.Helper()
	var solved strings.Builder
	run([]string{"solve"}, strings.NewReader(v.text("#input")), &solved, os.Stderr)
	if input, answer := v.text("#input"), v.text("#answer"); input != s.Input() || answer+"\n" != solved.String() {
		v.t.Fatalf("the page answers %s, and solve %s, to\n%swant\n%s", answer, solved.String(), input, s.Input())
	}
	v.wantText("#turn-early td:last-child", fmt.Sprintf("^%d$", s.Under(core.TurnEarly).Run().Seconds))
	v.await(fmt.Sprintf(`document.getElementById("replay").contentDocument.getElementById("slider")?.max == %d`, s.Run().Seconds))
}

func TestSiteBoard(t *testing.T) {
	v, s := visitSite(t), core.Sample(1)
	v.openBoard("")
	v.wantGame(s)
	if v.loaded() > 2_500_000 {
		t.Errorf("the board took %d bytes", v.loaded())
	}
	v.fill("#printed", "4")
	v.wantText("#suspects", ": swap-left-right$")
	v.lookAtBothWidths("board")

	v.clickCell(1, 2)
	v.wantGame(s.Apple(1, 2))
	v.click("#turn-tool")
	for _, want := range []core.Scenario{s.Turn(4, core.Right), s.Turn(4, core.Left), s} {
		v.clickCell(2, 4)
		v.wantGame(want.Apple(1, 2))
	}
	v.click("#undo")
	s = s.Apple(1, 2).Turn(4, core.Left)
	v.wantGame(s)
	v.do(chromedp.Focus(chromedp.CSS("#picture")), chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent("a"), chromedp.KeyEvent("t"))
	s = s.WithoutApple(2, 5).Turn(5, core.Right)
	v.wantGame(s)

	v.openBoard("index.ko.html" + evaluateIn[string](v.tab, "location.hash"))
	v.wantGame(s)
	v.wantText("#result", "^정답")
	v.lookAtBothWidths("board-ko")

	v.fill("#input", "예제 입력 2\n"+core.Sample(2).Input())
	v.wantText("#answer", "^21$")
	v.wantText("#message", "line 1")
	v.openBoard("#game=6,1,7,7,0,<b>")
	v.wantText("#message", "outside the 6 x 6 board")
	v.click(`[data-sample="3"]`)
	v.wantGame(core.Sample(3))
}

// BenchmarkSiteClick reports the time from a click to the frame that shows its answer, and to the new replay.
func BenchmarkSiteClick(b *testing.B) {
	const click = `(() => {
		const picture = document.getElementById("picture"), start = performance.now();
		const {x, y} = new DOMPoint(49, 49).matrixTransform(picture.querySelector(".cells").getScreenCTM());
		let answered;
		window.times = null;
		requestAnimationFrame(() => setTimeout(() => answered = performance.now() - start));
		document.addEventListener("load", () => times = [answered, performance.now() - start], {capture: true, once: true});
		return picture.dispatchEvent(new MouseEvent("click", {clientX: x, clientY: y}));
	})()`
	for name, shape := range map[string]lab.Shape{"laps": lab.Laps, "wander": lab.Wander} {
		b.Run(name, func(b *testing.B) {
			v := visitSite(b)
			s := lab.Generate(shape, 100, 1)
			v.openBoard("#game=" + strings.Join(strings.Fields(s.Input()), ","))
			v.wantGame(s)
			var answer, replay []float64
			for b.Loop() {
				evaluateIn[bool](v.tab, click)
				v.await("window.times !== null")
				times := evaluateIn[[2]float64](v.tab, "times")
				answer, replay = append(answer, times[0]), append(replay, times[1])
			}
			for unit, times := range map[string][]float64{"answer": answer, "replay": replay} {
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2], "ms/"+unit)
				b.ReportMetric(times[len(times)-1], "worst-ms/"+unit)
			}
		})
	}
}

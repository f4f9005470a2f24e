package main

import (
	"context"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/notebook"
)

var builtSite = sync.OnceValues(func() (map[string][]byte, error) { return notebook.Site(context.Background()) })

// A visit is a tab on the browser edition, which a plain file server has under a path of its own.
type visit struct {
	tab
	root   string
	served *sync.Map // the size of each file that was asked for
}

func visitSite(t testing.TB) visit {
	if os.Getenv("SNAKELAB_CI") == "" {
		t.Skip("set SNAKELAB_CI=1 to build the browser edition and try it")
	}
	v := visit{tab: openTab(t), served: new(sync.Map)}
	site, err := builtSite()
	if err != nil {
		t.Fatal(err)
	}
	folder := fstest.MapFS{}
	for name, content := range site {
		folder["any/path/"+name] = &fstest.MapFile{Data: content}
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		info, err := fs.Stat(folder, strings.Trim(r.URL.Path, "/"))
		if err != nil {
			t.Errorf("the page asked for %s", r.URL)
			return
		}
		v.served.Store(info.Name(), info.Size())
		http.FileServerFS(folder).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	v.root = server.URL + "/any/path/"
	return v
}

// loaded returns the bytes of all the files that were asked for so far.
func (v visit) loaded() (total int64) {
	for _, size := range v.served.Range {
		total += size.(int64)
	}
	return total
}

func (v visit) text(selector string) string {
	v.t.Helper()
	return evaluateIn[string](v.tab, fmt.Sprintf(`(e => e.value ?? e.textContent)(document.querySelector(%q))`, selector))
}

func (v visit) wantText(selector, pattern string) {
	v.t.Helper()
	if got := v.text(selector); !regexp.MustCompile(pattern).MatchString(got) {
		v.t.Errorf("%s says %q, want %s", selector, got, pattern)
	}
}

func (v visit) click(selector string) { v.t.Helper(); v.do(chromedp.Click(chromedp.CSS(selector))) }

// fill replaces the text of a field, as pasting would.
func (v visit) fill(selector, text string) {
	v.t.Helper()
	evaluateIn[bool](v.tab, fmt.Sprintf(`(e => (e.focus(), e.select(), document.execCommand("insertText", false, %q)))(document.querySelector(%q))`, text, selector))
}

// lookAtBothWidths takes screenshots, and wants the page to fit a phone.
func (v visit) lookAtBothWidths(name string) {
	v.t.Helper()
	v.screenshot(name)
	v.do(chromedp.EmulateViewport(375, 1400))
	v.screenshot(name + "-phone")
	if width := evaluateIn[int](v.tab, `document.documentElement.scrollWidth`); width > 375 {
		v.t.Errorf("%s is %d pixels wide on a phone", name, width)
	}
	v.do(chromedp.EmulateViewport(1280, 1000))
}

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

func TestSiteLinksResolve(t *testing.T) {
	v := visitSite(t)
	site, _ := builtSite()
	for name := range site {
		if path.Ext(name) != ".html" {
			continue
		}
		v.do(chromedp.Navigate(v.root + name))
		for _, link := range evaluateIn[[]string](v.tab, `[...document.links].filter(a => a.origin === origin).map(a => decodeURI(a.href))`) {
			file, anchor, _ := strings.Cut(strings.TrimPrefix(link, v.root), "#")
			if site[file] == nil || anchor != "" && !strings.HasPrefix(anchor, "game=") && !strings.Contains(string(site[file]), `id="`+anchor+`"`) {
				t.Errorf("%s links to %s", name, link)
			}
		}
	}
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

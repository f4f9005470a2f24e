package main

import (
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/core/lab"
)

// openReplay writes the page for s, and opens the file.
func (b tab) openReplay(s core.Scenario) {
	b.t.Helper()
	page, err := draw.HTML(s)
	if err != nil {
		b.t.Fatal(err)
	}
	b.open(page)
}

func (b tab) open(page string) {
	b.t.Helper()
	file := filepath.Join(b.t.TempDir(), "page.html")
	putFile(b.t, file, []byte(page))
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}
	b.do(chromedp.Navigate(address.String()))
}

func TestReplayPageObeysItsControls(t *testing.T) {
	b := openTab(t)
	b.openReplay(core.Sample(1))
	click := func(selector string) chromedp.Action[chromedp.Void] { return chromedp.Click(chromedp.CSS(selector)) }
	for _, step := range []struct {
		action chromedp.Action[chromedp.Void]
		want   string
	}{
		{chromedp.KeyEvent(kb.ArrowLeft), "Second 0: starts"},
		{chromedp.KeyEvent(kb.ArrowRight), "Second 1"},
		{chromedp.KeyEvent("n"), "Second 3: turns right"},
		{click("#next"), "Second 5: eats an apple"},
		{click("#forward"), "Second 6"},
		{chromedp.KeyEvent("p"), "Second 5: eats an apple"},
		{click("#back"), "Second 4"},
		{click("#previous"), "Second 3: turns right"},
		{chromedp.KeyEvent(kb.End), "Second 9: hits the bottom wall at (7,4)"},
		{chromedp.KeyEvent(kb.Home), "Second 0: starts"},
		{click(`#moments [value="5"]`), "Second 5: eats an apple"},
		{chromedp.Focus(chromedp.CSS("#slider")), "Second 5: eats an apple"},
		{chromedp.KeyEvent(kb.ArrowRight), "Second 6"}, // one step, though the slider has the key too
		{chromedp.KeyEvent(kb.ArrowUp), "Second 7"},
		{click("summary"), "Second 7"},
		{chromedp.KeyEvent(kb.ArrowLeft), "Second 6"},
		{chromedp.Focus(chromedp.CSS("#speed")), "Second 6"},
		{chromedp.KeyEvent(kb.ArrowRight), "Second 7"},
	} {
		b.do(step.action)
		if got := evaluateIn[string](b, `document.getElementById("headline").textContent`); got != step.want {
			t.Fatalf("the headline is %q, want %q", got, step.want)
		}
	}
	b.screenshot("page")
	b.do(chromedp.KeyEvent(" "))
	b.await(`document.getElementById("state").textContent.includes("The answer is 9")`)
	if evaluateIn[bool](b, `getComputedStyle(document.querySelector(".loop > g")).display !== "none"`) {
		t.Error("the moving picture still covers the last frame")
	}
	if n := evaluateIn[int](b, `performance.getEntriesByType("resource").length`); n != 0 {
		t.Errorf("the page asked for %d other files", n)
	}
}

func TestPicturesFitAPhone(t *testing.T) {
	b := openTab(t)
	b.do(chromedp.EmulateViewport(360, 640))
	b.openReplay(lab.Generate(lab.Crowded, 12, 1))
	b.do(chromedp.Click(chromedp.CSS("#moments button:last-child")))
	b.do(chromedp.Evaluate[chromedp.Void](`scrollTo(0, 9999)`))
	b.screenshot("page")
	const inView = `(e => { const r = e.getBoundingClientRect(); return [r.top + 2, r.bottom - 2].every(y => e.contains(document.elementFromPoint(180, y))) })`
	if !evaluateIn[bool](b, `[...document.querySelectorAll("figure, #moments")].every(`+inView+`) && document.body.scrollWidth <= 360`) {
		t.Error("the board and the list of events are not both in view")
	}

	b.open(draw.Embed(draw.Filmstrip(core.Sample(2)).SVG()))
	if !evaluateIn[bool](b, `document.images.length > 4 && [...document.images].every(i => i.width === i.naturalWidth && i.x + i.width <= 360)`) {
		t.Error("a filmstrip's frames are shrunk, or out of view")
	}
}

// sightAt is a script that moves the slider, and asks the browser's geometry
// which cells the pieces cover.
const sightAt = `((second, n) => {
	const slider = document.getElementById("slider");
	slider.value = second;
	slider.dispatchEvent(new Event("input"));
	const shown = selector => [...document.querySelectorAll(selector)].filter(e => {
		for (; e.localName !== "figure"; e = e.parentElement) if (getComputedStyle(e).display === "none") return false;
		return true;
	});
	const cells = selector => {
		const pieces = shown(selector), found = [];
		for (let y = 0; y < n; y++) for (let x = 0; x < n; x++) {
			const covers = e => e.matches(".fill-apple") ? e.isPointInFill({x, y}) : e.isPointInStroke({x, y});
			if (pieces.some(covers)) found.push({Row: y + 1, Col: x + 1});
		}
		return found;
	};
	const place = e => e.closest(".loop").getCTM().inverse().multiply(e.getCTM());
	const cell = m => ({Row: Math.round(m.f) + 1, Col: Math.round(m.e) + 1});
	const heading = (x, y) => (Math.round(Math.atan2(y, x) / Math.PI * 2) + 4) %% 4;
	const [head] = shown(".loop .fill-head").map(place);
	const [sign] = shown(".loop g:has(> [type=scale])").map(place);
	return {
		Body: cells(".loop .stroke-body"), Apples: cells(".loop .fill-apple, .loop .stroke-apple"),
		Head: cell(head), Heading: heading(head.a, head.b),
		Sign: sign && {Cell: cell(sign), Heading: heading(sign.c, sign.d)},
		State: document.getElementById("state").textContent,
	};
})(%d, %d)`

type sight struct {
	Body, Apples []core.Point
	Head         core.Point
	Heading      core.Heading
	Sign         turnSign
	State        string
}

// A turnSign is the cell of the next turn and the heading after it, or zero.
type turnSign struct {
	Cell    core.Point
	Heading core.Heading
}

func signAfter(trace core.Trace, second int) turnSign {
	for _, e := range trace {
		if e.Kind == core.Turned && e.Second > second {
			return turnSign{e.Cell, e.Heading}
		}
	}
	return turnSign{}
}

// The animation is not made of frames, so only a browser can say whether it
// agrees with them.
func TestReplayPageShowsEachFrame(t *testing.T) {
	b := openTab(t)
	games := []core.Scenario{core.Sample(3), lab.Generate(lab.Crowded, 12, 1), lab.Generate(lab.Laps, 100, 1)}
	for _, rule := range core.AllMisreadings() {
		games = append(games, core.Sample(2).Under(rule))
	}
	wrapping := core.Board(5).StartAt(2, 2, core.West).Wrap().Apple(2, 1).Apple(2, 5).Rock(4, 1)
	games = append(games,
		wrapping.Turn(3, core.Right).Turn(6, core.Right),
		wrapping.Turn(4, core.Left).Turn(11, core.Left).Under(core.TurnEarly),
		wrapping.Apple(5, 3).Turn(44, core.Left).Turn(91, core.Right), // too long for a step at each second
		core.Board(2).Wrap().Turn(3, core.Left))
	for _, s := range games {
		b.openReplay(s)
		trace := s.Trace()
		last := trace[len(trace)-1].Second
		stride := 1 + last*s.Size()/800 // fewer looks at a larger board
		for second := last - 1; second >= 0; second -= stride {
			got, f := evaluateIn[sight](b, fmt.Sprintf(sightAt, second, s.Size())), s.At(second)
			head := f.Head()
			state := fmt.Sprintf("Head at %v, length %d, heading %v.", head, len(f.Body), f.Heading)
			if got.Head != head || got.Heading != f.Heading || got.State != state || got.Sign != signAfter(trace, second) ||
				!sameCells(append(got.Body, head), f.Body) || !sameCells(got.Apples, f.Apples) {
				b.screenshot("failure")
				t.Fatalf("under %v the page shows %+v, want\n%v", s.Rules(), got, f)
			}
		}
	}
}

func sameCells(a, b []core.Point) bool {
	within := func(some, all []core.Point) bool {
		return !slices.ContainsFunc(some, func(p core.Point) bool { return !slices.Contains(all, p) })
	}
	return within(a, b) && within(b, a)
}

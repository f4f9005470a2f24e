package main

import (
	"fmt"
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"snakelab/core"
	"snakelab/core/lab"
)

// openReplay writes the page for s with the replay command, and opens the file.
func (b tab) openReplay(s core.Scenario) {
	b.t.Helper()
	file := filepath.Join(b.t.TempDir(), "game.html")
	var stderr strings.Builder
	args := []string{"replay", "-o", file, "--rule", s.Rules().String()}
	if run(args, strings.NewReader(s.Input()), io.Discard, &stderr) != 0 {
		b.t.Fatal(stderr.String())
	}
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
			const covers = e => e.matches(".apple") ? e.isPointInFill({x, y}) : e.isPointInStroke({x, y});
			if (pieces.some(covers)) found.push({Row: y + 1, Col: x + 1});
		}
		return found;
	};
	const place = e => e.closest(".loop").getCTM().inverse().multiply(e.getCTM());
	const cell = m => ({Row: Math.round(m.f) + 1, Col: Math.round(m.e) + 1});
	const heading = (x, y) => (Math.round(Math.atan2(y, x) / Math.PI * 2) + 4) %% 4;
	const [head] = shown(".loop .head").map(place);
	const [sign] = shown(".loop .turn:has(> [type=scale])").map(place);
	return {
		Body: cells(".loop .body"), Apples: cells(".loop .apple, .loop .berry"),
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
	for _, s := range games {
		b.openReplay(s)
		last := s.At(core.MaxSteps).Second
		stride := 1 + last*s.Size()/800 // fewer looks at a larger board
		for second := last - 1; second >= 0; second -= stride {
			got, f := evaluateIn[sight](b, fmt.Sprintf(sightAt, second, s.Size())), s.At(second)
			head := f.Body[len(f.Body)-1]
			state := fmt.Sprintf("Head at %v, length %d, heading %v.", head, len(f.Body), f.Heading)
			if got.Head != head || got.Heading != f.Heading || got.State != state || got.Sign != signAfter(s.Trace(), second) ||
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

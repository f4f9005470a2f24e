package eval

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"snakelab/notebook/internal/eval/ipc"
)

func TestCheckCostsNoVariable(t *testing.T) {
	for _, c := range []struct {
		name, body, verdict string
		slow                bool
	}{
		{"right", "return s.Run().Seconds", "pass", false},
		{"wrong", "return s.Under(TurnEarly).Run().Seconds", "wrong", false},
		{"panic", "var none []int; return none[0]", "crash", false},
		{"recursion", "return f(s) + 1", "crash|timeout", true}, // whichever limit comes first
		{"loop", "for {}", "timeout", true},
		{"wait", "select {}", "timeout", true},
	} {
		if c.slow && os.Getenv("SNAKELAB_RELEASE") != "1" {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			s := start(t, Options{})
			expect(t, s, "kept, ch := 42, make(chan int); go func() { for { ch <- kept } }()", "")
			got := say(t.Context(), s, "func f(s Scenario) int { "+c.body+" }; Check(f).Verdict")
			if !slices.Contains(strings.Split(c.verdict, "|"), strings.TrimSpace(got)) {
				t.Errorf("got %q, want %s", got, c.verdict)
			}
			expect(t, s, "<-ch", "42\n")
		})
	}
}

func TestLongWorkShowsProgressAndCanBeInterrupted(t *testing.T) {
	for name, code := range map[string]string{
		"Tally": `Tally(1, 100_000, func(int) string { time.Sleep(time.Millisecond); return "" })`,
		"Find":  "Find(func(Scenario) bool { time.Sleep(time.Millisecond); return false })",
		"Check": "Check(func(s Scenario) int { time.Sleep(50 * time.Millisecond); return s.Run().Seconds })",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := start(t, Options{Progress: true})
			expect(t, s, "kept := 42", "")
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			err := s.Run(ctx, code, IO{Emit: func(output ipc.Output) {
				if output.Kind == ipc.Progress && output.Text != "" {
					cancel()
				}
			}})
			if err == nil || err.Error() != "interrupted: the cell was stopped" {
				t.Errorf("got %v, want an interrupt", err)
			}
			expect(t, s, "kept", "42\n")
		})
	}
}

func TestProgressIsSentOnlyIfWanted(t *testing.T) {
	t.Parallel()
	expect(t, start(t, Options{}), `_ = Tally(1, 4, func(int) string { time.Sleep(100 * time.Millisecond); return "" })`, "")
}

func TestDisplayMethodsOfACellsType(t *testing.T) {
	s := start(t, Options{Rich: true})
	expect(t, s, `type Note string; func (n Note) Markdown() string { return "*" + string(n) + "*" }
		type Dot struct{}; func (*Dot) SVG() string { return "<svg></svg>" }
		type Page struct{ Note }; func (Page) HTML() string { return "<b>page</b>" }
		type Dark struct{}; func (Dark) Bounds() image.Rectangle { return image.Rect(0, 0, 1, 1) }
		func (Dark) ColorModel() color.Model { return color.GrayModel }; func (Dark) At(x, y int) color.Color { return color.Black }
		type Broken int; func (b Broken) HTML() string { for b > 0 { fmt.Println() }; panic("broken") }`, "")
	for _, c := range []struct{ code, mime, want string }{
		{`Note("a")`, "text/markdown", "*a*"},
		{"Show(&Dot{})", "image/svg+xml", "<svg"},
		{"Page{}", "text/html", "<b>page</b>"},
		{`Page{"b"}`, "text/markdown", "*b*"},
		{"Dark{}", "image/png", "iVBOR"},
		{"image.Image(Dark{})", "image/png", "iVBOR"},
	} {
		var got ipc.Output
		if err := s.Run(t.Context(), c.code, IO{Emit: func(output ipc.Output) { got = output }}); err != nil || !strings.Contains(got.Data[c.mime], c.want) {
			t.Errorf("%s gave %v and %v, want %s in %s", c.code, got.Data, err, c.want, c.mime)
		}
	}
	expect(t, s, "Broken(0)", "panic: broken\n  at cell 1:6, in Broken.HTML\n...")
	if lost := interrupt(t, s, "Broken(1)"); lost != "" {
		t.Error(lost)
	}
}

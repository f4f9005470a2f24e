package eval

import (
	"context"
	"errors"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/library"
	"snakelab/notebook/internal/eval/library/catalog"
	"snakelab/notebook/internal/eval/transcript"
)

// offline starts a session as an installed snakelab would be: no checkout, and no module in the cache.
// It fails the test if a build leaves anything behind.
func offline(t *testing.T, options Options) *Session {
	tmp := t.TempDir()
	t.Setenv("GOMODCACHE", t.TempDir())
	s := start(t, options)
	t.Setenv("TMPDIR", tmp)
	t.Cleanup(func() {
		if left, _ := filepath.Glob(filepath.Join(tmp, "*")); left != nil {
			t.Errorf("%v were left behind", left)
		}
	})
	return s
}

// Each build takes a second, so one expression gathers all that must mean the same in both.
func TestGoAgreesWithTheInterpreter(t *testing.T) {
	s := offline(t, Options{})
	var values []string
	for _, step := range [][2]string{
		{"6 1 1 2 1 3 D", "s.Run()"},
		{"func before() any { return Point{Row: max(1, 2), Col: list.New().Len()} }", "before()"},
		{"type Point struct{ x int }\nfunc (p Point) String() string { return fmt.Sprint(\"<\", p.x, \">\") }\nmax, list := 7, 8", "Point{max + list}"},
		{"const (one = iota + 1; two; three)\nconst big = 1 << 70", "one + three + big>>69"},
		{"const two = 22", "two"},
		{"func f() int { return 1 }\nfunc g() int { return f() }", ""},
		{"func f() int { return 2 }", "g()"},
		{"var table [4]int\nvar last = len(table) - 1\nfunc init() { table[last] = 5 }", "table"},
		{"quotient, rest := bits.Div(0, 7, 2)\nvar ratio float32 = 1", "quotient, ratio / 4"},
		{"rest := \"again\"", "rest"},
		{"import r \"math/rand/v2\"", "r.New(r.NewPCG(1, 2)).IntN(1)"},
		{"func first[T any](xs ...T) T { return xs[0] }\nfunc main() {}", "func() string { main(); return first(\"m\") }()"},
		{`func unused(v any, c chan int) int {
			a := 1; var b, d int
			for i, j := range []int{1} {}
			for k := 0; false; {}
			if x := 1; true {} else if y := 2; true {}
			switch z := 1; { case true: }
			switch w := v.(type) { case int: }
			select { case m, ok := <-c: default: n := 1 }
			return 3
		}`, "unused(1, nil)"},
		{`os.WriteFile("game.txt", []byte("\xff\xfe2\x00 \x000\x00 \x00\x11\xff \x001\x00 \x00D\x00"), 0o666)
		loaded, _ := Load("game.txt")`, "loaded.Run().Seconds"},
		{"", `Tally(1, 3, func(x int) string { return strings.Repeat("뱀", x) })`},
	} {
		if got := say(t.Context(), s, step[0]); strings.Contains(got, "cell ") {
			t.Fatalf("> %s\n%s", step[0], got)
		}
		if step[1] != "" {
			values = append(values, step[1])
		}
	}
	expr := "fmt.Sprintln(" + strings.Join(values, ", ") + ")"
	want := say(t.Context(), s, expr)
	if !strings.Contains(want, "(2,0) <15> 6 22 2 [0 0 0 5] 3 0.25 again 0 m 3 3") {
		t.Fatalf("the interpreter gives %s", want)
	}
	expect(t, s, ":go "+expr, want)
}

func TestGoCanImportWhatCellsCan(t *testing.T) {
	s := offline(t, Options{Rich: true})
	var names []string
	for i, pkg := range catalog.Ours {
		expect(t, s, fmt.Sprintf("import p%d %q", i, pkg.Path), "")
		names = append(names, fmt.Sprintf("_ = p%d.%s", i, someFunction(t, pkg.Path)))
	}
	expect(t, s, ":stdin \"42\"", "")
	var outputs []Output
	code := ":go func() (Scenario, error) { " + strings.Join(names, "; ") + `; var n int; fmt.Scan(&n); fmt.Print(n); Live(1).Update("two"); return Sample(1), nil }()`
	if err := s.Run(t.Context(), code, IO{Emit: func(o Output) { outputs = append(outputs, o) }}); err != nil || len(outputs) != 4 {
		t.Fatalf("got %v and %v", outputs, err)
	}
	printed, shown, updated, result := outputs[0], outputs[1], outputs[2], outputs[3]
	if printed.Text != "42" || shown.Kind != Display || updated.Kind != Update || updated.ID != shown.ID || updated.Text != `"two"` ||
		result.Kind != Result || !strings.Contains(result.Data["image/svg+xml"], "<svg") {
		t.Errorf("got %v", outputs)
	}
}

func someFunction(t *testing.T, path string) string {
	pkg, err := library.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	names := pkg.Scope().Names()
	return names[slices.IndexFunc(names, func(name string) bool {
		f, ok := pkg.Scope().Lookup(name).(*types.Func)
		return ok && f.Exported() && f.Signature().TypeParams() == nil
	})]
}

func TestGoFails(t *testing.T) {
	s := offline(t, Options{MemoryLimit: 128 << 20})
	expect(t, s, `type T struct{ xs []int }
func (t *T) at(i int) int {
	return Sample(1).Size() + t.xs[i]
}
func fail(how string) (int, error) {
	fmt.Fprintln(os.Stderr, "about to", how)
	for all := [][]byte{}; how == "grow"; time.Sleep(time.Millisecond) { all = append(all, make([]byte, 1<<20)) }
	switch how {
	case "exit": os.Exit(3)
	case "recurse": fail2()
	case "index": new(T).at(2)
	}
	return 0, errors.New("no luck")
}
func fail2() { fail2() }`, "")
	expect(t, s, "\n:go fail(\"index\")", "about to index\npanic: runtime error: index out of range [2] with length 0\n"+
		"  at cell 1:3, in T.at\n  at cell 1:11, in fail\n  at cell 2:2\n")
	if os.Getenv("SNAKELAB_RELEASE") != "1" {
		return // each of the rest is another build
	}
	expect(t, s, `:go fail("return")`, "about to return\nerror: no luck\n")
	expect(t, s, `:go fail("exit")`, "about to exit\nexit status 3\n")
	expect(t, s, `:go fail("recurse")`, "about to recurse\npanic: stack overflow\n  at cell 1:15, in fail2\n...")
	expect(t, s, `:go fail("grow")`, "about to grow\nerror: out of memory: past the limit of 128 MiB\n")
	expect(t, s, "func old() int { return Sample(1).Size() + helper() }\nfunc helper() int { return 1 }", "")
	expect(t, s, "func helper() string { return `` }", "warning: ...\n")
	expect(t, s, ":go old()", "cell 7:1:25: invalid operation: core.Sample(1).Size() + helper() (mismatched...\n")
}

func TestInterruptStopsTheBuildAndTheProgram(t *testing.T) {
	s := offline(t, Options{Progress: true})
	for _, moment := range []string{"compiling", "spinning"} {
		ctx, cancel := context.WithCancel(t.Context())
		err := s.Run(ctx, `:go func() { fmt.Print("spinning"); for {} }()`, IO{Emit: func(o Output) {
			if o.Text == moment {
				time.AfterFunc(20*time.Millisecond, cancel)
			}
		}})
		if failure, ok := errors.AsType[*Error](err); !ok || failure.Name != ipc.Interrupted {
			t.Errorf("%s: got %v", moment, err)
		}
	}
	expect(t, s, "1 + 1", "2\n")
}

func TestBench(t *testing.T) {
	s := offline(t, Options{Rich: true})
	expect(t, s, "func mine(s Scenario) int { return s.Run().Seconds }\ngrid := 1\nwrong := func(s Scenario) int { return s.Under(ApplesStay).Run().Seconds }", "")
	var shown Output
	err := s.Run(t.Context(), `:bench mine wrong grid --engine leap --case samples --rounds 2 --raw "my samples.txt"`, IO{Emit: func(o Output) { shown = o }})
	want := "samples, N=10 ...against mine\n  mine ...s ± ...\n  wrong ... wrong answer\n  grid ...s ± ...\n  leap ...expected: ...apples-stay..."
	if err != nil || !(transcript.Cell{Want: want}).Matches(shown.Text) {
		t.Fatalf("got %v and\n%s", err, shown.Text)
	}
	if page := shown.Data["text/html"]; !strings.Contains(page, "<td>mine</td>") || !strings.Contains(page, `src="data:image/svg+xml`) {
		t.Errorf("the HTML is %s", page)
	}
	if raw, err := os.ReadFile(filepath.Join(s.options.Dir, "my samples.txt")); strings.Count(string(raw), "case=samples/n=10/engine=mine") != 2 {
		t.Errorf("got %v and the samples\n%s", err, raw)
	}
}

// The warnings come before the build, which this test does without.
func TestGoWarnsOfWhatMayHaveChangedAVariable(t *testing.T) {
	s := start(t, Options{})
	t.Setenv("PATH", t.TempDir())
	expect(t, s, "var board [3]int\nxs, steps := []int{2, 1}, []int{1}\nfunc fill() { board[0] = steps[0] }\nfunc setUp() { fill() }", "")
	expect(t, s, "setUp()\nsort.Ints(xs)\nfor range 1 { steps := 1; steps++ }\nfmt.Println(steps, len(steps))", "[1] 1\n")
	expect(t, s, ":go board[0] + xs[0] + steps[0]", "warning: board starts from its declaration, without what cell 2:1 may have done to it\n"+
		"warning: xs starts from its declaration, without what cell 2:2 may have done to it\nerror: the Go toolchain is missing...\n")
}

func TestWithoutGo(t *testing.T) {
	s := start(t, Options{})
	t.Setenv("PATH", t.TempDir())
	expect(t, s, "func mine(s Scenario) int { return s.Run().Seconds }", "")
	expect(t, s, ":go mine(Sample(1))", "error: the Go toolchain is missing: ...\n")
	expect(t, s, ":bench mine", "error: mine cannot be timed, since the Go toolchain is missing...\n")
	expect(t, s, ":bench mine leap --case samples --rounds 1", "warning: mine cannot be timed, ...\nsamples, N=10 ...\n  leap ...s ± ...\n")
}

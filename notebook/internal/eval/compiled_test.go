package eval

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"go/types"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/pprof/profile"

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

// Each step is a cell, an expression, and what compiled code must make of that once all the cells have run.
func TestGoCarriesTheValuesOfTheSession(t *testing.T) {
	s := offline(t, Options{})
	var values, wants []string
	for _, step := range [][3]string{
		{"board := [][]int{{0, 0}, {0, 0}}\nfor _, row := range board { row[0] = 1 }", "board", "[[1 0] [1 0]]"},
		{"const N = 6\ngame := Board(N)", "game.Run().Seconds", "6"},
		{"const N = 10\nvaried := Sample(1).StartAt(2, 2, South).Under(TailIsFree)", "varied.Variations(), varied.Rules() == TailIsFree", "[...] true"},
		{"xs := []int{3, 1, 2}\nslices.Sort(xs)\ntail, second := xs[1:], &xs[1]", "func() []int { tail[1] = 8; *second = 7; return xs }()", "[1 7 8]"},
		{"var runs int\nfunc init() { runs++; os.WriteFile(`once`, []byte(fmt.Sprint(runs)), 0o666) }\nruns += 10\nos.Remove(`once`)", "runs", "11"},
		{"var grid [100][100]int8\ngrid[99][99] = 4\ncorner := &grid[99][99]", "func() int8 { *corner++; return grid[99][99] }()", "5"},
		{"type node struct{ id int; next *node }\nloop := &node{id: 1}\nloop.next = &node{2, loop}\nseen := map[*node]string{loop: `first`}",
			"loop.next.id, seen[loop.next.next]", "2 first"},
		{"memo := map[Point]int{{1, 2}: 3}\nsame := memo\nvar none []int\nempty := []int{}",
			"func() int { same[Point{}] = 1; return len(memo) }(), none == nil, empty == nil", "2 true false"},
		{"scale := 2\ntimes := func(x int) int { return x * scale }\nscale = 3\nalias := times", "alias(5)", "15"},
		{"var fib func(int) int\nfib = func(n int) int { if n < 2 { return n }; return fib(n-1) + fib(n-2) }", "fib(10)", "55"},
		{"func twice(s string) string { return s }\nops := []func(string) string{strings.ToUpper}\nops = append(ops, twice)", "ops[0](ops[1](`a`))", "AA"},
		{"func twice(s string) string { return s + s }", "twice(`b`)", "bb"},
		{"type shape interface{ area() int }\ntype square struct{ side int }\nfunc (s *square) area() int { return s.side * s.side * side }\nside := 10\n" +
			"var unit shape = &square{2}\nmixed := []any{unit, Point{1, 2}, map[string][]int{`a`: {1}}, nil}", "unit.area(), mixed[0] == unit, mixed[1:]", "40 true [(1,2) map[a:[1]] <nil>]"},
		{"queue, huge, pattern := list.New(), big.NewInt(1), regexp.MustCompile(`a+`)\nqueue.PushBack(square{3})\nhuge.Lsh(huge, 70);\nvar text strings.Builder\ntext.WriteString(`aa`)",
			"queue.Back().Value, huge, func() string { text.WriteString(`ab`); return pattern.FindString(text.String()) }()", "{3} 1180591620717411303424 aaa"},
		{"var errFull = errors.New(`full`)\nend, wrapped := io.EOF, fmt.Errorf(`a: %w`, errFull)\n_, missing := os.Open(`missing`)",
			"end == io.EOF, wrapped, errors.Is(wrapped, errFull), errors.Is(missing, fs.ErrNotExist)", "true a: full true true"},
		{"dice, twin := rand.New(rand.NewSource(1)), rand.New(rand.NewSource(1))\nfirst, _, next := dice.Int(), twin.Int(), twin.Int()", "dice.Int() == next", "true"},
		{"type stack[T any] struct{ sync.Mutex; _ int; items []T }\nvar held any = &stack[Point]{items: []Point{{3, 4}}}", "held.(*stack[Point]).items", "[(3,4)]"},
		{"main, rune := 1, 2\nadd := func() int { return main + rune }", "main, rune, add()", "1 2 3"},
		{"upper, zone, place := unicode.Upper, struct{ at *time.Location }{time.UTC}, &unicode.Lower\nvar sink any = io.Discard",
			"upper == unicode.Upper, zone.at == time.UTC, place == &unicode.Lower, sink == io.Discard", "true true true true"},
		{"os.Mkdir(`inner`, 0o777)\nos.WriteFile(`inner/note`, []byte(`here`), 0o666)\nos.Chdir(`inner`)\nos.Setenv(`SNAKE`, `long`)",
			"func() string { note, _ := os.ReadFile(`note`); return string(note) }(), os.Getenv(`SNAKE`)", "here long"},
		{"import pick \"math/bits\"\nfunc ones() int { return pick.Len(5) }", "ones()", "3"},
		{"import pick \"unicode/utf8\"", "pick.UTFMax", "4"},
	} {
		if got := say(t.Context(), s, step[0]); strings.Contains(got, "cell ") {
			t.Fatalf("> %s\n%s", step[0], got)
		}
		values, wants = append(values, step[1]), append(wants, step[2])
	}
	expect(t, s, ":go fmt.Println("+strings.Join(values, ", ")+")", strings.Join(wants, " ")+"\n")
	expect(t, s, "fmt.Println(xs, len(memo))", "[1 2 3] 1\n")
	if _, err := os.Stat(filepath.Join(s.options.Dir, "inner", "once")); err == nil {
		t.Error("an init function ran again")
	}
}

func TestGoAloneRunsTheProgramAfresh(t *testing.T) {
	s := offline(t, Options{})
	expect(t, s, ":go", "error: there is no program yet...\n")
	expect(t, s, `:stdin "4"`, "")
	expect(t, s, `package main
import ("bufio"; "os"; "sort")
var reader = bufio.NewReader(os.Stdin)
var n int
func init() { n++ }
func main() {
	unused, more := 0, 0
	fmt.Fscan(reader, &more)
	fmt.Println([]int{5: n + more}[n+more])
}`, "5\n")
	expect(t, s, ":go", "5\n")
	expect(t, s, `:stdin "9"`, "")
	expect(t, s, ":go", "panic: runtime error: index out of range [10] with length 6\n  at cell 3:9, in main\n")
	expect(t, s, "package main\nimport \"unsafe\"\nfunc main() { println(unsafe.Sizeof(int16(0))) }", "...not available in cells...\n")
	expect(t, s, ":go", "2\n")
}

func TestGoCanImportWhatCellsCan(t *testing.T) {
	s := offline(t, Options{Rich: true})
	var names []string
	for i, path := range catalog.Ours {
		expect(t, s, fmt.Sprintf("import p%d %q", i, path), "")
		names = append(names, fmt.Sprintf("_ = p%d.%s", i, someFunction(t, path)))
	}
	expect(t, s, ":stdin \"42\"", "")
	var outputs []ipc.Output
	code := ":go func() (Scenario, error) { " + strings.Join(names, "; ") + `; var n int; fmt.Scan(&n); fmt.Print(n); Live(1).Update("two"); return Sample(1), nil }()`
	if err := s.Run(t.Context(), code, IO{Emit: func(o ipc.Output) { outputs = append(outputs, o) }}); err != nil || len(outputs) != 4 {
		t.Fatalf("got %v and %v", outputs, err)
	}
	printed, shown, updated, result := outputs[0], outputs[1], outputs[2], outputs[3]
	if printed.Text != "42" || shown.Kind != ipc.Display || updated.Kind != ipc.Update || updated.ID != shown.ID || updated.Text != `"two"` ||
		result.Kind != ipc.Result || !strings.Contains(result.Data["image/svg+xml"], "<svg") {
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
	expect(t, s, `:go func() int { os.Stdout.Close(); return 7 }()`, "the code has closed os.Stdout, by which its result must come back\nexit status 1\n")
	expect(t, s, `:go func() { println("no panic: only words"); os.Exit(3) }()`, "no panic: only words\nexit status 3\n")
}

func TestInterruptStopsTheBuildAndTheProgram(t *testing.T) {
	s := offline(t, Options{Progress: true})
	for _, moment := range []string{"compiling", "spinning"} {
		ctx, cancel := context.WithCancel(t.Context())
		err := s.Run(ctx, `:go func() { fmt.Print("spinning"); for {} }()`, IO{Emit: func(o ipc.Output) {
			if o.Text == moment {
				time.AfterFunc(20*time.Millisecond, cancel)
			}
		}})
		if failure, ok := errors.AsType[*ipc.Error](err); !ok || failure.Name != ipc.Interrupted {
			t.Errorf("%s: got %v", moment, err)
		}
	}
	expect(t, s, "1 + 1", "2\n")
}

func TestBench(t *testing.T) {
	s := offline(t, Options{Rich: true})
	expect(t, s, "func mine(s Scenario) int { return s.Run().Seconds }\ngrid := 1\nwrong := func(s Scenario) int { return s.Under(ApplesStay).Run().Seconds }", "")
	var shown ipc.Output
	err := s.Run(t.Context(), `:bench mine wrong grid --engine leap --case samples --rounds 2 --raw "my samples.txt"`, IO{Emit: func(o ipc.Output) { shown = o }})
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

func TestBenchPutsACopyAtEachPlaceInACacheLine(t *testing.T) {
	step := map[string]int{"amd64": 8, "arm64": 16}[runtime.GOARCH]
	if step == 0 {
		t.Skip("there is no padding for " + runtime.GOARCH)
	}
	s := offline(t, Options{})
	expect(t, s, `import "container/ring"
		var told bool
		func place() uintptr { return reflect.ValueOf(helper).Pointer() % 64 }
		func helper(s Scenario) int { return s.Run().Seconds * ring.New(1).Len() }
		func mine(s Scenario) int { if !told { told = true; fmt.Println("place", place()) }; return helper(s) }`, "")
	got := say(t.Context(), s, ":bench mine --case samples --rounds 1")
	for place := 0; place < 64; place += step {
		if !strings.Contains(got, fmt.Sprintln("place", place)) {
			t.Fatalf("no copy lies at %d:\n%s", place, got)
		}
	}
}

func TestBenchTimesTheEarlierVersionToo(t *testing.T) {
	s := offline(t, Options{})
	const define = "extra := map[string]int{`a`: 0, `b`: 0, `c`: 0}\nfunc mine(s Scenario) int { return s.Run().Seconds + extra[`d`] }"
	for _, step := range [][2]string{
		{define, "mine"},
		{"\n" + define, "mine"},
		{"extra[`d`] = 1", "mine: wrong answer, mine (before)"},
		{"extra[`d`] = 0", "mine, mine (before)"},
	} {
		expect(t, s, step[0], "")
		var got []string
		for line := range strings.Lines(say(t.Context(), s, ":bench mine --case samples --rounds 1 --json")) {
			var row struct{ Engine, Problem string }
			if err := json.Unmarshal([]byte(line), &row); err != nil {
				t.Fatalf("%v in %s", err, line)
			}
			got = append(got, strings.TrimSuffix(row.Engine+": "+row.Problem, ": "))
		}
		if strings.Join(got, ", ") != step[1] {
			t.Errorf("after %s the rows are %q", step[0], got)
		}
	}
}

func TestProfile(t *testing.T) {
	s := offline(t, Options{Rich: true})
	expect(t, s, `var kept []int
func mine(s Scenario) int {
	kept = make([]int, s.Size())
	kept[s.Size()/3] = 1 // <b>
	return slow(s)
}
func slow(s Scenario) int {
	for range 1000 { s.Run() }
	return s.Run().Seconds
}`, "")
	var shown ipc.Output
	err := s.Run(t.Context(), ":profile mine --case samples --cpuprofile cpu.prof", IO{Emit: func(o ipc.Output) { shown = o }})
	want := "mine on samples: ... samples\n\ncell 1\n...2  func mine(s Scenario) int {\n" +
		"...3      kept = make([]int, s.Size())   <- allocates\n...4      kept[s.Size()/3] = 1 // <b>   <- bounds check\n...5      return slow(s)\n..."
	if err != nil || !(transcript.Cell{Want: want}).Matches(shown.Text) || !regexp.MustCompile(`\n( [89]\d|100)%    8  `).MatchString(shown.Text) {
		t.Fatalf("got %v and\n%s", err, shown.Text)
	}
	if page := shown.Data["text/html"]; strings.Count(page, "rgba(255,120,0,0.60)") != 1 || !strings.Contains(page, "// &lt;b&gt;") {
		t.Errorf("the HTML is %s", page)
	}
	kept, err := os.ReadFile(filepath.Join(s.options.Dir, "cpu.prof"))
	if p, parseErr := profile.ParseData(kept); err != nil || parseErr != nil || !strings.Contains(p.String(), "slow") {
		t.Errorf("the kept profile: %v, %v", err, parseErr)
	}
	expect(t, s, "func slow(s Scenario) int { return s.Under(TailIsFree).Run().Seconds }", "")
	expect(t, s, ":profile mine --case samples", "...wrong answer...tail-is-free...\n")
	expect(t, s, ":profile grid --case laps", "grid on laps: ...core/engine/grid.go\n...func playGrid(...<- bounds check...\n")
}

func TestWithoutGo(t *testing.T) {
	s := start(t, Options{})
	t.Setenv("PATH", t.TempDir())
	expect(t, s, "func mine(s Scenario) int { return s.Run().Seconds }", "")
	expect(t, s, ":go mine(Sample(1))", "error: the Go toolchain is missing: ...\n")
	expect(t, s, ":bench mine", "error: mine cannot be timed, since the Go toolchain is missing...\n")
	expect(t, s, ":bench mine leap --case samples --rounds 2", "warning: mine cannot be timed, ...\nsamples, N=10 ...\n  leap ...s ± ...\n")
}

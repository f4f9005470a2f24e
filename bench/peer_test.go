package bench

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/perf/benchfmt"

	"snakelab/core"
	"snakelab/core/lab"
)

// compiler is the C++ compiler, or "" after a notice that there is none.
// A skipped benchmark alone would say nothing without -v.
var compiler = sync.OnceValue(func() string {
	name := cmp.Or(os.Getenv("CXX"), "g++")
	if _, err := exec.LookPath(name); err != nil {
		fmt.Fprintf(os.Stderr, "No C++ compiler (%s was not found), so engine=cpp is left out.\n", name)
		return ""
	}
	return name
})

// peer returns the path of the built C++ answer.
func peer(tb testing.TB) string {
	if compiler() == "" {
		tb.Skip("no C++ compiler")
	}
	return tool(tb, "peer", "peer/snake.cpp", compiler(), "-O2", "-std=c++17")
}

// runPeer has the C++ peer play count games, checks its answers, and returns
// what it measured. Its own clock leaves out starting up and reading the games.
func runPeer(tb testing.TB, s suite, count int) []benchfmt.Value {
	line, answers, _ := strings.Cut(output(tb, strings.NewReader(s.input), peer(tb), "BenchmarkPeer", strconv.Itoa(count)), "answers")
	wantAnswers(tb, answers, min(count, len(s.games)), s)

	r := benchfmt.NewReader(strings.NewReader(line), "peer")
	r.Scan()
	result, ok := r.Result().(*benchfmt.Result)
	if !ok || result.Iters != count {
		tb.Fatalf("the peer printed %q, want a result for %d games", line, count)
	}
	return result.Values
}

// benchPeer reports the peer's figures in place of its own, so that the peer
// follows -bench, -benchtime and -count like any engine.
func benchPeer(b *testing.B, s suite) {
	b.ReportAllocs()
	if b.N == 1 {
		// The first call decides b.N for the next, so it must not include compiling.
		runPeer(b, s, 1)
		b.ResetTimer()
	}
	for _, v := range runPeer(b, s, max(b.N, len(s.games))) {
		b.ReportMetric(cmp.Or(v.OrigValue, v.Value), cmp.Or(v.OrigUnit, v.Unit))
	}
}

func TestPeer(t *testing.T) {
	s := newSuite(120, func(seed int) core.Scenario { return lab.Generate(lab.Crowded, 2+seed%12, seed) })
	values := runPeer(t, s, 2*len(s.games))
	if len(values) != 3 || values[0].Unit != "sec/op" || values[0].Value <= 0 {
		t.Errorf("got %v, want a time, bytes and allocations", values)
	}
	wantAnswers(t, output(t, strings.NewReader(s.input), peer(t), "--batch"), len(s.games), s)
}

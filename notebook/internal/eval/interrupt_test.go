package eval

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"

	"snakelab/notebook/internal/eval/ipc"
)

// interrupt runs code, and interrupts it at its first output or request for input. It returns what was lost.
func interrupt(t *testing.T, s *Session, code string) (lost string) {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := s.Run(ctx, code, IO{Emit: func(ipc.Output) { cancel() }, ReadLine: func() (string, error) {
		cancel()
		<-t.Context().Done()
		return "", io.EOF
	}})
	failure, ok := errors.AsType[*ipc.Error](err)
	if !ok || failure.Name != ipc.Interrupted {
		t.Fatalf("%s: got %v, want an interrupt", code, err)
	}
	return strings.Join(failure.Trace, "\n")
}

func TestInterruptKeepsEverything(t *testing.T) {
	for name, code := range map[string]string{
		"loop":                "for {}",
		"range":               "for range 1 << 60 {}",
		"range function":      "for range func(yield func() bool) { for yield() {} } {}",
		"switch":              "for { switch { default: continue; case kept < 0: } }",
		"goto":                "again: goto again",
		"recursion":           "fib(90)",
		"deep recursion":      "down(20_000)",
		"recover":             "for { func() { defer func() { recover() }(); for {} }() }",
		"sleep":               "time.Sleep(time.Hour)",
		"sweep":               "Sweep(1, 100_000, func(t int) Scenario { time.Sleep(time.Millisecond); return Board(6) })",
		"callback":            "sort.Search(1<<62, func(int) bool { for {} })",
		"compiled code":       "for { Changes(Generate(Laps, 100, 1).Under(TurnLate)) }",
		"receive":             "kept += <-ch",
		"late receive":        "fmt.Println(closure(), <-ch)",
		"receive in a header": "for <-ch > 0 { switch <-ch {} }",
		"skipped receive":     "if kept < 0 || <-ch > 0 {}",
		"shrink":              "Shrink(Sample(1), func(Scenario) bool { for {} })",
		"timer":               "time.AfterFunc(0, func() { for {} }); select {}",
		"deferred wait":       "var wg sync.WaitGroup; wg.Add(1); func() { defer wg.Wait() }()",
		"released wait":       "var wg sync.WaitGroup; wg.Go(func() { for {} }); wg.Wait()",
		"send":                "ch <- 1",
		"range channel":       "for v := range ch { kept += v }",
		"select":              "select { case kept = <-ch: }",
		"empty select":        "select {}",
		"wait group":          "var wg sync.WaitGroup; wg.Add(1); wg.Wait()",
		"goroutines":          "for range 3 { go func() { <-ch; kept = 0 }(); go func() { for {} }() }; select {}",
		"input":               "fmt.Scan(&kept)",
		"flood":               `for { fmt.Println("flood") }`,
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, Options{})
			expect(t, s, "kept, ch := 42, make(chan int); closure := func() int { return kept + 1 }", "")
			expect(t, s, "func fib(n int) int { if n < 2 { return n }; return fib(n-1) + fib(n-2) }", "")
			expect(t, s, "func down(n int) { if n > 0 { down(n - 1) }; for {} }", "")
			if lost := interrupt(t, s, "{ fmt.Println(); "+code+"; kept = 0 }"); lost != "" {
				t.Fatal(lost)
			}
			expect(t, s, `select { case ch <- 1: fmt.Println("a receiver lives"); case <-ch: fmt.Println("a sender lives"); default: }`, "")
			expect(t, s, "closure()", "43\n")
		})
	}
}

func TestInterruptCutsADeepPanicShort(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, "kept := 1; func deep(n int) int { q := 1 / n; return q + deep(n-1) }", "")
	interrupt(t, s, "deep(10_000)")
	expect(t, s, "kept", "1\n")
}

func TestInterruptRunsDeferredCalls(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, "var mu sync.Mutex; tidy := false", "")
	interrupt(t, s, "mu.Lock(); defer mu.Unlock(); defer func() { tidy = true }(); fmt.Println(); for {}")
	expect(t, s, "mu.TryLock() && tidy", "true\n")
}

func TestInterruptCancelsTimers(t *testing.T) {
	s := start(t, Options{})
	interrupt(t, s, "fired := false; timer := time.AfterFunc(time.Hour, func() { fired = true }); fmt.Println(); select {}")
	expect(t, s, "timer.Reset(0); time.Sleep(20 * time.Millisecond); fired", "false\n")
}

func TestInterruptedCellIsRestoredAsFarAsItGot(t *testing.T) {
	s := start(t, Options{})
	interrupt(t, s, "n := 5; fmt.Println(); for {}")
	expect(t, s, ":restore", "Ran 1 cell again...\n")
	expect(t, s, "n", "5\n")
}

func TestInterruptedRestoreKeepsTheDeclarations(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, "first := 1; var n int; _, _ = fmt.Scan(&n)", "")
	expect(t, s, "func late() int { return first + 1 }; last := 3", "")
	interrupt(t, s, ":restore")
	expect(t, s, "late()", "2\n")
	expect(t, s, "last", "...last has no value...\n")
}

func TestCancelledCellDoesNotStart(t *testing.T) {
	s := start(t, Options{})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got, want := say(ctx, s, `fmt.Println("ran")`), "interrupted: the cell was stopped\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

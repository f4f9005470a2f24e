package eval

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"unicode/utf8"

	"snakelab/notebook/internal/eval/wire"
)

// interrupt runs code, and interrupts it at its first output or request for input.
func interrupt(t *testing.T, s *Session, code string) *Error {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err := s.Run(ctx, code, IO{Emit: func(Output) { cancel() }, ReadLine: func() (string, error) {
		cancel()
		<-t.Context().Done()
		return "", io.EOF
	}})
	failure, ok := errors.AsType[*Error](err)
	if !ok || failure.Name != wire.Interrupted {
		t.Fatalf("%s: got %v, want an interrupt", code, err)
	}
	return failure
}

func TestInterruptKeepsEverything(t *testing.T) {
	for name, code := range map[string]string{
		"loop":                "for {}",
		"range":               "for range 1 << 60 {}",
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
			if failure := interrupt(t, s, "{ fmt.Println(); "+code+"; kept = 0 }"); len(failure.Trace) > 0 {
				t.Fatalf("the worker was lost: %v", failure)
			}
			expect(t, s, `select { case ch <- 1: fmt.Println("a receiver lives"); case <-ch: fmt.Println("a sender lives"); default: }`, "")
			expect(t, s, "closure()", "43\n")
		})
	}
}

func TestInterruptCutsADeepPanicShort(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, "kept := 1; func deep(n int) int { return 1/n + deep(n-1) }", "")
	interrupt(t, s, "deep(10_000)")
	expect(t, s, "kept", "1\n")
}

func TestInterruptRunsDeferredCalls(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, "var mu sync.Mutex; tidy := false", "")
	interrupt(t, s, "mu.Lock(); defer mu.Unlock(); defer func() { tidy = true }(); fmt.Println(); for {}")
	expect(t, s, "mu.TryLock() && tidy", "true\n")
}

func TestInterruptedDeadlockCostsTheWorker(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, "var mu sync.Mutex; func f() int { return 7 }", "")
	failure := interrupt(t, s, "mu.Lock(); { fmt.Println(); mu.Lock() }")
	if !strings.Contains(failure.Error(), "Variables lost: mu.") {
		t.Errorf("the error does not say what was lost: %v", failure)
	}
	expect(t, s, "f()", "7\n")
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

func TestMemoryLimit(t *testing.T) {
	s := start(t, Options{MemoryLimit: 128 << 20})
	expect(t, s, "for range 100 { _ = make([]byte, 4<<20) }", "")
	expect(t, s, "var all [][]byte; for { all = append(all, make([]byte, 1<<20)); time.Sleep(time.Millisecond) }",
		"worker lost: out of memory: past the limit of 128 MiB\n...\n")
	expect(t, s, "func f() int { return 2 }", "")
	expect(t, s, "var huge [20 << 20]int", "worker lost: out of memory...\n")
	expect(t, s, "f()", "2\n")
}

func TestOutputLimit(t *testing.T) {
	s := start(t, Options{OutputLimit: 4})
	expect(t, s, `for range 100_000 { fmt.Print("뱀") }; 5`, "뱀\nwarning: the cell wrote more than 4 bytes, and the rest is dropped\n5\n")
	expect(t, s, `fmt.Println("ok")`, "ok\n")
	expect(t, s, "for i := range 100 { Show(i) }", "0\n1\n2\n3\nwarning: ...\n")
}

func TestOutputComesInWholeCharacters(t *testing.T) {
	const count = 200_000
	var all strings.Builder
	err := start(t, Options{}).Run(t.Context(), fmt.Sprintf(`fmt.Print(strings.Repeat("뱀", %d))`, count), IO{Emit: func(output Output) {
		if !utf8.ValidString(output.Text) {
			t.Error("a character was split")
		}
		all.WriteString(output.Text)
	}})
	if err != nil || all.String() != strings.Repeat("뱀", count) {
		t.Errorf("got %d bytes and error %v", all.Len(), err)
	}
}

func TestCloseEndsARunningCell(t *testing.T) {
	s := start(t, Options{})
	if err := s.Run(t.Context(), "fmt.Println(); for {}", IO{Emit: func(Output) { s.Close() }}); err == nil {
		t.Error("the cell ended without an error")
	}
	expect(t, s, "1", "error: the session is closed\n")
}

func TestWorkerLostBetweenCellsDoesNotCostTheNext(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, "x := 1; func f() int { return 2 }", "")
	killGroup(s.process.cmd.Process)
	<-s.process.gone
	expect(t, s, "f()", "warning: worker lost: ...Variables lost: x....\n2\n")
}

// When a parent dies, by whatever means, all that its worker sees is the end of its input.
func TestWorkerEndsWithItsParent(t *testing.T) {
	s := start(t, Options{})
	p := s.process
	_ = s.Run(t.Context(), "fmt.Println(); for {}", IO{Emit: func(Output) { p.requests.Close() }})
	if p.cmd.ProcessState == nil {
		t.Error("the worker is still running")
	}
}

//go:build !js

package eval

import (
	"strings"
	"testing"
	"time"

	"snakelab/notebook/internal/eval/ipc"
)

func TestInterruptedDeadlockCostsTheWorker(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, "var mu sync.Mutex; func f() int { return 7 }", "")
	lost := interrupt(t, s, "mu.Lock(); { fmt.Println(); mu.Lock() }")
	if !strings.Contains(lost, "Variables lost: mu.") {
		t.Errorf("the error does not say what was lost: %q", lost)
	}
	expect(t, s, "f()", "7\n")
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

func TestCloseEndsARunningCell(t *testing.T) {
	s := start(t, Options{})
	if err := s.Run(t.Context(), "fmt.Println(); for {}", IO{Emit: func(ipc.Output) { s.Close() }}); err == nil {
		t.Error("the cell ended without an error")
	}
	expect(t, s, "1", "error: the session is closed\n")
}

func TestWorkerLostBetweenCellsDoesNotCostTheNext(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, "x := 1; func f() int { return 2 }", "")
	s.link.child.Kill()
	<-s.link.gone.Done()
	expect(t, s, "f()", "warning: worker lost: ...Variables lost: x....\n2\n")
}

// When a parent dies, by whatever means, all that its worker sees is the end of its input.
func TestWorkerEndsWithItsParent(t *testing.T) {
	s := start(t, Options{})
	p := s.link
	_ = s.Run(t.Context(), "fmt.Println(); for {}", IO{Emit: func(ipc.Output) { p.requests.Close() }})
	select {
	case <-p.gone.Done():
	case <-time.After(time.Minute):
		t.Error("the worker is still running")
	}
}

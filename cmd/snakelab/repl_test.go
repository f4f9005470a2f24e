//go:build unix

package main

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/creack/pty"
)

// BenchmarkREPLStart times the built program on a terminal, with 10,000 cells of
// history, from its start to the first prompt and to the first cell's value.
func BenchmarkREPLStart(b *testing.B) {
	program, history := filepath.Join(b.TempDir(), "snakelab"), filepath.Join(b.TempDir(), "history.jsonl")
	if out, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	cells := bytes.Repeat([]byte(`{"cell":"Sample(1).Apple(2, 4).Turn(5, Left).Run()"}`+"\n"), 10_000)
	b.Setenv("SNAKELAB_HISTORY", history)
	b.Setenv("TERM", "xterm")

	forget := func() error { return os.WriteFile(history, cells, 0o600) } // a cell is typed faster if it is the last in the history
	b.Run("prompt", func(b *testing.B) { timeREPL(b, program, forget, "", "> ") })
	b.Run("value", func(b *testing.B) { timeREPL(b, program, forget, "Sample(2).Run().Seconds\n", "21\r\n") })
}

func timeREPL(b *testing.B, program string, forget func() error, keys, want string) {
	for b.Loop() {
		b.StopTimer()
		if err := forget(); err != nil {
			b.Fatal(err)
		}
		b.StartTimer()
		repl := exec.Command(program)
		terminal, err := pty.Start(repl)
		if err != nil {
			b.Fatal(err)
		}
		if _, err := io.WriteString(terminal, keys); err != nil {
			b.Fatal(err)
		}
		var shown []byte
		for chunk := make([]byte, 4096); !bytes.Contains(shown, []byte(want)); {
			n, err := terminal.Read(chunk)
			if err != nil {
				b.Fatalf("%v after %q", err, shown)
			}
			shown = append(shown, chunk[:n]...)
		}
		b.StopTimer()
		terminal.Close()
		_ = repl.Wait() // the hang-up ends it, so it reports a signal
		b.StartTimer()
	}
}

//go:build !windows

package main

import (
	"context"
	"os"
	"os/exec"
	"reflect"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"
	"golang.org/x/term"

	"snakelab/core"
)

// The game comes through a pipe, so the keys must come from the terminal.
func TestReplayRestoresTheTerminal(t *testing.T) {
	for name, end := range map[string]struct {
		keys   string
		signal os.Signal
		status int
	}{
		"q":       {keys: "q"},
		"ctrl-c":  {keys: "\x03"},
		"sigterm": {signal: syscall.SIGTERM, status: 1},
	} {
		t.Run(name, func(t *testing.T) {
			p := startPlayer(t, core.Sample(1))
			p.expect("second 0: length 1")
			p.send("nn")
			p.expect("eats the apple at (3,4)")
			if p.send(end.keys); end.signal != nil {
				p.must(p.cmd.Process.Signal(end.signal))
			}
			p.expect("\x1b[?25h\x1b[?1049l") // the cursor, and the screen as it was
			if err := p.cmd.Wait(); p.cmd.ProcessState.ExitCode() != end.status {
				t.Errorf("the player ended with %v, want status %d", err, end.status)
			}
			if !reflect.DeepEqual(p.mode(), p.before) {
				t.Error("the terminal is still in raw mode")
			}
		})
	}
}

// A playerRun is the replay command in a terminal of its own.
type playerRun struct {
	t      *testing.T
	cmd    *exec.Cmd
	window *os.File // the user's end
	before *term.State
}

func startPlayer(t *testing.T, s core.Scenario) *playerRun {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	t.Cleanup(cancel)
	window, tty, err := pty.Open()
	p := &playerRun{t: t, cmd: exec.CommandContext(ctx, "snakelab", "replay"), window: window}
	p.must(err)
	defer tty.Close()
	t.Cleanup(func() { window.Close() })
	p.before = p.mode()
	p.cmd.Env = append(os.Environ(), "TERM=xterm")
	p.cmd.Stdin, p.cmd.Stdout = strings.NewReader(s.Input()), tty
	p.cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 1}
	p.must(p.cmd.Start())
	return p
}

func (p *playerRun) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func (p *playerRun) mode() *term.State {
	state, err := term.GetState(int(p.window.Fd()))
	p.must(err)
	return state
}

func (p *playerRun) send(keys string) {
	_, err := p.window.WriteString(keys)
	p.must(err)
}

func (p *playerRun) expect(text string) {
	p.t.Helper()
	var seen string
	for buffer := make([]byte, 4096); !strings.Contains(seen, text); {
		n, err := p.window.Read(buffer)
		if seen += string(buffer[:n]); err != nil {
			p.t.Fatalf("waiting for %q: %v after %q", text, err, seen)
		}
	}
}

package repl

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"github.com/rivo/uniseg"

	"snakelab/internal/tty"
	"snakelab/notebook/internal/eval/ipc"
)

// A printer writes cells' output, and keeps values, errors and prompts from
// starting in the middle of a line.
type printer struct {
	out, errOut io.Writer
	terminal    bool // both streams are on it
	color       bool
	fail        func(error) // ends the REPL if out cannot be written, or a cell that prints for ever would never end

	mu          sync.Mutex
	midLine     bool
	hasProgress bool       // whether a line of progress stands after the cursor
	last        ipc.Output // the display that nothing has followed yet, if any
}

func newPrinter(options Options, fail func(error)) *printer {
	return &printer{
		out:      options.Out,
		errOut:   options.Err,
		terminal: tty.Is(options.Out) && tty.Is(options.Err),
		color:    tty.TakesColour(options.Err),
		fail:     fail,
	}
}

func (p *printer) emit(out ipc.Output) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.hasProgress {
		fmt.Fprint(p.errOut, "\x1b[K")
		p.hasProgress = false
	}
	switch out.Kind {
	case ipc.Progress:
		p.showProgress(out.Text)
	case ipc.Stdout:
		p.print(out.Text)
	case ipc.Stderr:
		fmt.Fprint(p.errOut, out.Text)
		if p.terminal {
			p.notePrinted(out.Text)
		}
	default:
		p.print(p.cursorMove(out) + out.Text + "\n")
		p.last = out
	}
}

// showProgress draws a line after the cursor and puts the cursor back, so that the
// cell's own text goes on where it was. With wrapping off, the line cannot scroll the screen.
func (p *printer) showProgress(line string) {
	const save, restore, noWrap, wrap = "\x1b7", "\x1b8", "\x1b[?7l", "\x1b[?7h"
	if p.hasProgress = line != ""; p.hasProgress {
		fmt.Fprint(p.errOut, save+noWrap+line+wrap+restore)
	}
}

// cursorMove returns what takes the cursor to the place for a value: up over the
// display that it updates, if that is still in reach, or else to a fresh line.
func (p *printer) cursorMove(value ipc.Output) string {
	if p.midLine {
		return "\n"
	}
	if value.Kind != ipc.Update || value.ID != p.last.ID {
		return ""
	}
	width, height := tty.Size(p.out)
	if width == 0 {
		return ""
	}
	rows := 0
	for line := range strings.SplitSeq(p.last.Text, "\n") {
		rows += max(1, (uniseg.StringWidth(line)+width-1)/width)
	}
	if rows >= height {
		return ""
	}
	return fmt.Sprintf("\x1b[%dA\x1b[J", rows)
}

func (p *printer) print(text string) {
	if _, err := io.WriteString(p.out, text); err != nil {
		p.fail(err)
	}
	p.notePrinted(text)
}

func (p *printer) notePrinted(text string) {
	if text != "" {
		p.midLine, p.last = !strings.HasSuffix(text, "\n"), ipc.Output{}
	}
}

// noteEcho tells the printer of keys that the terminal has shown by itself.
func (p *printer) noteEcho(keys string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.terminal {
		p.notePrinted(keys)
	}
}

// endLine makes way for other text on a terminal. Redirected output stays exactly
// what the cells printed.
func (p *printer) endLine() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.terminal && p.midLine {
		p.print("\n")
	}
	p.last = ipc.Output{}
}

func (p *printer) report(err string) {
	p.endLine()
	if p.color {
		fmt.Fprintf(p.errOut, "\x1b[31m%v\x1b[0m\n", err)
	} else {
		fmt.Fprintln(p.errOut, err)
	}
}

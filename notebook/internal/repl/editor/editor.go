// Package editor reads Go cells from the process's terminal.
//
// The keys, the undo list and the drawing are reeflective/readline's, and follow
// the user's .inputrc. This package adds what is particular to Go, and replaces
// the few commands of the library that go wrong on Go code or on Hangul.
package editor

import (
	"context"
	"errors"
	"os"
	"sync"

	"github.com/reeflective/readline"
	"github.com/reeflective/readline/inputrc"

	"snakelab/internal/tty"
)

// The prompts for a cell's first line and for its later lines are equally wide.
const (
	Prompt     = "> "
	MorePrompt = ". "
)

// MaxCell leaves room for the largest game, 16 MiB, inside a cell.
const MaxCell = 32 << 20

// Keys that end Readline without a cell.
var (
	errCleared   = errors.New("the cell was cleared")
	errSuspended = errors.New("the editor was suspended")
)

// Options connect an Editor to the language and to the user's settings.
type Options struct {
	// IsComplete reports whether Enter ends the cell, or starts another line. more
	// says that further keys are waiting, as when a paste arrives unmarked.
	IsComplete func(code string, more bool) bool
	// Complete lists what may replace code[start:offset].
	Complete func(code string, offset int) (start int, matches []string)
	History  *History
	Color    bool
}

// An Editor reads cells. Standard input, output and error must be a terminal.
type Editor struct {
	Options
	shell   *readline.Shell
	builtin map[string]func() // the library's commands, before any was replaced
	folds   folds
	search  *search // nil unless Ctrl-R is in progress
	notice  string  // completions or an error, shown until the next key
	pasted  bool    // whether a marked paste went into this cell

	afterReturn bool // see isSecondHalf
}

// New returns an Editor. It does not touch the terminal until Read.
func New(opts Options) *Editor {
	e := &Editor{Options: opts, shell: readline.NewShell(inputrc.WithApp("snakelab"))}
	e.configure()
	e.bindKeys()
	e.shell.Prompt.Primary(func() string { return Prompt + e.padding() })
	e.shell.History.Add("history", recall{e.History, &e.folds})
	e.shell.SyntaxHighlighter = e.render
	e.shell.PasteTransformer = e.paste
	e.shell.AcceptMultiline = e.accepts
	return e
}

// configure overrides those settings of .inputrc that the editor depends on.
func (e *Editor) configure() {
	vars := e.shell.Config.Vars
	vars["enable-bracketed-paste"] = true
	vars["revert-all-at-newline"] = true
	// Bytes above 127 are text, not Alt keys.
	vars["convert-meta"], vars["output-meta"] = false, true
	// Asking the terminal for the cursor loses keys that arrive with the answer.
	vars["cursor-position-probe"] = false
	// render marks and colours the lines. The library greys whatever follows
	// comment-begin, a regular expression, so it gets one that nothing matches.
	vars["multiline-column"], vars["blink-matching-paren"] = false, false
	vars["comment-begin"] = `[^\s\S]`
}

// Read returns the next cell. It returns an empty one after Ctrl-C, io.EOF after
// Ctrl-D, and the cause if ctx ends. The caller decides whether the cell joins the history.
func (e *Editor) Read(ctx context.Context) (string, error) {
	// Only a key ends Readline, and only its own goroutine may supply one. That asks
	// for the hint whenever it is woken.
	defer context.AfterFunc(ctx, e.shell.Keys.RequestRefresh)()
	press := sync.OnceFunc(func() { e.shell.Keys.Feed(true, []rune(ctrlC)...) })
	e.shell.Hint.SetProvider(func([]rune, int) []rune {
		if ctx.Err() != nil {
			press()
		}
		return []rune(e.hint())
	})

	defer tty.KeysAsEscapes(os.Stdin)()
	e.pasted = false
	line, err := e.shell.Readline()
	for errors.Is(err, errSuspended) {
		tty.Suspend()
		line, err = e.shell.Readline()
	}
	if ctx.Err() != nil || errors.Is(err, errCleared) {
		return "", context.Cause(ctx)
	}
	return e.folds.open(line), err
}

func (e *Editor) accepts(line []rune) bool {
	code := e.folds.open(string(line))
	if e.pasted {
		code += "\n\n" // a pasted program is whole, so it need not wait for blank lines to say so
	}
	return e.IsComplete(code, !e.shell.Keys.Empty())
}

// TypedAhead removes and returns the next line of the keys that were read along
// with the last cell. The line lacks its newline if that is yet to be typed.
func (e *Editor) TypedAhead() string {
	var line []byte
	for {
		key, empty := e.shell.Keys.Pop()
		switch {
		case empty:
			return string(line)
		case e.isSecondHalf(key):
			continue
		case key == '\r' || key == '\n':
			return string(line) + "\n"
		}
		line = append(line, key)
	}
}

// hint returns what is shown under the cell.
func (e *Editor) hint() string {
	if e.search != nil {
		return e.search.status()
	}
	return e.notice
}

func (e *Editor) text() string { return string(*e.shell.Line()) }

func (e *Editor) beforeCursor() string { return string((*e.shell.Line())[:e.shell.Cursor().Pos()]) }

func (e *Editor) insert(text string) { e.shell.Cursor().InsertAt([]rune(text)...) }

// erase removes the n characters before the cursor.
func (e *Editor) erase(n int) {
	at := e.shell.Cursor().Pos()
	e.shell.Line().Cut(at-n, at)
	e.shell.Cursor().Set(at - n)
}

func (e *Editor) setText(text string) {
	e.shell.Line().Set([]rune(text)...)
	e.shell.Cursor().Set(e.shell.Line().Len())
}

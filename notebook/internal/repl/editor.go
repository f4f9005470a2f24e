package repl

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"sync"

	"github.com/reeflective/readline"
	"github.com/reeflective/readline/inputrc"

	"snakelab/internal/files"
	"snakelab/internal/text"
	"snakelab/internal/tty"
	"snakelab/notebook/internal/eval"
)

// The prompts for a cell's first line and for its later lines are equally wide.
const (
	firstPrompt = "> "
	laterPrompt = ". "
)

// maxCell leaves room for the largest game, 16 MiB, inside a cell.
const maxCell = 32 << 20

// Keys that end Readline without a cell.
var (
	errCleared   = errors.New("the cell was cleared")
	errSuspended = errors.New("the editor was suspended")
)

// An editor reads cells from a terminal, which standard input, output and error must all be.
//
// The keys, the undo list and the drawing are reeflective/readline's, and follow the user's .inputrc.
// The editor adds what is particular to Go, and replaces the few commands that go wrong on Go or on Hangul.
type editor struct {
	session *eval.Session // completes names
	history *history
	color   bool
	shell   *readline.Shell
	builtin map[string]func() // the library's commands, before any was replaced
	folds   folds
	folded  *foldedHistory
	search  *search // nil unless Ctrl-R is in progress
	notice  string  // completions, the search or an error, shown under the cell until the next key
	pasted  bool    // whether a marked paste went into this cell
	offered bool    // whether this cell began as an offer, and has not been emptied
	waiting bool    // whether the next cell will

	afterReturn bool // see isSecondHalf
	givenBack   bool // whether the library's queue holds keys from giveBack
}

// newEditor does not touch the terminal.
func newEditor(session *eval.Session, history *history, color bool) *editor {
	e := &editor{session: session, history: history, color: color, folds: folds{}, shell: readline.NewShell(inputrc.WithApp("snakelab"))}
	e.configure()
	e.bindKeys()
	e.shell.Prompt.Primary(func() string { return firstPrompt + e.padding() })
	e.folded = &foldedHistory{history: history, folds: e.folds, fitted: map[int]string{}}
	e.shell.History.Add("history", e.folded)
	e.shell.SyntaxHighlighter = e.render
	e.shell.PasteTransformer = e.paste
	e.shell.AcceptMultiline = e.accepts
	return e
}

// configure overrides those settings of .inputrc that the editor depends on.
func (e *editor) configure() {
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

// read returns the next cell. It returns an empty one after Ctrl-C, io.EOF after
// Ctrl-D, and the cause if ctx ends. The caller decides whether the cell joins the history.
func (e *editor) read(ctx context.Context) (string, error) {
	// Only a key ends Readline, and only its own goroutine may supply one. That asks
	// for the hint whenever it is woken, and before it waits for keys.
	defer context.AfterFunc(ctx, e.shell.Keys.RequestRefresh)()
	press := sync.OnceFunc(func() { e.shell.Keys.Feed(true, []rune(ctrlC)...) })
	e.shell.Hint.SetProvider(func([]rune, int) []rune {
		if ctx.Err() != nil {
			press()
		}
		e.folded.resize(screenSize())
		e.givenBack = e.givenBack && !e.shell.Keys.Empty()
		return []rune(strings.ReplaceAll(e.notice, "\n", "\r\n"))
	})

	defer tty.KeysAsEscapes(os.Stdin)()
	e.pasted, e.offered, e.waiting = e.waiting, e.waiting, false // an offer is whole, as a paste is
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

// offer puts a cell on the next line, with a hint below it. It declines if keys are waiting, which would land in the cell.
func (e *editor) offer(cell, hint string) bool {
	if e.waiting = e.shell.Keys.Empty() && !tty.HasKey(os.Stdin); e.waiting {
		e.setText(e.folds.fit(printable(cell)))
		e.shell.History.Accept(true, false, errSuspended) // the library's one way to start with text on the line
		width, _ := screenSize()
		e.notice = text.Wrap(hint, width-1)
	}
	return e.waiting
}

func (e *editor) accepts(line []rune) bool {
	code := e.folds.open(string(line))
	if e.pasted {
		code += "\n\n" // a pasted program is whole, so it need not wait for blank lines to say so
	}
	return isComplete(code, !e.shell.Keys.Empty())
}

func (e *editor) text() string { return string(*e.shell.Line()) }

func (e *editor) beforeCursor() string { return string((*e.shell.Line())[:e.shell.Cursor().Pos()]) }

func (e *editor) insert(text string) { e.shell.Cursor().InsertAt([]rune(text)...) }

// erase removes the n characters before the cursor.
func (e *editor) erase(n int) {
	at := e.shell.Cursor().Pos()
	e.shell.Line().Cut(at-n, at)
	e.shell.Cursor().Set(at - n)
}

func (e *editor) setText(text string) {
	e.shell.Line().Set([]rune(text)...)
	e.shell.Cursor().Set(e.shell.Line().Len())
}

// editElsewhere opens the whole cell in the user's editor. The library's own
// command starts emacs whatever $EDITOR says.
func (e *editor) editElsewhere() {
	text, err := editInFile(e.folds.open(e.text()))
	if err != nil {
		e.notice = e.session.Language().Error(err)
		return
	}
	e.shell.History.Save()
	e.setText("")
	e.insert(e.paste(strings.TrimRight(text, "\r\n")))
}

func editInFile(cell string) (string, error) {
	command := strings.Fields(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	if len(command) == 0 {
		return "", text.Errorf("set EDITOR to edit a cell in another program")
	}
	file, err := os.CreateTemp("", "cell-*.go")
	if err != nil {
		return "", err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(cell)
	if err = errors.Join(err, file.Close()); err != nil {
		return "", err
	}
	child := exec.Command(command[0], append(command[1:], file.Name())...)
	child.Stdin, child.Stdout, child.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := child.Run(); err != nil {
		return "", err
	}
	return files.ReadText(file.Name(), maxCell)
}

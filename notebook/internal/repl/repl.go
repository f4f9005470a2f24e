// Package repl is the evaluator's terminal front. It reads cells from a person,
// from a pipe or from a file, and prints what they emit.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"strings"
	"sync"
	"unicode"

	"snakelab/internal/player"
	"snakelab/internal/text"
	"snakelab/internal/tty"
	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/literate"
)

// Options connect a REPL to the program around it.
type Options struct {
	In       io.Reader
	Out, Err io.Writer
	Library  literate.Library
	Language text.Language // until :lang sets another
}

// The commands that need a terminal front. All others are the evaluator's.
var commands = []eval.Command{
	{Name: ":lesson", Args: "NOTEBOOK [HEADING]", Summary: "go through a notebook, a cell at a time"},
	{Name: ":next", Summary: "go on with the lesson"},
	{Name: ":replay", Args: "EXPR", Summary: "step through a game, or the two of a Diverge"},
	{Name: ":quit", Summary: "leave, as Ctrl-D does"},
}

// meantCommands has what other prompts take for a command, and Go does not.
var meantCommands = map[string]string{"exit": ":quit", "quit": ":quit", "help": ":help"}

type repl struct {
	session *eval.Session
	input   *lineReader
	printer *printer
	library literate.Library
	editor  *editor // nil without a screen
	lesson  *lesson // nil before the first
}

func start(options Options) (*repl, error) {
	session, err := eval.Start(eval.Options{
		Commands: commands, Notebooks: options.Library.Cells, Language: options.Language, Progress: tty.IsScreen(options.Err),
	})
	if err != nil {
		return nil, fmt.Errorf("starting the interpreter: %w", err)
	}
	return &repl{session: session, input: newLineReader(options.In), printer: newPrinter(options), library: options.Library}, nil
}

func (r *repl) say(phrase text.Phrase, args ...any) string {
	return r.session.Language().Say(phrase, args...)
}

func (r *repl) report(err error) { r.printer.report(r.session.Language().Error(err)) }

// Run runs cells until the input ends. A failed cell is reported and the next one
// runs. If the input is no terminal, ok tells whether all of them succeeded.
func Run(ctx context.Context, options Options) (ok bool, err error) {
	r, err := start(options)
	if err != nil {
		return false, err
	}
	defer r.session.Close()
	if tty.Is(options.In) {
		return true, r.runInTerminal(ctx, options)
	}
	return r.loop(ctx, func() (string, error) { return r.readCell(ctx, "", "") })
}

// RunFile runs a Go file as one cell, which has the input to itself.
func RunFile(ctx context.Context, path string, options Options) (ok bool, err error) {
	r, err := start(options)
	if err != nil {
		return false, err
	}
	defer r.session.Close()
	ok = r.attempt(ctx, func(ctx context.Context, cellIO eval.IO) error {
		cellIO.Stdin = r.input.pipe
		if file, ok := options.In.(fs.File); ok && r.input.terminal == nil {
			cellIO.Stdin = textFile{file, r.input.pipe}
		}
		return r.session.RunFile(ctx, path, cellIO)
	})
	return ok, r.printer.failure()
}

// A textFile reads as UTF-8, and is still a file to a program that asks for its size.
type textFile struct {
	fs.File
	text io.Reader
}

func (f textFile) Read(p []byte) (int, error) { return f.text.Read(p) }

func (r *repl) loop(ctx context.Context, next func() (string, error)) (ok bool, err error) {
	for ok = true; r.printer.failure() == nil; {
		cell, err := next()
		name, _ := splitCommand(cell)
		switch {
		case errors.Is(err, io.EOF) || name == ":quit":
			return ok, nil
		case err != nil:
			return false, err
		case name != "" && !r.run(ctx, cell):
			ok = false
			if command, known := meantCommands[strings.TrimSuffix(strings.TrimSpace(cell), "()")]; known {
				fmt.Fprintln(r.printer.errOut, r.say("Did you mean %s?", command))
			}
		}
	}
	return false, r.printer.failure()
}

func (r *repl) run(ctx context.Context, cell string) (ok bool) {
	return r.attempt(ctx, func(ctx context.Context, cellIO eval.IO) error {
		switch name, args := splitCommand(cell); {
		case name == ":replay":
			return r.replay(ctx, args)
		case name == ":lesson":
			return r.startLesson(ctx, args, cellIO)
		case name == ":next" && args != "":
			return text.Errorf("usage: %s", name)
		case name == ":next":
			return r.continueLesson(ctx, cellIO)
		}
		err := r.session.Run(ctx, cell, cellIO)
		r.noteRun(err == nil)
		return err
	})
}

// splitCommand returns a cell's first word and the rest.
func splitCommand(cell string) (name, args string) {
	cell = strings.TrimSpace(cell)
	if end := strings.IndexFunc(cell, unicode.IsSpace); end >= 0 {
		return cell[:end], strings.TrimSpace(cell[end:])
	}
	return cell, ""
}

func (r *repl) replay(ctx context.Context, expr string) error {
	if expr == "" {
		return text.Errorf(":replay needs a game, as in :replay Sample(1)")
	}
	games, err := r.session.Games(ctx, expr)
	if err != nil {
		return err
	}
	r.printer.endLine()
	return player.Replay(ctx, r.printer.out, r.session.Language(), games...)
}

// attempt does work that Ctrl-C may interrupt, and reports its failure.
func (r *repl) attempt(ctx context.Context, work func(context.Context, eval.IO) error) (ok bool) {
	// Reading outlasts Ctrl-C, or the cell could see the end of its input first, and go on.
	readLine, stopReading := r.cellInput(ctx)
	defer stopReading()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	emit := func(out ipc.Output) {
		if r.printer.emit(out); r.printer.failure() != nil {
			stop() // or a cell that prints for ever would never end
		}
	}
	err := work(ctx, eval.IO{Emit: emit, ReadLine: readLine})
	r.printer.emit(ipc.Output{Kind: ipc.Progress}) // work that was cut short has not taken its line away
	if r.printer.failure() != nil {
		return false
	}
	if ctx.Err() != nil {
		r.printer.noteEcho("^C")
	}
	if err != nil {
		r.report(err)
	}
	return err == nil
}

// cellInput lets a cell read until stop has returned. The evaluator does not wait
// for an interrupted cell's read, which would then compete with the editor for keys.
func (r *repl) cellInput(ctx context.Context) (readLine func() (string, error), stop func()) {
	var reading sync.Mutex
	ctx, cancel := context.WithCancel(ctx)
	readLine = func() (string, error) {
		reading.Lock()
		defer reading.Unlock()
		if err := ctx.Err(); err != nil {
			return "", err
		}
		return r.readForCell(ctx)
	}
	return readLine, func() {
		cancel()
		reading.Lock()
		defer reading.Unlock()
	}
}

// readForCell gives a cell the next of the lines that follow it.
func (r *repl) readForCell(ctx context.Context) (string, error) {
	var ahead string // keys that were read along with the cell, which the terminal has not shown
	if r.editor != nil {
		var entered bool
		if ahead, entered = r.editor.nextLine(r.editor.queuedKey); entered {
			r.printer.emit(ipc.Output{Kind: ipc.Stdout, Text: ahead + "\n"})
			return ahead, nil
		}
		r.printer.emit(ipc.Output{Kind: ipc.Stdout, Text: ahead})
	}
	line, err := r.input.read(ctx)
	if err == nil && r.input.terminal != nil {
		r.printer.noteEcho("\n")
	}
	return ahead + line, err
}

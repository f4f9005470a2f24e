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
	File     string        // if not empty, a Go file to run as the only cell, with In to itself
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
	Options
	session *eval.Session
	input   *lineReader
	printer *printer
	editor  *editor    // nil without a screen
	reading sync.Mutex // held while a cell reads a line

	lesson     *literate.Lesson // nil before the first
	lessonName string           // as the reader typed it
}

func start(options Options, fail func(error)) (*repl, error) {
	session, err := eval.Start(eval.Options{
		Commands: commands, Notebooks: options.Library.Cells, Language: options.Language, Progress: tty.IsScreen(options.Err),
	})
	return &repl{Options: options, session: session, input: newLineReader(options.In), printer: newPrinter(options, fail)}, err
}

func (r *repl) say(phrase text.Phrase, args ...any) string {
	return r.session.Language().Say(phrase, args...)
}

func (r *repl) report(err error) { r.printer.report(r.session.Language().Error(err)) }

// Run runs cells until the input ends. A failed cell is reported and the next one
// runs. If the input is no terminal, ok tells whether all of them succeeded.
func Run(ctx context.Context, options Options) (ok bool, err error) {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	r, err := start(options, fail)
	if err != nil {
		return false, fmt.Errorf("starting the interpreter: %w", err)
	}
	defer r.session.Close()
	switch {
	case r.File != "":
		ok = r.attempt(ctx, r.runFile)
		return ok, context.Cause(ctx)
	case r.input.terminal != nil:
		return true, r.runInTerminal(ctx)
	}
	return r.loop(ctx, r.readCell)
}

func (r *repl) runFile(ctx context.Context, cellIO eval.IO) error {
	cellIO.Stdin = r.input.pipe
	if file, ok := r.In.(fs.File); ok && r.input.terminal == nil {
		cellIO.Stdin = textFile{file, r.input.pipe}
	}
	return r.session.RunFile(ctx, r.File, cellIO)
}

// A textFile reads as UTF-8, and is still a file to a program that asks for its size.
type textFile struct {
	fs.File
	text io.Reader
}

func (f textFile) Read(p []byte) (int, error) { return f.text.Read(p) }

func (r *repl) loop(ctx context.Context, next func(context.Context) (string, error)) (ok bool, err error) {
	for ok = true; ctx.Err() == nil; {
		cell, err := next(ctx)
		name, _ := splitCommand(cell)
		switch {
		case errors.Is(err, io.EOF) || name == ":quit":
			return ok, nil
		case err != nil:
			return false, err
		case name != "" && !r.run(ctx, cell):
			ok = false
			if command, known := meantCommands[strings.TrimSuffix(strings.TrimSpace(cell), "()")]; known {
				fmt.Fprintln(r.Err, r.say("Did you mean %s?", command))
			}
		}
	}
	return false, context.Cause(ctx)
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
	return player.Replay(ctx, r.Out, r.session.Language(), games...)
}

// attempt does work that Ctrl-C may interrupt, and reports its failure.
func (r *repl) attempt(ctx context.Context, work func(context.Context, eval.IO) error) (ok bool) {
	// Reading outlasts Ctrl-C, or the cell could see the end of its input first, and go on.
	reading, stopReading := context.WithCancel(ctx)
	working, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	err := work(working, eval.IO{Emit: r.printer.emit, ReadLine: func() (string, error) { return r.readForCell(reading) }})

	// The evaluator does not wait for an interrupted cell's read, which would compete with the editor for keys.
	stopReading()
	r.reading.Lock()
	defer r.reading.Unlock()
	r.printer.emit(ipc.Output{Kind: ipc.Progress}) // work that was cut short has not taken its line away
	if ctx.Err() != nil {
		return false
	}
	if working.Err() != nil {
		r.printer.noteEcho("^C")
	}
	if err != nil {
		r.report(err)
	}
	return err == nil
}

// readForCell gives a cell the next of the lines that follow it.
func (r *repl) readForCell(ctx context.Context) (string, error) {
	r.reading.Lock()
	defer r.reading.Unlock()
	if err := ctx.Err(); err != nil {
		return "", err
	}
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

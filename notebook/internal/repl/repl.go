// Package repl is the evaluator's terminal front. It reads cells from a person,
// from a pipe or from a file, and prints what they emit.
package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"snakelab/internal/player"
	"snakelab/internal/tty"
	"snakelab/notebook/internal/eval"
)

// Streams are the REPL's standard input, output and error.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// The commands that need a terminal front. All others are the evaluator's.
var (
	replayCommand = eval.Command{Name: ":replay", Args: "EXPR", Summary: "step through a game in the terminal"}
	quitCommand   = eval.Command{Name: ":quit", Summary: "leave, as Ctrl-D does"}
)

// meantCommands has what other prompts take for a command, and Go does not.
var meantCommands = map[string]string{"exit": quitCommand.Name, "quit": quitCommand.Name, "help": ":help"}

type repl struct {
	session *eval.Session
	input   *lineReader
	printer *printer
	// typedAhead returns input that was taken from the terminal along with the cell.
	typedAhead func() string
}

func start(streams Streams) (*repl, error) {
	session, err := eval.Start(eval.Options{Commands: []eval.Command{replayCommand, quitCommand}, Progress: tty.IsScreen(streams.Err)})
	if err != nil {
		return nil, fmt.Errorf("starting the interpreter: %w", err)
	}
	return &repl{
		session:    session,
		input:      newLineReader(streams.In),
		printer:    newPrinter(streams),
		typedAhead: func() string { return "" },
	}, nil
}

// Run runs cells until the input ends. A failed cell is reported and the next one
// runs. If the input is no terminal, ok tells whether all of them succeeded.
func Run(ctx context.Context, streams Streams) (ok bool, err error) {
	r, err := start(streams)
	if err != nil {
		return false, err
	}
	defer r.session.Close()
	if tty.Is(streams.In) {
		return true, r.converse(ctx, streams)
	}
	return r.loop(ctx, func() (string, error) { return r.readCell(ctx, "", "") })
}

// RunFile runs a Go file as one cell, which has the input to itself.
func RunFile(ctx context.Context, path string, streams Streams) (ok bool, err error) {
	r, err := start(streams)
	if err != nil {
		return false, err
	}
	defer r.session.Close()
	ok = r.attempt(ctx, func(ctx context.Context, cellIO eval.IO) error {
		if r.input.terminal == nil {
			cellIO.Stdin = asText(streams.In)
		}
		return r.session.RunFile(ctx, path, cellIO)
	})
	return ok, r.printer.failure()
}

func (r *repl) loop(ctx context.Context, next func() (string, error)) (ok bool, err error) {
	for ok = true; r.printer.failure() == nil; {
		cell, err := next()
		name, _ := splitCommand(cell)
		switch {
		case errors.Is(err, io.EOF) || name == quitCommand.Name:
			return ok, nil
		case err != nil:
			return false, err
		case name != "" && !r.run(ctx, cell):
			ok = false
			if command, known := meantCommands[strings.TrimSuffix(strings.TrimSpace(cell), "()")]; known {
				fmt.Fprintf(r.printer.errOut, "Did you mean %s?\n", command)
			}
		}
	}
	return false, r.printer.failure()
}

func (r *repl) run(ctx context.Context, cell string) (ok bool) {
	return r.attempt(ctx, func(ctx context.Context, cellIO eval.IO) error {
		if name, args := splitCommand(cell); name == replayCommand.Name {
			return r.replay(ctx, args)
		}
		return r.session.Run(ctx, cell, cellIO)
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
		return errors.New(":replay needs a game, as in :replay Sample(1)")
	}
	game, err := r.session.Scenario(ctx, expr)
	if err != nil {
		return err
	}
	r.printer.endLine()
	return player.Replay(ctx, game, r.printer.out)
}

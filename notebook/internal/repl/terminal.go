package repl

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"snakelab/internal/text"
	"snakelab/internal/tty"
	"snakelab/notebook/internal/eval"
)

const greeting text.Phrase = `snakelab: Go, with the Snake game preloaded.
Try Sample(1).At(5), or paste a game's input.
:lesson timing-rule teaches the rule step by step.
:help tells more, and Ctrl-D leaves.`

// runInTerminal serves a person at a terminal.
func (r *repl) runInTerminal(ctx context.Context) error {
	// A Ctrl-C that comes just after its cell has ended must not end the REPL.
	late := make(chan os.Signal, 1)
	signal.Notify(late, os.Interrupt)
	defer signal.Stop(late)
	// SIGTERM ends the loop, not the process, so that the terminal is restored.
	ctx, stop := signal.NotifyContext(ctx, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second one does end it

	fmt.Fprintln(r.Err, r.say(greeting))
	next := r.prompt
	if r.In == os.Stdin && r.Out == os.Stdout && tty.IsScreen(os.Stdout) && tty.IsScreen(os.Stderr) {
		history, err := loadHistory(historyPath())
		r.checkHistory(err)
		r.editor, next = newEditor(r.session, history, r.printer.color), r.edit
	}
	_, err := r.loop(ctx, next)
	return err
}

// prompt reads a cell without the editor: on a dumb terminal, or when the output
// is redirected.
func (r *repl) prompt(ctx context.Context) (string, error) {
	typing, stop := signal.NotifyContext(ctx, os.Interrupt)
	defer stop()
	r.printer.endLine()
	cell, err := r.readCell(typing)
	if err != nil {
		fmt.Fprintln(r.Err)
	}
	if typing.Err() != nil {
		return "", context.Cause(ctx)
	}
	return cell, err
}

func (r *repl) edit(ctx context.Context) (string, error) {
	r.printer.endLine()
	cell, err := r.editor.read(ctx)
	if err == nil {
		r.checkHistory(r.editor.history.add(cell))
	}
	return cell, err
}

// isComplete takes a lone number for the start of a game only if more is coming.
func isComplete(code string, more bool) bool {
	if more || strings.Contains(code, "\n") {
		return eval.IsComplete(code)
	}
	return eval.IsCompleteGo(code)
}

func (r *repl) checkHistory(err error) {
	if err != nil {
		r.report(text.Errorf("the history will not be saved: %v", err))
	}
}

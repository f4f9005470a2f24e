package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"snakelab/core"
	"snakelab/internal/files"
	"snakelab/notebook/internal/eval"
)

// A draft is the lines of a cell so far.
type draft struct {
	text   strings.Builder
	last   string
	lines  int
	isCode bool // whether it has a line that no game could have
}

func (d *draft) add(line string) {
	if d.lines > 0 {
		d.text.WriteByte('\n')
	}
	d.text.WriteString(line)
	d.last, d.lines = line, d.lines+1
	d.isCode = d.isCode || !eval.IsGameData(line)
}

// isInner reports whether a line looks like the inside of a block or of a game.
func isInner(line string) bool { return strings.IndexAny(line, " \t") == 0 || eval.IsGameData(line) }

// readCell gathers lines until they make a cell. What is left at the end of the
// input is a cell too, so that the evaluator says what it lacks.
func (r *repl) readCell(ctx context.Context, prompt, morePrompt string) (string, error) {
	var cell draft
	for ; cell.text.Len() <= maxCell; prompt = morePrompt {
		fmt.Fprint(r.printer.errOut, prompt)
		line, err := r.input.read(ctx)
		if errors.Is(err, io.EOF) && cell.lines > 0 {
			return cell.text.String(), nil
		} else if err != nil {
			return "", err
		}
		if cell.add(files.Text([]byte(line))); r.isOver(ctx, &cell) {
			return cell.text.String(), nil
		}
	}
	return "", errCellTooLarge
}

func (r *repl) isOver(ctx context.Context, cell *draft) bool {
	if cell.lines > longCell && isInner(cell.last) && r.nextIs(ctx, isInner) {
		return false
	}
	if !eval.IsComplete(cell.text.String()) {
		// A number may be a value or the start of a game, and only the next line can tell.
		return !cell.isCode && !r.nextIs(ctx, eval.IsGameData)
	}
	if cell.isCode || len(strings.Fields(cell.text.String())) < 2 || strings.TrimSpace(cell.last) == "" {
		return true
	}
	// A turn too many, and the lines below a mistake, belong to the game, which is then refused.
	// But a program at the other end of a pipe may be waiting for the answer.
	next, err := r.input.peekSoon(ctx)
	if err != nil || !eval.IsGameData(next) {
		return true
	}
	_, mistake := core.Parse(cell.text.String())
	return !endsInTurn(next) && (mistake == nil || endsInTurn(cell.last)) || len(strings.Fields(next)) > 2
}

func endsInTurn(data string) bool { return strings.ContainsFunc(data, unicode.IsLetter) }

// nextIs looks a line ahead, but does not wait for a person to type it.
func (r *repl) nextIs(ctx context.Context, wanted func(line string) bool) bool {
	peek := r.input.peek
	if r.input.terminal != nil {
		peek = r.input.peekSoon
	}
	line, err := peek(ctx)
	return err == nil && wanted(line)
}

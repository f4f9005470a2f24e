package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/repl/editor"
)

var (
	// gameLine matches a count, an apple, a turn or a blank line.
	gameLine = regexp.MustCompile(`^[\d,\pZ\p{Cf}\t]*(\d[,\pZ\p{Cf}\t]+\pL[\pZ\p{Cf}\t]*)?$`)
	turnLine = regexp.MustCompile(`^\s*\d+[,\s]+[LDRldr]\s*$`)
	// innerLine matches the inside of a block or of a game.
	innerLine = regexp.MustCompile(`^[ \t]|` + gameLine.String())
)

// A draft is the lines of a cell so far.
type draft struct {
	text   strings.Builder
	last   string
	lines  int
	isCode bool // whether it has a line that no game could have
}

func (d *draft) add(line string) {
	if d.lines == 0 {
		line = strings.TrimPrefix(line, "\ufeff") // Windows programs start their text with one
	} else {
		d.text.WriteByte('\n')
	}
	d.text.WriteString(line)
	d.last, d.lines = line, d.lines+1
	d.isCode = d.isCode || !gameLine.MatchString(line)
}

// readCell gathers lines until they make a cell. What is left at the end of the
// input is a cell too, so that the evaluator says what it lacks.
func (r *repl) readCell(ctx context.Context, prompt, morePrompt string) (string, error) {
	var cell draft
	for ; cell.text.Len() <= editor.MaxCell; prompt = morePrompt {
		fmt.Fprint(r.printer.errOut, prompt)
		line, err := r.input.read(ctx)
		if errors.Is(err, io.EOF) && cell.lines > 0 {
			return cell.text.String(), nil
		} else if err != nil {
			return "", err
		}
		if cell.add(line); r.isOver(ctx, &cell) {
			return cell.text.String(), nil
		}
	}
	return "", errCellTooLarge
}

func (r *repl) isOver(ctx context.Context, cell *draft) bool {
	if cell.lines > editor.LongCell && innerLine.MatchString(cell.last) && r.nextMatches(ctx, innerLine) {
		return false
	}
	if !eval.IsComplete(cell.text.String()) {
		// A number may be a value or the start of a game, and only the next line can tell.
		return !cell.isCode && !r.nextMatches(ctx, gameLine)
	}
	if cell.isCode || !turnLine.MatchString(cell.last) {
		return true
	}
	// A turn too many belongs to the game, which is then refused. But a program at the
	// other end of a pipe may be waiting for the answer.
	next, err := r.input.peekSoon(ctx)
	return err != nil || !turnLine.MatchString(next)
}

// nextMatches looks a line ahead, but does not wait for a person to type it.
func (r *repl) nextMatches(ctx context.Context, pattern *regexp.Regexp) bool {
	peek := r.input.peek
	if r.input.terminal != nil {
		peek = r.input.peekSoon
	}
	line, err := peek(ctx)
	return err == nil && pattern.MatchString(line)
}

package repl

import (
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"snakelab/notebook/internal/eval"
)

const (
	// longCell is more lines than any game within the problem's limits has.
	longCell = 250
	// pasteGap tells pasted lines from typed ones, which come further apart.
	pasteGap = 50 * time.Millisecond
)

// gameLine matches a count, an apple or a turn.
var gameLine = regexp.MustCompile(`^[\pZ\p{Cf}\t]*\d[\d,\pZ\p{Cf}\t]*[LDRldr]?[\pZ\p{Cf}\t]*$`)

// readCell gathers lines until they make a cell. What is left at the end of the
// input is a cell too, so that the evaluator says what it lacks.
func (r *repl) readCell(ctx context.Context, prompt, morePrompt string) (string, error) {
	var cell strings.Builder
	for lines := 1; cell.Len() <= maxCell; lines, prompt = lines+1, morePrompt {
		fmt.Fprint(r.printer.errOut, prompt)
		line, err := r.input.read(ctx)
		if errors.Is(err, io.EOF) && lines > 1 {
			return cell.String(), nil
		} else if err != nil {
			return "", err
		}
		if lines == 1 {
			line = strings.TrimPrefix(line, "\ufeff") // Windows programs start their text with one
		}
		cell.WriteString(line)
		if r.endsCell(ctx, cell.String(), line, lines) {
			return cell.String(), nil
		}
		cell.WriteByte('\n')
	}
	return "", errCellTooLarge
}

// endsCell reports whether a cell is over after its last line.
func (r *repl) endsCell(ctx context.Context, cell, last string, lines int) bool {
	// Reading a long cell again after each line would take quadratic time.
	if lines > longCell && isInner(last) && isInner(r.nextLine(ctx)) {
		return false
	}
	if eval.IsComplete(cell) {
		return true
	}
	// A lone number is a value, unless it is a game's N.
	return lines == 1 && gameLine.MatchString(last) && eval.IsCompleteGo(cell) && !gameLine.MatchString(r.nextLine(ctx))
}

// isInner reports whether a line looks like the inside of a block or of a game.
func isInner(line string) bool {
	return strings.HasPrefix(line, "\t") || strings.HasPrefix(line, " ") || gameLine.MatchString(line)
}

// nextLine looks ahead, but does not wait for a person to type.
func (r *repl) nextLine(ctx context.Context) string {
	if r.input.terminal == nil {
		return r.input.peek(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, pasteGap)
	defer cancel()
	return r.input.peek(ctx)
}

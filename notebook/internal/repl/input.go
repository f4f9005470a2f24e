package repl

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"snakelab/core"
	"snakelab/internal/files"
	"snakelab/internal/text"
	"snakelab/internal/tty"
	"snakelab/notebook/internal/eval"
)

var errCellTooLarge = text.Errorf("the input has a cell or line of more than %d MiB", maxCell>>20)

// A lineReader shares one input between the REPL and its cells, which take turns.
// A read can be given up, and the line that it was waiting for then goes to the next reader.
type lineReader struct {
	terminal *os.File   // the input, if it is a terminal
	pipe     io.Reader  // any other input
	pending  chan piece // the read of the pipe that is under way, if any
	ahead    piece      // what has been read and not yet taken
}

// A piece is some input, and the error that follows it.
type piece struct {
	text []byte
	err  error
}

func newLineReader(in io.Reader) *lineReader {
	if tty.Is(in) {
		return &lineReader{terminal: in.(*os.File)}
	}
	return &lineReader{pipe: files.Reader(in)}
}

// read takes the next line, and returns it without its ending.
func (r *lineReader) read(ctx context.Context) (string, error) {
	line, err := r.peek(ctx)
	if failure := cmp.Or(ctx.Err(), err); failure != nil && !errors.Is(failure, io.EOF) {
		return "", failure
	}
	if _, rest, ended := bytes.Cut(r.ahead.text, []byte("\n")); ended {
		r.ahead.text = rest
	} else {
		r.ahead = piece{} // a terminal has more to give after a Ctrl-D
	}
	return line, err
}

// peek returns what read will return next.
func (r *lineReader) peek(ctx context.Context) (string, error) {
	for latest := r.ahead.text; r.ahead.err == nil && !bytes.ContainsRune(latest, '\n'); {
		if len(r.ahead.text) > maxCell {
			return "", errCellTooLarge
		}
		more := r.next(ctx)
		if more.err != nil && errors.Is(more.err, ctx.Err()) {
			return "", more.err
		}
		latest, r.ahead = more.text, piece{append(r.ahead.text, more.text...), more.err}
	}
	if len(r.ahead.text) == 0 {
		return "", r.ahead.err
	}
	line, _, _ := bytes.Cut(r.ahead.text, []byte("\n"))
	return strings.TrimSuffix(string(line), "\r"), nil
}

// peekSoon is peek for a line that came with the last one. It sets no deadline
// for input that is there already, which a busy machine could miss.
func (r *lineReader) peekSoon(ctx context.Context) (string, error) {
	switch {
	case len(r.ahead.text) > 0:
	case r.terminal == nil:
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, tty.PasteGap)
		defer cancel()
	case !tty.HasKey(r.terminal):
		return "", context.DeadlineExceeded
	}
	return r.peek(ctx)
}

// next waits for more input, or for the end of ctx.
func (r *lineReader) next(ctx context.Context) piece {
	if r.terminal != nil {
		typed, err := tty.Read(ctx, r.terminal)
		return piece{[]byte(typed), err}
	}
	if r.pending == nil {
		r.pending = make(chan piece, 1)
		go func(result chan<- piece) {
			buffer := make([]byte, 4096)
			n, err := r.pipe.Read(buffer)
			result <- piece{buffer[:n], err}
		}(r.pending)
	}
	select {
	case more := <-r.pending:
		r.pending = nil
		return more
	case <-ctx.Done():
		return piece{err: ctx.Err()}
	}
}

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
func (r *repl) readCell(ctx context.Context) (string, error) {
	var cell draft
	for prompt := firstPrompt; cell.text.Len() <= maxCell; prompt = laterPrompt {
		if r.input.terminal != nil {
			fmt.Fprint(r.Err, prompt)
		}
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

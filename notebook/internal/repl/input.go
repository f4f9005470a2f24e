package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
	"unicode"

	"snakelab/core"
	"snakelab/internal/files"
	"snakelab/internal/text"
	"snakelab/internal/tty"
	"snakelab/notebook/internal/eval"
)

var errCellTooLarge = text.Errorf("the input has a cell or line of more than %d MiB", maxCell>>20)

// A lineReader shares one input between the REPL and its cells. A read can be
// given up, and the line that it was waiting for then goes to the next reader.
type lineReader struct {
	terminal *os.File // the input, if it is a terminal

	mu      sync.Mutex
	typed   string           // what the terminal has given beyond the last line
	pipe    *bufio.Reader    // any other input
	pending chan lineOrError // the next line, if it was asked for but not taken
}

type lineOrError struct {
	line string
	err  error
}

func newLineReader(in io.Reader) *lineReader {
	r := &lineReader{pipe: bufio.NewReader(asText(in))}
	if tty.Is(in) {
		r.terminal = in.(*os.File)
	}
	return r
}

// read returns the next line without its ending.
func (r *lineReader) read(ctx context.Context) (string, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return "", err
	}
	if r.pending == nil {
		if r.terminal != nil {
			return r.readTyped(ctx)
		}
		r.pending = make(chan lineOrError, 1)
		go func(result chan<- lineOrError) {
			line, err := readLine(r.pipe)
			result <- lineOrError{line, err}
		}(r.pending)
	}
	select {
	case result := <-r.pending:
		r.pending = nil
		return result.line, result.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

func (r *lineReader) readTyped(ctx context.Context) (line string, err error) {
	for err == nil && !strings.Contains(r.typed, "\n") {
		var text string
		text, err = tty.Read(ctx, r.terminal)
		r.typed += text
	}
	line, r.typed, _ = strings.Cut(r.typed, "\n")
	if line != "" && errors.Is(err, io.EOF) {
		err = nil
	}
	return strings.TrimSuffix(line, "\r"), err
}

// peek returns what read will return next.
func (r *lineReader) peek(ctx context.Context) (string, error) {
	line, err := r.read(ctx)
	if err == nil || !errors.Is(err, ctx.Err()) {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.pending = make(chan lineOrError, 1)
		r.pending <- lineOrError{line, err}
	}
	return line, err
}

// peekSoon is peek for a line that came with the last one. It sets no deadline
// for input that is there already, which a busy machine could miss.
func (r *lineReader) peekSoon(ctx context.Context) (string, error) {
	switch {
	case r.hasInput():
	case r.terminal != nil: // hasInput has waited for it
		return "", context.DeadlineExceeded
	default:
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, tty.PasteGap)
		defer cancel()
	}
	return r.peek(ctx)
}

func (r *lineReader) hasInput() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pending != nil {
		return len(r.pending) > 0
	}
	if r.terminal != nil {
		return r.typed != "" || tty.HasKey(r.terminal)
	}
	return r.pipe.Buffered() > 0
}

func readLine(in *bufio.Reader) (string, error) {
	var line []byte
	for len(line) <= maxCell {
		part, more, err := in.ReadLine()
		line = append(line, part...)
		if err != nil && len(line) == 0 {
			return "", err
		}
		if !more {
			return string(line), nil
		}
	}
	return "", errCellTooLarge
}

// asText returns in as UTF-8, and still as a file if it is one.
func asText(in io.Reader) io.Reader {
	if file, ok := in.(fs.File); ok {
		return textFile{file, files.Reader(in)}
	}
	return files.Reader(in)
}

type textFile struct {
	fs.File
	text io.Reader
}

func (f textFile) Read(p []byte) (int, error) { return f.text.Read(p) }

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

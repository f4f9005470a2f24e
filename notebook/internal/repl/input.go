package repl

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"snakelab/internal/tty"
)

// maxCell leaves room for the largest game, 16 MiB, inside a cell.
const maxCell = 32 << 20

var errCellTooLarge = fmt.Errorf("the input has a cell or line of more than %d MiB", maxCell>>20)

// A lineReader shares one input between the REPL and its cells. A read can be
// given up, and the line that it was waiting for then goes to the next reader.
type lineReader struct {
	terminal *os.File // the input, if it is a terminal

	mu      sync.Mutex
	in      *bufio.Reader
	pending chan lineOrError // the next line, if it was asked for but not taken
}

type lineOrError struct {
	line string
	err  error
}

func newLineReader(in io.Reader) *lineReader {
	r := &lineReader{in: bufio.NewReader(in)}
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
		// A read that is left waiting on a terminal would take keys from the editor.
		if r.terminal != nil && r.in.Buffered() == 0 {
			tty.Await(ctx, r.terminal)
		}
		if err := ctx.Err(); err != nil {
			return "", err
		}
		r.pending = make(chan lineOrError, 1)
		go func(result chan<- lineOrError) {
			line, err := readLine(r.in)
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
	if !r.hasInput() {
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
	return r.in.Buffered() > 0 || r.terminal != nil && tty.HasKey(r.terminal)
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

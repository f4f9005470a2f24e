package rt

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"log"
	"os"
	"sync"
	"unicode/utf8"

	"snakelab/notebook/internal/eval/ipc"
)

// streams are os.Stdout and os.Stderr. Cells expect real files, so each is a pipe whose other end sends messages.
type streams struct {
	syncing        sync.Mutex
	stdout, stderr stream
}

type stream struct {
	kind     ipc.Kind
	variable **os.File
	send     func(ipc.Reply)

	pipe    *os.File
	reached chan struct{} // signalled at each bookmark, and closed at the end of the pipe
}

// A bookmark is written to a pipe to learn when all before it has been sent. No UTF-8 text holds its first byte.
var bookmark = []byte("\xff" + rand.Text())

func (r *Runtime) openStreams(send func(ipc.Reply)) error {
	r.stdout = stream{kind: ipc.Stdout, variable: &os.Stdout, send: send}
	r.stderr = stream{kind: ipc.Stderr, variable: &os.Stderr, send: send}
	log.SetOutput(r.Stderr())
	return errors.Join(r.stdout.open(), r.stderr.open())
}

func (s *stream) open() error {
	from, to, err := os.Pipe()
	if err != nil {
		return err
	}
	s.pipe, s.reached, *s.variable = to, make(chan struct{}), to
	go s.pump(from, s.reached)
	return nil
}

func (s *stream) pump(from *os.File, reached chan struct{}) {
	defer close(reached)
	defer from.Close()
	buffer := make([]byte, 32<<10)
	for held := 0; ; {
		n, err := from.Read(buffer[held:])
		data := buffer[:held+n]
		for before, after, found := bytes.Cut(data, bookmark); found; before, after, found = bytes.Cut(data, bookmark) {
			s.emit(before)
			reached <- struct{}{}
			data = after
		}
		if err != nil {
			s.emit(data)
			return
		}
		whole := wholePrefix(data)
		s.emit(data[:whole])
		held = copy(buffer, data[whole:])
	}
}

// wholePrefix returns the length of data without a character or a bookmark that has only begun.
func wholePrefix(data []byte) int {
	if i := bytes.LastIndexByte(data, bookmark[0]); i >= 0 && bytes.HasPrefix(bookmark, data[i:]) {
		return i
	}
	for i := max(0, len(data)-utf8.UTFMax+1); i < len(data); i++ {
		if !utf8.FullRune(data[i:]) {
			return i
		}
	}
	return len(data)
}

func (s *stream) emit(text []byte) {
	if len(text) > 0 {
		s.send(ipc.Reply{Output: &ipc.Output{Kind: s.kind, Text: string(text)}})
	}
}

// Sync returns when everything written so far has been sent. It reopens a stream that a cell has closed.
func (s *streams) Sync() {
	s.syncing.Lock()
	defer s.syncing.Unlock()
	both := []*stream{&s.stdout, &s.stderr}
	for _, stream := range both {
		_, _ = stream.pipe.Write(bookmark) // it fails on a closed pipe, whose pump then ends
	}
	for _, stream := range both {
		if _, open := <-stream.reached; !open {
			_ = stream.open() // if this fails too, the next Sync tries again
		}
	}
}

// Stderr returns a standard error that keeps its order with what was printed before.
func (r *Runtime) Stderr() io.Writer { return orderedStderr{r} }

type orderedStderr struct{ r *Runtime }

func (w orderedStderr) Write(p []byte) (int, error) {
	w.r.Sync()
	w.r.stderr.emit(p)
	return len(p), nil
}

// Warn prints a line on standard error.
func (r *Runtime) Warn(text string) { _, _ = r.Stderr().Write([]byte(text + "\n")) }

package os

import (
	"bytes"
	"crypto/rand"
	"os"
	"slices"
	"sync"

	"snakelab/notebook/internal/eval/ipc"
)

// A relay is a pipe that leads to a cell's standard error. It is for text/scanner, which writes to the real os.Stderr.
type relay struct {
	output *output

	mu     sync.Mutex
	pipe   *os.File // nil until it is needed
	mark   []byte
	marked chan struct{} // signalled when the mark has come through
}

func (r *relay) open() (*os.File, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pipe == nil {
		from, to, err := os.Pipe()
		if err != nil {
			return nil, err
		}
		r.pipe, r.mark, r.marked = to, []byte(rand.Text()), make(chan struct{})
		go r.copy(from)
	}
	return r.pipe, nil
}

func (r *relay) copy(from *os.File) {
	defer close(r.marked)
	buffer := make([]byte, 1<<20) // no less than a pipe holds, so that no read splits the mark
	for {
		n, err := from.Read(buffer)
		if err != nil {
			return
		}
		before, after, found := bytes.Cut(buffer[:n], r.mark)
		if text := slices.Concat(before, after); len(text) > 0 {
			r.output.Print(ipc.Stderr, text)
		}
		if found {
			r.marked <- struct{}{}
		}
	}
}

// drain waits for all that is in the pipe, by sending a mark after it.
func (r *relay) drain() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pipe == nil {
		return
	}
	if _, err := r.pipe.Write(r.mark); err == nil {
		<-r.marked
	}
}

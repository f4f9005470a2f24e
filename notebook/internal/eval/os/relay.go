package os

import (
	"io"
	"os"
	"sync"
)

// A relay is a pipe from the real os.Stderr, to which text/scanner writes, to a cell's standard error.
type relay struct {
	mu     sync.Mutex
	pipe   *os.File // nil until it is needed
	copied sync.WaitGroup
}

// renew waits for all that is in the pipe, by closing it, and puts a new one in its place.
func (r *relay) renew(stderr io.Writer, needed bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.pipe == nil && !needed {
		return
	}
	from, to, err := os.Pipe()
	if err != nil { // a browser has no pipes
		return
	}
	os.Stderr = to
	r.pipe.Close()
	r.copied.Wait()
	r.pipe = to
	r.copied.Go(func() {
		defer from.Close()
		_, _ = io.Copy(stderr, from) // neither end can fail
	})
}

package os

import (
	"io"
	"os"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"snakelab/notebook/internal/eval/ipc"
)

// The first writes of a burst are sent at once, so that a crash loses none. The rest are a flood, and go in batches.
const (
	burst     = 2 * time.Millisecond
	unbatched = 16
	batch     = 32 << 10
)

// output is one queue for both standard output and standard error, which is what keeps their order.
type output struct {
	emit func(ipc.Output)

	mu      sync.Mutex
	kind    ipc.Kind // of pending
	pending []byte
	writes  int // in this burst
}

// Print writes to standard output or standard error, even if the cell has closed it.
func (o *output) Print(kind ipc.Kind, text []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if kind != o.kind {
		o.send(len(o.pending))
		o.kind = kind
	}
	if o.writes++; o.writes == 1 {
		time.AfterFunc(burst, o.endBurst)
	}
	for part := range slices.Chunk(text, batch) {
		if o.pending = append(o.pending, part...); o.writes <= unbatched || len(o.pending) >= batch {
			o.send(wholeCharacters(o.pending))
		}
	}
}

func (o *output) endBurst() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.writes = 0
	o.send(wholeCharacters(o.pending))
}

func (o *output) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.send(len(o.pending))
}

func (o *output) send(n int) {
	if n > 0 {
		o.emit(ipc.Output{Kind: o.kind, Text: string(o.pending[:n])})
		o.pending = slices.Delete(o.pending, 0, n)
	}
}

// wholeCharacters returns the length of text without a character that has only begun.
func wholeCharacters(text []byte) int {
	for i := max(0, len(text)-utf8.UTFMax+1); i < len(text); i++ {
		if !utf8.FullRune(text[i:]) {
			return i
		}
	}
	return len(text)
}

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

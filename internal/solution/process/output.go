package process

import (
	"io"
	"os"
	"time"

	"snakelab/core/judge"
)

// A pipe copies what is written to w into a writer.
type pipe struct {
	r, w   *os.File
	copied chan struct{}
}

func newPipe(to io.Writer) (*pipe, error) {
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &pipe{r, w, make(chan struct{})}
	go func() {
		defer close(p.copied)
		_, _ = io.Copy(to, r) // fails only when drain gives up and closes r
	}()
	return p, nil
}

// drain closes the pipe once all that was written has been copied.
func (p *pipe) drain() {
	p.w.Close()
	select {
	case <-p.copied:
	case <-time.After(drainTime):
	}
	p.r.Close()
	<-p.copied
}

// capped keeps the first judge.MaxOutput bytes, and calls full if more come.
type capped struct {
	data       []byte
	overflowed bool
	full       func()
}

func (c *capped) Write(p []byte) (int, error) {
	room := judge.MaxOutput - len(c.data)
	c.data = append(c.data, p[:min(room, len(p))]...)
	if len(p) > room {
		c.overflowed = true
		c.full()
	}
	return len(p), nil
}

// ends keeps the start and the end of a stream, since some languages put the
// cause of a crash first and others put it last.
type ends struct {
	head, tail []byte
	skipped    bool
}

const endSize = 16 << 10

func (e *ends) Write(p []byte) (int, error) {
	n := min(endSize-len(e.head), len(p))
	e.head = append(e.head, p[:n]...)
	e.tail = append(e.tail, p[n:]...)
	if extra := len(e.tail) - endSize; extra > 0 {
		e.tail, e.skipped = e.tail[extra:], true
	}
	return len(p), nil
}

func (e *ends) String() string {
	if e.skipped {
		return string(e.head) + "\n...\n" + string(e.tail)
	}
	return string(e.head) + string(e.tail)
}

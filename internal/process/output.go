package process

import (
	"io"
	"os"
	"os/exec"
	"sync"
	"time"
)

// drainTime bounds the wait for the end of the output, which never comes if a
// descendant that could not be stopped holds a pipe open.
const drainTime = 2 * time.Second

// pipes copy a command's output into writers. Those of [exec.Cmd] would not do:
// its Wait waits for them, and so for every descendant that has inherited them.
type pipes struct {
	readEnds, writeEnds []*os.File
	copying             sync.WaitGroup
}

// attach replaces each writer that is no file by a pipe to it. Equal writers share a pipe.
func (p *pipes) attach(cmd *exec.Cmd) (err error) {
	shared := cmd.Stdout == cmd.Stderr
	if cmd.Stdout, err = p.to(cmd.Stdout); err != nil || shared {
		cmd.Stderr = cmd.Stdout
		return err
	}
	cmd.Stderr, err = p.to(cmd.Stderr)
	return err
}

func (p *pipes) to(out io.Writer) (io.Writer, error) {
	if _, isFile := out.(*os.File); isFile || out == nil {
		return out, nil
	}
	r, w, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p.readEnds, p.writeEnds = append(p.readEnds, r), append(p.writeEnds, w)
	p.copying.Go(func() {
		defer r.Close()
		_, _ = io.Copy(out, r) // if out fails, the command finds its pipe closed
	})
	return w, nil
}

// drain returns once all that was written has been copied.
func (p *pipes) drain() {
	closeAll(p.writeEnds)
	defer time.AfterFunc(drainTime, func() { closeAll(p.readEnds) }).Stop()
	p.copying.Wait()
}

func closeAll(files []*os.File) {
	for _, f := range files {
		f.Close()
	}
}

// An Excerpt is a writer that keeps the first and the last 16 KiB of a stream, since some languages
// put the cause of a crash first and others put it last. The zero value is ready to use.
type Excerpt struct {
	head, tail []byte
	skipped    bool
}

const endSize = 16 << 10

// Write never fails.
func (e *Excerpt) Write(p []byte) (int, error) {
	n := min(endSize-len(e.head), len(p))
	e.head = append(e.head, p[:n]...)
	e.tail = append(e.tail, p[n:]...)
	if extra := len(e.tail) - endSize; extra > 0 {
		e.tail, e.skipped = e.tail[extra:], true
	}
	return len(p), nil
}

// String returns what was kept, with a line of dots for the rest.
func (e *Excerpt) String() string {
	if e.skipped {
		return string(e.head) + "\n...\n" + string(e.tail)
	}
	return string(e.head) + string(e.tail)
}

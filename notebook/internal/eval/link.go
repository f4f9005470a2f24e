package eval

import (
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"io/fs"
	"sync"

	"snakelab/notebook/internal/eval/ipc"
)

// A workerLink is the session's end of a running worker.
type workerLink struct {
	host
	encoder  *gob.Encoder
	requests io.WriteCloser  // the worker ends when this closes
	replies  chan ipc.Reply  // closed when the worker has gone
	gone     context.Context // done by then, for a look that takes no reply
	kill     func()          // ends the worker and waits for it; it may be called again

	lastReader *run // whose IO.Stdin the last cell had, if it had one
}

func startWorker(dir string, settings ipc.Settings) (*workerLink, error) {
	p := &workerLink{replies: make(chan ipc.Reply)}
	requests, replies, err := p.start(dir)
	if err != nil {
		return nil, fmt.Errorf("starting the worker process: %w", err)
	}
	p.requests, p.encoder = requests, gob.NewEncoder(requests)
	p.kill = sync.OnceFunc(func() {
		p.end()
		for range p.replies { //nolint:revive // taking the last of them lets their reader end
		}
	})
	var end context.CancelFunc
	p.gone, end = context.WithCancel(context.Background())
	go func() {
		defer close(p.replies)
		defer end()
		for reply := range ipc.Replies(replies, settings.Mark) {
			p.replies <- reply
		}
	}()
	p.send(ipc.Request{Settings: settings})
	return p, nil
}

// send ignores an error, which means that the worker has gone, as replies is about to show.
func (p *workerLink) send(request ipc.Request) { _ = p.encoder.Encode(request) }

// cause says why a worker went.
func (p *workerLink) cause() string {
	p.kill()
	return p.exitReason()
}

// largestWholeInput is the size up to which cells see a regular file as one. A larger one comes as a pipe would.
const largestWholeInput = 64 << 20

// input describes a cell's standard input, and returns the function that fetches its next piece, or "" at its end.
func (r *run) input(p *workerLink) (ipc.Stdin, func() string) {
	continued := p.lastReader == r
	p.lastReader = nil
	switch {
	case r.stdin != nil:
		text := *r.stdin
		return ipc.Stdin{}, func() string { return text }
	case r.io.Stdin != nil:
		p.lastReader = r
		mode := modeOf(r.io.Stdin)
		return ipc.Stdin{Mode: mode, Continued: continued}, func() string { return nextPiece(r.io.Stdin, mode) }
	}
	return ipc.Stdin{Mode: fs.ModeDevice | fs.ModeCharDevice}, func() string {
		if r.io.ReadLine != nil {
			if line, err := r.io.ReadLine(); err == nil || line != "" {
				return line + "\n"
			}
		}
		return ""
	}
}

func modeOf(stdin io.Reader) fs.FileMode {
	if file, ok := stdin.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Size() <= largestWholeInput {
			return info.Mode().Type()
		}
	}
	return fs.ModeNamedPipe
}

// nextPiece takes an error for the end of the input.
func nextPiece(stdin io.Reader, mode fs.FileMode) string {
	if mode.IsRegular() {
		whole, _ := io.ReadAll(stdin)
		return string(whole)
	}
	piece := make([]byte, 64<<10)
	n, _ := io.ReadAtLeast(stdin, piece, 1)
	return string(piece[:n])
}

package eval

import (
	"cmp"
	"errors"
	"io"

	"snakelab/notebook/internal/eval/worker"
)

// ServeIfWorker does nothing, since a browser has no processes.
func ServeIfWorker() {}

// A host is what a worker runs in: here, a goroutine. So a fatal error of Go's runtime ends the session too.
type host struct {
	requests *io.PipeWriter
	replies  *io.PipeReader
	ended    chan struct{}
	err      error
}

func (h *host) start(string) (requests io.WriteCloser, replies io.Reader, err error) {
	fromSession, toWorker := io.Pipe()
	fromWorker, toSession := io.Pipe()
	h.requests, h.replies, h.ended = toWorker, fromWorker, make(chan struct{})
	go func() {
		defer close(h.ended)
		defer fromSession.Close()
		defer toSession.Close()
		h.err = worker.Serve(fromSession, toSession)
	}()
	return h.requests, h.replies, nil
}

func (h *host) end() {
	h.requests.Close()
	h.replies.Close()
	<-h.ended
}

// exitReason says why the worker went, once it has been ended.
func (h *host) exitReason() string { return cmp.Or(h.err, errors.New("the worker ended")).Error() }

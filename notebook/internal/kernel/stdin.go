package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"time"
)

const (
	// stdinWait is how long a client may take to connect its stdin channel.
	stdinWait = 5 * time.Second
	// endOfInput is what clients answer for Ctrl-D.
	endOfInput = "\x04"
)

// A question is an input request that waits for its reply.
type question struct {
	identity string // of the client that was asked
	answer   chan string
}

// ask reads a line from the client that sent a cell. A client gives its shell and
// stdin sockets the same identity.
func (k *kernel) ask(ctx context.Context, cell request) (string, error) {
	connecting, cancel := context.WithTimeout(ctx, stdinWait)
	defer cancel()
	client, err := k.stdin.Await(connecting, cell.from.Identity())
	if err != nil {
		return "", errors.New("the client has not connected its stdin channel")
	}
	q := &question{client.Identity(), make(chan string, 1)}
	k.question.Store(q)
	defer k.question.CompareAndSwap(q, nil)
	client.Send(k.codec.encode(cell.Route, "input_request", cell.Header, object{"prompt": "", "password": false}))

	select {
	case line := <-q.answer:
		if line == endOfInput {
			return "", io.EOF
		}
		return line, nil
	case <-ctx.Done():
		return "", ctx.Err()
	}
}

// answer takes a message from the stdin channel. One that nobody asked for is
// dropped, or it would be taken for the next question's answer.
func (k *kernel) answer(reply request) {
	var content struct {
		Value string `json:"value"`
	}
	if reply.Type != "input_reply" || json.Unmarshal(reply.Content, &content) != nil {
		return
	}
	if q := k.question.Load(); q != nil && q.identity == reply.from.Identity() && k.question.CompareAndSwap(q, nil) {
		q.answer <- content.Value
	}
}

package kernel

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/eval/ipc"
)

// stragglerWait is how long the reply to a failed cell waits for more requests.
// "Run All" sends its cells one by one, and a cell can fail here before the next
// has arrived.
const stragglerWait = 50 * time.Millisecond

type execution struct {
	Code         *string           `json:"code"`
	Silent       bool              `json:"silent"`
	StoreHistory *bool             `json:"store_history"` // nil is true
	StopOnError  *bool             `json:"stop_on_error"` // likewise
	AllowStdin   bool              `json:"allow_stdin"`
	Expressions  map[string]string `json:"user_expressions"`
}

func (k *kernel) execute(ctx context.Context, req request, exec execution, aborted bool) object {
	if exec.Code == nil {
		return refusal(errors.New("the request has no code"))
	} else if aborted {
		return object{"status": "aborted"}
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	k.cancelRequest.Store(&cancel)
	out := &output{ctx: ctx, publish: func(msgType string, content object) int { return k.publish(req.Header, msgType, content) }}
	streams := eval.IO{Unsaved: exec.Silent}
	if exec.AllowStdin {
		// Asking outlasts an interrupt, or the cell could see the end of its input first, and go on.
		asking, stopAsking := context.WithCancel(context.WithoutCancel(ctx))
		defer stopAsking()
		streams.ReadLine = func() (string, error) {
			out.flush() // the cell's own prompt comes first
			return k.ask(asking, req)
		}
	}
	if (exec.StoreHistory == nil || *exec.StoreHistory) && !exec.Silent {
		k.history = append(k.history, entry{code: *exec.Code})
		streams.Name = fmt.Sprint("cell ", len(k.history)) // the number in the client's margin
		defer func() { k.history[len(k.history)-1].result = out.result }()
	}
	out.count = len(k.history)
	if !exec.Silent {
		streams.Emit = out.emit
		k.publish(req.Header, "execute_input", object{"code": *exec.Code, "execution_count": out.count})
	}

	err := k.session.Run(ctx, *exec.Code, streams)
	out.emit(ipc.Output{Kind: ipc.Progress}) // work that was cut short has not taken its line away
	out.flush()
	if err == nil {
		return object{"status": "ok", "payload": []object{}, "user_expressions": k.evaluate(ctx, exec.Expressions)}
	}
	if !exec.Silent {
		k.publish(req.Header, "error", failure(err))
		if exec.StopOnError == nil || *exec.StopOnError {
			k.abortQueue()
		}
	}
	return failure(err)
}

// abortQueue marks the requests that were sent without knowing of a failure. The
// reply is held until then, so what a client sends in answer to it is never marked.
func (k *kernel) abortQueue() {
	for {
		k.toAbort = len(k.queue)
		time.Sleep(stragglerWait)
		if k.toAbort == len(k.queue) {
			return
		}
	}
}

// evaluate serves the user_expressions that came with a cell.
func (k *kernel) evaluate(ctx context.Context, expressions map[string]string) object {
	values := object{}
	for name, code := range expressions {
		var result ipc.Output
		err := k.session.Run(ctx, code, eval.IO{Unsaved: true, Emit: func(o ipc.Output) {
			if o.Kind == ipc.Result {
				result = o
			}
		}})
		values[name] = object{"status": "ok", "data": bundle(result), "metadata": object{}}
		if err != nil {
			values[name] = failure(err)
		}
	}
	return values
}

// failure puts the whole text in the traceback, which is all that most clients show.
func failure(err error) object {
	name, value := "error", err.Error()
	if cellErr, ok := errors.AsType[*ipc.Error](err); ok {
		name, value = cellErr.Name, cellErr.Message
	}
	return object{"status": "error", "ename": name, "evalue": value, "traceback": strings.Split(err.Error(), "\n")}
}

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
	client := k.stdin.Find(cell.from.Identity)
	for start := time.Now(); client == nil; client = k.stdin.Find(cell.from.Identity) {
		if time.Sleep(stdinWait / 100); time.Since(start) > stdinWait || ctx.Err() != nil {
			return "", errors.New("the client has not connected its stdin channel")
		}
	}
	q := &question{client.Identity, make(chan string, 1)}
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
	var content struct{ Value string }
	if reply.Type != "input_reply" || json.Unmarshal(reply.Content, &content) != nil {
		return
	}
	if q := k.question.Load(); q != nil && q.identity == reply.from.Identity && k.question.CompareAndSwap(q, nil) {
		q.answer <- content.Value
	}
}

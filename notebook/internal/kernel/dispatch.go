package kernel

import (
	"context"
	"encoding/json"
	"fmt"
	"runtime"
	"strings"
	"unicode/utf8"

	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/kernel/socket"
)

// An object is the content of an outgoing message. It is written out where it is
// sent, in the protocol's own words. Clients reject null for a list or an object,
// so no nil slice or map may go in.
type object map[string]any

// A request is a message and the client that its reply goes back to.
type request struct {
	message
	from socket.Sender
}

func (k *kernel) shellReply(ctx context.Context, req request) object {
	aborted := k.toAbort > 0
	k.toAbort = max(0, k.toAbort-1)
	switch req.Type {
	case "execute_request":
		reply := withContent(req, func(exec execution) object { return k.execute(ctx, req, exec, aborted) })
		reply["execution_count"] = len(k.history)
		return reply
	case "complete_request":
		return withContent(req, k.complete)
	case "inspect_request":
		return withContent(req, k.inspect)
	case "is_complete_request":
		return withContent(req, isComplete)
	case "history_request":
		return withContent(req, k.history.query)
	case "comm_info_request":
		return object{"status": "ok", "comms": object{}}
	case "comm_open":
		return withContent(req, func(comm map[string]json.RawMessage) object { // the kernel has no comms, so nobody is at this end
			k.publish(req.Header, "comm_close", object{"comm_id": comm["comm_id"], "data": object{}})
			return nil
		})
	}
	return k.controlReply(req)
}

// controlReply serves the requests that clients send on either shell or control.
func (k *kernel) controlReply(req request) object {
	switch req.Type {
	case "kernel_info_request":
		return k.info()
	case "interrupt_request":
		k.interrupt()
		return object{"status": "ok"}
	case "shutdown_request":
		return withContent(req, func(s struct{ Restart bool }) object {
			reply := object{"status": "ok", "restart": s.Restart}
			k.publish(req.Header, "shutdown_reply", reply) // for the other clients
			return reply
		})
	}
	return refusal(fmt.Errorf("%s is not supported on this channel", req.Type))
}

// respond sends the reply that serve makes, between busy and idle. Only a message
// whose type ends in _request has a reply.
func (k *kernel) respond(req request, serve func(request) object) {
	k.publish(req.Header, "status", object{"execution_state": "busy"})
	reply := serve(req)
	if name, ok := strings.CutSuffix(req.Type, "_request"); ok {
		req.from.Reply(k.codec.encode(req.Route, name+"_reply", req.Header, reply))
	}
	k.publish(req.Header, "status", object{"execution_state": "idle"})
	// Not earlier, or the sockets could close before those two are queued.
	if req.Type == "shutdown_request" && reply["status"] == "ok" {
		k.stop()
	}
}

// withContent calls serve with the request's content, if that is well formed.
func withContent[T any](req request, serve func(T) object) object {
	var content T
	if err := json.Unmarshal(req.Content, &content); err != nil {
		return refusal(err)
	}
	return serve(content)
}

func refusal(err error) object {
	return object{"status": "error", "ename": "bad request", "evalue": err.Error(), "traceback": []string{}}
}

func (k *kernel) info() object {
	return object{
		"status":                 "ok",
		"protocol_version":       protocolVersion,
		"implementation":         "snakelab",
		"implementation_version": k.Version,
		"banner":                 "snakelab " + k.Version + ": Go, with the Snake game preloaded. Try Sample(1).Run(), or :help.",
		"debugger":               false,
		"supported_features":     []string{},
		"help_links":             []object{{"text": "Go specification", "url": "https://go.dev/ref/spec"}},
		"language_info": object{
			"name":            "go",
			"version":         strings.TrimPrefix(runtime.Version(), "go"),
			"mimetype":        "text/x-go",
			"file_extension":  ".go",
			"pygments_lexer":  "go",
			"codemirror_mode": "go",
		},
	}
}

// A draft is a cell that is being typed. Jupyter counts its cursor in code
// points, and the evaluator in bytes.
type draft struct {
	Code   string `json:"code"`
	Cursor *int   `json:"cursor_pos"` // nil is the end
}

func (d draft) offset() int {
	if points := []rune(d.Code); d.Cursor != nil && *d.Cursor < len(points) {
		return len(string(points[:max(*d.Cursor, 0)]))
	}
	return len(d.Code)
}

func (d draft) cursorAt(offset int) int { return utf8.RuneCountInString(d.Code[:offset]) }

func (k *kernel) complete(d draft) object {
	completion := k.session.Complete(d.Code, d.offset())
	start, end := d.cursorAt(completion.Start), d.cursorAt(completion.End)
	matches, details := []string{}, []object{}
	for _, match := range completion.Matches {
		matches = append(matches, match.Text)
		details = append(details, object{"start": start, "end": end, "text": match.Text, "type": match.Kind, "signature": match.Detail})
	}
	return object{
		"status":       "ok",
		"matches":      matches,
		"cursor_start": start,
		"cursor_end":   end,
		"metadata":     object{"_jupyter_types_experimental": details}, // JupyterLab labels its menu from these
	}
}

func (k *kernel) inspect(d draft) object {
	text, found := k.session.Inspect(d.Code, d.offset())
	data := object{}
	if found {
		data["text/plain"] = text
	}
	return object{"status": "ok", "found": found, "data": data, "metadata": object{}}
}

func isComplete(d draft) object {
	switch {
	case eval.IsInvalid(d.Code):
		return object{"status": "invalid"}
	case eval.IsCompleteGo(d.Code):
		return object{"status": "complete"}
	}
	return object{"status": "incomplete", "indent": "\t"}
}

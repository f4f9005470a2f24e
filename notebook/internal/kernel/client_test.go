package kernel

import (
	"context"
	"encoding/json"
	"io"
	"net"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"

	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/literate"
)

const (
	testKey  = "secret"
	patience = 2 * time.Minute
)

// TestMain lets real Jupyter start this binary as its kernel.
func TestMain(m *testing.M) {
	eval.ServeIfWorker()
	if len(os.Args) == 4 && os.Args[1] == "kernel" {
		must(0, Run(context.Background(), os.Args[3], Options{Version: "test", Log: os.Stderr}))
		return
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// A testKernel is a kernel on loopback ports that the system chose.
type testKernel struct {
	*kernel
	listeners [channels]net.Listener
	stopped   chan struct{}
}

func startKernel(t *testing.T) *testKernel {
	k := &testKernel{
		kernel: must(newKernel(testKey, Options{Version: "test", Log: io.Discard, Library: literate.Library{FS: fstest.MapFS{
			"lesson.md": {Data: []byte("```go\nanswer := 42\nanswer\n```\n")},
		}}})),
		listeners: must(connection{Transport: "tcp", IP: "127.0.0.1"}.listen()),
		stopped:   make(chan struct{}),
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer close(k.stopped)
		defer k.session.Close()
		k.serve(ctx, k.listeners)
	}()
	t.Cleanup(func() { cancel(); <-k.stopped })
	return k
}

// A client speaks to a kernel as Jupyter does.
type client struct {
	*testing.T
	codec *codec
	conns [channels]*zmq4.Conn
}

func newClient(t *testing.T) *client { return startKernel(t).connect(t, "client") }

func (k *testKernel) connect(t *testing.T, identity string) *client {
	c := &client{T: t, codec: newCodec(testKey)}
	kinds := [channels]zmq4.SocketType{shell: zmq4.Dealer, control: zmq4.Dealer, stdin: zmq4.Dealer, iopub: zmq4.Sub, heartbeat: zmq4.Req}
	for ch, kind := range kinds {
		conn := must(net.Dial("tcp", k.listeners[ch].Addr().String()))
		t.Cleanup(func() { conn.Close() })
		if err := conn.SetDeadline(time.Now().Add(patience)); err != nil {
			t.Fatal(err)
		}
		c.conns[ch] = must(zmq4.Open(conn, null.Security(), kind, []byte(identity), false, nil))
	}
	c.sendFrames(iopub, [][]byte{{1}})
	welcome := c.receive(iopub)
	c.expect(welcome, "iopub_welcome", `{"subscription":""}`)
	if string(welcome.Parent) != "{}" {
		t.Errorf("the welcome has the parent %s", welcome.Parent)
	}
	return c
}

func (c *client) sendFrames(ch channel, frames [][]byte) {
	c.Helper()
	if err := c.conns[ch].SendMsg(zmq4.NewMsgFrom(frames...)); err != nil {
		c.Fatal(err)
	}
}

// send returns the header of what it sent.
func (c *client) send(ch channel, msgType string, content object) string {
	frames := c.codec.encode(nil, msgType, nil, content)
	c.sendFrames(ch, frames)
	return string(frames[2])
}

func (c *client) receive(ch channel) message {
	c.Helper()
	msg, err := c.conns[ch].RecvMsg()
	if err != nil {
		c.Fatal(err)
	}
	return must(c.codec.decode(msg.Frames))
}

// await returns the next broadcast of a type.
func (c *client) await(msgType string) message {
	for {
		if msg := c.receive(iopub); msg.Type == msgType {
			return msg
		}
	}
}

// broadcasts returns what was published for a request, between its busy and idle.
func (c *client) broadcasts(header string) []message {
	c.Helper()
	var all []message
	for {
		msg := c.receive(iopub)
		if string(msg.Parent) != header {
			continue
		}
		if field(msg, "execution_state") == "idle" {
			c.expect(all[0], "status", `{"execution_state":"busy"}`)
			return all[1:]
		}
		all = append(all, msg)
	}
}

func (c *client) request(ch channel, msgType string, content object) (reply message, published []message) {
	c.Helper()
	header := c.send(ch, msgType, content)
	published, reply = c.broadcasts(header), c.receive(ch)
	if string(reply.Parent) != header {
		c.Fatalf("%s answers %s, want %s", reply.Type, reply.Parent, header)
	}
	return reply, published
}

// run executes a cell that must succeed, and returns its outputs.
func (c *client) run(code string) []message {
	c.Helper()
	reply, published := c.request(shell, "execute_request", object{"code": code})
	c.expect(reply, "execute_reply", `{"status":"ok"}`)
	return published[1:]
}

// expect checks a message's type, and those fields of its content that want has.
func (c *client) expect(msg message, msgType, want string) {
	c.Helper()
	got, wanted := fields(msg.Content), fields([]byte(want))
	ok := msg.Type == msgType
	for name, value := range wanted {
		ok = ok && string(got[name]) == string(value)
	}
	if !ok {
		c.Fatalf("got %s %.400s, want %s %s", msg.Type, msg.Content, msgType, want)
	}
}

func (c *client) expectValue(code, want string) {
	c.Helper()
	c.expect(c.run(code)[0], "execute_result", `{"data":{"text/plain":"`+want+`"}}`)
}

func (c *client) expectTypes(messages []message, want string) {
	c.Helper()
	var types []string
	for _, msg := range messages {
		types = append(types, msg.Type)
	}
	if got := strings.Join(types, " "); got != want {
		c.Fatalf("published %q, want %q", got, want)
	}
}

func fields(content []byte) (all map[string]json.RawMessage) {
	return *must(&all, json.Unmarshal(content, &all))
}

// field returns the string at a path in a message's content, or "".
func field(msg message, path ...string) (text string) {
	value := msg.Content
	for _, name := range path {
		if value = fields(value)[name]; value == nil {
			return ""
		}
	}
	return *must(&text, json.Unmarshal(value, &text))
}

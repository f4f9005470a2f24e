package socket

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const patience = time.Minute

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func loopback() net.Listener { return must(net.Listen("tcp", "127.0.0.1:0")) }

// connect opens a bare connection, which says nothing by itself.
func connect(t *testing.T, l net.Listener) net.Conn {
	conn := must(net.Dial("tcp", l.Addr().String()))
	t.Cleanup(func() { conn.Close() })
	if err := conn.SetDeadline(time.Now().Add(patience)); err != nil {
		t.Fatal(err)
	}
	return conn
}

func dial(t *testing.T, l net.Listener, kind zmq4.SocketType, identity string) *zmq4.Conn {
	return must(zmq4.Open(connect(t, l), null.Security(), kind, []byte(identity), false, nil))
}

func send(t *testing.T, c *zmq4.Conn, frames ...string) {
	t.Helper()
	if err := c.SendMsg(zmq4.NewMsgFromString(frames)); err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, c *zmq4.Conn, frames ...string) {
	t.Helper()
	got := string(bytes.Join(must(c.RecvMsg()).Frames, []byte("|")))
	if want := strings.Join(frames, "|"); got != want {
		t.Fatalf("received %.40q, want %.40q", got, want)
	}
}

func expectHangUp(t *testing.T, conn net.Conn) {
	t.Helper()
	if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the connection is still open")
	}
}

func echoServer(t *testing.T) net.Listener {
	l := loopback()
	t.Cleanup(Serve(l, Replier, Sender.Send).Close)
	return l
}

func expectEcho(t *testing.T, l net.Listener) {
	t.Helper()
	c := dial(t, l, zmq4.Req, "")
	send(t, c, "", "ping")
	expect(t, c, "", "ping")
}

func TestProbesDoNotBlockClients(t *testing.T) {
	l := echoServer(t)
	connect(t, l)
	connect(t, l).Close()
	expectEcho(t, l)
}

func TestBadBytesEndOneConnection(t *testing.T) {
	greeting := "\xff" + strings.Repeat("\x00", 8) + "\x7f\x03\x00NULL" + strings.Repeat("\x00", 48)
	command := func(body string) string { return string([]byte{commandFlag, byte(len(body))}) + body }
	long := func(flags byte, size uint64) string {
		return string(binary.BigEndian.AppendUint64([]byte{flags | longFlag}, size))
	}
	ready := greeting + command("\x05READY\x0bSocket-Type\x00\x00\x00\x03REQ")
	l := echoServer(t)
	for name, input := range map[string]string{
		"another protocol":    strings.Repeat("GET / HTTP/1.1\r\n", 4),
		"empty command":       greeting + command(""),
		"truncated metadata":  greeting + command("\x05READY\x03abc"),
		"unknown socket type": greeting + command("\x05READY\x0bSocket-Type\x00\x00\x00\x03ODD"),
		"huge handshake":      greeting + long(commandFlag, 1<<62),
		"huge frame":          ready + long(0, 1<<62),
		"negative frame":      ready + long(0, 1<<63),
		"huge command":        ready + long(commandFlag, maxCommand+1),
		"large in sum":        ready + "\x01\x01x" + long(0, maxMessage),
		"endless frames":      ready + strings.Repeat("\x01\x00", maxFrames+1),
	} {
		t.Run(name, func(t *testing.T) {
			conn := connect(t, l)
			must(io.WriteString(conn, input))
			expectHangUp(t, conn)
			expectEcho(t, l)
		})
	}
}

func TestPingIsAnsweredAndIsNoData(t *testing.T) {
	c := dial(t, echoServer(t), zmq4.Req, "")
	if err := c.SendCmd(zmq4.CmdPing, []byte("\x00\x09context")); err != nil {
		t.Fatal(err)
	}
	if pong := must(c.RecvCmd()); pong.Name != zmq4.CmdPong || string(pong.Body) != "context" {
		t.Fatalf("got %s %q, want PONG with the context", pong.Name, pong.Body)
	}
	send(t, c, "", "data")
	expect(t, c, "", "data")
}

func TestFindKnowsPeersByIdentity(t *testing.T) {
	l := loopback()
	router := Serve(l, Router, Sender.Send)
	defer router.Close()
	dial(t, l, zmq4.Dealer, "first")
	second := dial(t, l, zmq4.Dealer, "second")
	for router.Find("second") == nil {
		time.Sleep(time.Millisecond)
	}
	router.Find("second").Send([][]byte{[]byte("hello")})
	expect(t, second, "hello")
	if router.Find("third") != nil {
		t.Error("found a peer that never connected")
	}
}

func publisher(t *testing.T) (*Socket, net.Listener) {
	l := loopback()
	pub := Serve(l, Publisher, func(from Sender, frames [][]byte) {
		from.Subscribe([][]byte{append([]byte("welcome "), frames[0][1:]...)})
	})
	t.Cleanup(pub.Close)
	return pub, l
}

func subscribe(t *testing.T, conn net.Conn, topic string) *zmq4.Conn {
	c := must(zmq4.Open(conn, null.Security(), zmq4.Sub, nil, false, nil))
	send(t, c, "\x01"+topic)
	expect(t, c, "welcome "+topic)
	return c
}

func TestNothingIsPublishedBeforeTheWelcome(t *testing.T) {
	pub, l := publisher(t)
	c := dial(t, l, zmq4.Sub, "late")
	for pub.Find("late") == nil {
		time.Sleep(time.Millisecond)
	}
	pub.Publish([][]byte{[]byte("turn")})
	send(t, c, "\x01")
	expect(t, c, "welcome ")
	pub.Publish([][]byte{[]byte("apple"), bytes.Repeat([]byte("a"), 255), bytes.Repeat([]byte("b"), 256)})
	expect(t, c, "apple", strings.Repeat("a", 255), strings.Repeat("b", 256))
}

func TestStalledSubscriberIsDroppedAndBlocksNobody(t *testing.T) {
	pub, l := publisher(t)
	stalled := connect(t, l)
	subscribe(t, stalled, "")
	reader := subscribe(t, connect(t, l), "")
	megabyte := make([]byte, 1<<20)
	for range 3 * maxBacklog / len(megabyte) {
		pub.Publish([][]byte{megabyte})
		must(reader.RecvMsg())
	}
	expectHangUp(t, stalled)
}

func TestCloseDeliversWhatIsQueued(t *testing.T) {
	pub, l := publisher(t)
	c := subscribe(t, connect(t, l), "")
	for i := range 1000 {
		pub.Publish([][]byte{[]byte(strconv.Itoa(i))})
	}
	pub.Close()
	for i := range 1000 {
		expect(t, c, strconv.Itoa(i))
	}
}

package socket

import (
	"fmt"
	"net"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
	"github.com/go-zeromq/zmq4/security/null"
)

const (
	handshakeTime = 30 * time.Second
	// maxBacklog is how many bytes may wait for one peer. A peer that falls
	// further behind is disconnected, and its ZeroMQ reconnects by itself.
	maxBacklog = 64 << 20
	// frameCost is charged for each queued frame, so that empty ones count too.
	frameCost = 64
)

// A Peer is one client's connection to a Socket.
type Peer struct {
	socket *Socket
	number int // its place in the order of handshakes; 0 before its own
	link   *link
	zmtp   *zmq4.Conn
	topics map[string]bool // its subscriptions, guarded by its Socket's mu

	mu      sync.Mutex
	changed sync.Cond
	queue   []zmq4.Msg
	backlog int  // the cost of queue
	ending  bool // nothing more is queued
}

func newPeer(s *Socket, conn net.Conn) *Peer {
	p := &Peer{socket: s, link: newLink(conn), topics: map[string]bool{}}
	p.changed.L = &p.mu
	return p
}

func (p *Peer) shakeHands(kind zmq4.SocketType) (err error) {
	// zmq4 panics on truncated metadata and on a socket type that it does not know.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("malformed handshake: %v", cause)
		}
	}()
	timeout := time.AfterFunc(handshakeTime, p.drop)
	defer timeout.Stop()
	if p.zmtp, err = zmq4.Open(p.link, null.Security(), kind, nil, true, nil); err != nil {
		return err
	}
	p.link.establish(func(context []byte) {
		p.enqueue(zmq4.Msg{Type: zmq4.CmdMsg, Frames: [][]byte{context}})
	})
	return nil
}

// Identity is the name that the client gave its socket, which may be empty.
func (p *Peer) Identity() string { return p.zmtp.Peer.Meta["Identity"] }

// Send queues a message and never blocks. The frames must not change afterwards.
func (p *Peer) Send(frames [][]byte) { p.enqueue(zmq4.NewMsgFrom(frames...)) }

func (p *Peer) enqueue(msg zmq4.Msg) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.backlog > maxBacklog {
		p.link.Close()
		p.queue, p.backlog, p.ending = nil, 0, true
	}
	if !p.ending {
		p.queue = append(p.queue, msg)
		for _, frame := range msg.Frames {
			p.backlog += frameCost + len(frame)
		}
	}
	p.changed.Signal()
}

// take waits for messages and returns all of them, or none at the end.
func (p *Peer) take() []zmq4.Msg {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.queue) == 0 && !p.ending {
		p.changed.Wait()
	}
	batch := p.queue
	p.queue, p.backlog = nil, 0
	return batch
}

// write is the connection's only writer after the handshake.
func (p *Peer) write() {
	defer p.drop()
	for batch := p.take(); len(batch) > 0; batch = p.take() {
		for _, msg := range batch {
			if p.writeOne(msg) != nil {
				return
			}
		}
		if p.link.out.Flush() != nil {
			return
		}
	}
}

func (p *Peer) writeOne(msg zmq4.Msg) error {
	if msg.Type == zmq4.CmdMsg {
		return p.zmtp.SendCmd(zmq4.CmdPong, msg.Frames[0])
	}
	return p.zmtp.SendMsg(msg)
}

// finish ends the connection once its queue is written.
func (p *Peer) finish() {
	_ = p.link.SetWriteDeadline(time.Now().Add(linger)) // fails only if it has ended already
	p.mu.Lock()
	defer p.mu.Unlock()
	p.ending = true
	p.changed.Signal()
}

// drop ends the connection now.
func (p *Peer) drop() {
	p.link.Close()
	p.finish()
}

// A Sender is the client behind one message, which may outlive the connection.
type Sender struct {
	peer  *Peer
	joins int // the handshakes before the message
}

// Sender returns the sender of the message that p has just delivered.
func (p *Peer) Sender() Sender {
	p.socket.mu.Lock()
	defer p.socket.mu.Unlock()
	return Sender{p, p.socket.joins}
}

// Identity is like [Peer.Identity].
func (s Sender) Identity() string { return s.peer.Identity() }

// Reply is like [Peer.Send]. If a client has connected under the sender's identity
// since the message, it is the sender come back, and the reply goes to it.
func (s Sender) Reply(frames [][]byte) {
	to := s.peer
	if newest := to.socket.Find(s.Identity()); s.Identity() != "" && newest != nil && newest.number > s.joins {
		to = newest
	}
	to.Send(frames)
}

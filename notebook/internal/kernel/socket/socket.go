// Package socket is the listening side of the three ZeroMQ patterns that a Jupyter kernel needs.
//
// Each peer has its own goroutines and its own bounded queue, so none holds up the rest. The sockets
// of go-zeromq/zmq4 do not promise that, and its connections allocate whatever a frame's header claims.
package socket

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"net"
	"slices"
	"sync"
	"time"
)

const (
	handshakeTime = 30 * time.Second
	linger        = time.Second           // how long Close waits for a peer to take its last messages
	acceptPause   = 50 * time.Millisecond // keeps a process that is out of descriptors from spinning

	// A peer for which more bytes wait is disconnected, and its ZeroMQ reconnects by itself.
	maxBacklog = 64 << 20
)

// Kind is the type of a socket, as ZeroMQ names it.
type Kind string

// The kinds. A Publisher's peers send it their subscriptions: the byte 1, and then a topic.
const (
	Router    Kind = "ROUTER"
	Replier   Kind = "REP"
	Publisher Kind = "XPUB"
)

// A Socket serves the peers that connect to one listener.
type Socket struct {
	listener net.Listener
	kind     Kind
	receive  func(Sender, [][]byte)
	stop     context.CancelFunc
	serving  sync.WaitGroup

	mu    sync.Mutex
	peers []*Peer // in the order of their handshakes
	joins int     // how many handshakes there have been
}

// Serve calls receive with each message on its peer's own goroutine, so a call that blocks holds back that peer alone.
func Serve(listener net.Listener, kind Kind, receive func(from Sender, frames [][]byte)) *Socket {
	ctx, stop := context.WithCancel(context.Background())
	s := &Socket{listener: listener, kind: kind, receive: receive, stop: stop}
	s.serving.Go(func() {
		for conn, err := listener.Accept(); !errors.Is(err, net.ErrClosed); conn, err = listener.Accept() {
			if err != nil {
				time.Sleep(acceptPause)
				continue
			}
			s.serving.Go(func() { s.serve(ctx, conn) })
		}
	})
	return s
}

// Close stops listening, delivers what is queued to each peer that takes it
// within a second, and waits until every call of receive has returned.
func (s *Socket) Close() {
	s.listener.Close()
	s.stop()
	s.serving.Wait()
}

// serve reads from one peer, from its handshake to its end.
func (s *Socket) serve(ctx context.Context, conn net.Conn) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	p, in := &Peer{conn: conn, wake: make(chan struct{}, 1)}, bufio.NewReader(conn)
	p.enqueue(handshake(s.kind))
	s.serving.Go(func() { p.write(ctx) })
	timeout := time.AfterFunc(handshakeTime, hangUp)
	identity, ok := readHandshake(in, s.kind)
	timeout.Stop()
	if !ok {
		return
	}
	p.Identity = identity
	s.join(p)
	defer s.leave(p)

	var frames [][]byte
	for room := maxMessage; len(frames) < maxFrames; {
		flags, body, err := readFrame(in, room)
		switch {
		case err != nil:
			return
		case flags&commandFlag != 0:
			if rest, ok := bytes.CutPrefix(body, []byte(ping)); ok && len(rest) >= 2 {
				p.enqueue(appendFrame(nil, commandFlag, append([]byte(pong), rest[2:]...)))
			}
		case flags&moreFlag != 0:
			frames, room = append(frames, body), room-len(body)
		default:
			s.mu.Lock()
			from := Sender{p, s, s.joins}
			s.mu.Unlock()
			s.receive(from, append(frames, body))
			frames, room = nil, maxMessage
		}
	}
}

func (s *Socket) join(p *Peer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.joins++
	p.number, s.peers = s.joins, append(s.peers, p)
}

func (s *Socket) leave(p *Peer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.peers = slices.DeleteFunc(s.peers, func(other *Peer) bool { return other == p })
}

// Find returns the newest peer that has the given identity, or nil.
func (s *Socket) Find(identity string) *Peer {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range slices.Backward(s.peers) {
		if p.Identity == identity {
			return p
		}
	}
	return nil
}

// Publish sends a message to each peer that has subscribed. It is the subscriber's ZeroMQ that sorts out the topics.
func (s *Socket) Publish(frames [][]byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.peers {
		if p.subscribed {
			p.Send(frames)
		}
	}
}

// A Sender is the client behind one message, which may outlive the connection.
type Sender struct {
	*Peer
	socket *Socket
	joins  int // the handshakes before the message
}

// Subscribe sends the peer a welcome, and after it all that is published.
func (s Sender) Subscribe(welcome [][]byte) {
	s.socket.mu.Lock()
	defer s.socket.mu.Unlock()
	s.subscribed = true
	s.Send(welcome)
}

// Reply is like [Peer.Send]. If a client has connected under the sender's identity
// since the message, it is the sender come back, and the reply goes to it.
func (s Sender) Reply(frames [][]byte) {
	to := s.Peer
	if newest := s.socket.Find(s.Identity); s.Identity != "" && newest != nil && newest.number > s.joins {
		to = newest
	}
	to.Send(frames)
}

// A Peer is one client's connection to a Socket.
type Peer struct {
	Identity   string // the name that the client gave its socket, which may be empty
	number     int    // its place in the order of handshakes
	subscribed bool   // guarded by its Socket's mu
	conn       net.Conn
	wake       chan struct{} // tells write of the backlog

	mu      sync.Mutex
	backlog []byte
}

// Send queues a message and never blocks.
func (p *Peer) Send(frames [][]byte) {
	var data []byte
	for _, frame := range frames[:len(frames)-1] {
		data = appendFrame(data, moreFlag, frame)
	}
	p.enqueue(appendFrame(data, 0, frames[len(frames)-1]))
}

func (p *Peer) enqueue(data []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.backlog) > maxBacklog {
		p.conn.Close()
		p.backlog = nil
	}
	p.backlog = append(p.backlog, data...)
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// write is the connection's only writer. Once ctx ends, it writes what is left and closes the connection.
func (p *Peer) write(ctx context.Context) {
	defer p.conn.Close()
	context.AfterFunc(ctx, func() { _ = p.conn.SetWriteDeadline(time.Now().Add(linger)) }) // fails only if it is closed
	for last := false; !last; {
		select {
		case <-p.wake:
		case <-ctx.Done():
			last = true
		}
		p.mu.Lock()
		data := p.backlog
		p.backlog = nil
		p.mu.Unlock()
		if _, err := p.conn.Write(data); err != nil {
			return
		}
	}
}

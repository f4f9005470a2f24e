// Package socket is the listening side of the three ZeroMQ patterns that a
// Jupyter kernel needs: ROUTER, XPUB and REP.
//
// zmq4 does the handshake and the framing of each connection. Its own sockets
// are not used, because they let one peer hold up the rest: they shake hands
// inside the accept loop and write to all subscribers in turn. Here each peer
// has its own goroutines and its own bounded queue.
package socket

import (
	"context"
	"errors"
	"net"
	"sync"
	"time"

	"github.com/go-zeromq/zmq4"
)

const (
	// linger is how long Close waits for a peer to take its last messages.
	linger = time.Second
	// acceptPause keeps a process that is out of descriptors from spinning.
	acceptPause = 50 * time.Millisecond
)

// A Socket serves the peers that connect to one listener.
type Socket struct {
	listener net.Listener
	kind     zmq4.SocketType
	receive  func(*Peer, [][]byte)
	serving  sync.WaitGroup

	mu     sync.Mutex
	peers  map[*Peer]bool // true once the handshake is done
	joined chan struct{}  // closed and replaced after each handshake
	joins  int            // how many handshakes there have been
	closed bool
}

// Router serves a ROUTER socket. It calls receive with each message on its
// peer's own goroutine, so a call that blocks holds back that peer alone.
func Router(listener net.Listener, receive func(from *Peer, frames [][]byte)) *Socket {
	return newSocket(listener, zmq4.Router).serve(receive)
}

// Echo serves a REP socket that answers each message with itself.
func Echo(listener net.Listener) *Socket {
	return newSocket(listener, zmq4.Rep).serve((*Peer).Send)
}

func newSocket(listener net.Listener, kind zmq4.SocketType) *Socket {
	return &Socket{listener: listener, kind: kind, peers: map[*Peer]bool{}, joined: make(chan struct{})}
}

func (s *Socket) serve(receive func(*Peer, [][]byte)) *Socket {
	s.receive = receive
	s.serving.Go(s.accept)
	return s
}

func (s *Socket) accept() {
	for {
		conn, err := s.listener.Accept()
		switch {
		case errors.Is(err, net.ErrClosed):
			return
		case err != nil:
			time.Sleep(acceptPause)
		default:
			s.admit(newPeer(s, conn))
		}
	}
}

func (s *Socket) admit(p *Peer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		p.drop()
		return
	}
	s.peers[p] = false
	s.serving.Go(func() { s.attend(p) })
}

// attend serves one peer from its handshake to its end.
func (s *Socket) attend(p *Peer) {
	defer s.forget(p)
	if p.shakeHands(s.kind) != nil || !s.join(p) {
		return
	}
	s.serving.Go(p.write)
	for {
		msg, err := p.zmtp.RecvMsg()
		if err != nil {
			return
		}
		s.receive(p, msg.Frames)
	}
}

func (s *Socket) join(p *Peer) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.peers[p] = true
	s.joins++
	p.number = s.joins
	close(s.joined)
	s.joined = make(chan struct{})
	return !s.closed
}

func (s *Socket) forget(p *Peer) {
	p.drop()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.peers, p)
}

// Await returns the peer that has the given identity, once it has connected.
func (s *Socket) Await(ctx context.Context, identity string) (*Peer, error) {
	for {
		p, joined := s.find(identity)
		if p != nil {
			return p, nil
		}
		select {
		case <-joined:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// find returns the newest peer that has the given identity.
func (s *Socket) find(identity string) (newest *Peer, joined <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for p, ready := range s.peers {
		if ready && p.Identity() == identity && (newest == nil || p.number > newest.number) {
			newest = p
		}
	}
	return newest, s.joined
}

// Close stops listening, delivers what is queued to each peer that takes it
// within a second, and waits until every call of receive has returned.
func (s *Socket) Close() {
	s.listener.Close()
	s.mu.Lock()
	s.closed = true
	for p, ready := range s.peers {
		if ready {
			p.finish()
		} else {
			p.drop()
		}
	}
	s.mu.Unlock()
	s.serving.Wait()
}

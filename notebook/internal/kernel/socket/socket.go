// Package socket is the listening side of the three ZeroMQ patterns that a
// Jupyter kernel needs: ROUTER, XPUB and REP.
//
// zmq4 does the handshake and the framing of each connection. Its own sockets
// are not used, because they let one peer hold up the rest: they shake hands
// inside the accept loop and write to all subscribers in turn. Here each peer
// has its own goroutines and its own bounded queue.
package socket

import (
	"errors"
	"net"
	"strings"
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
	peers  map[*Peer]bool
	joins  int // how many handshakes there have been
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
	return &Socket{listener: listener, kind: kind, peers: map[*Peer]bool{}}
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
	s.peers[p] = true
	s.serving.Go(func() { s.servePeer(p) })
}

// servePeer serves one peer from its handshake to its end.
func (s *Socket) servePeer(p *Peer) {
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
	s.joins++
	p.number = s.joins
	return !s.closed
}

func (s *Socket) forget(p *Peer) {
	p.drop()
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.peers, p)
}

// Find returns the newest peer that has the given identity, or nil.
func (s *Socket) Find(identity string) (newest *Peer) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for p := range s.peers {
		if p.number > 0 && p.Identity() == identity && (newest == nil || p.number > newest.number) {
			newest = p
		}
	}
	return newest
}

// Close stops listening, delivers what is queued to each peer that takes it
// within a second, and waits until every call of receive has returned.
func (s *Socket) Close() {
	s.listener.Close()
	s.mu.Lock()
	s.closed = true
	for p := range s.peers {
		if p.number > 0 {
			p.finish()
		} else {
			p.drop()
		}
	}
	s.mu.Unlock()
	s.serving.Wait()
}

// Past these limits a subscription is ignored. Jupyter's clients make one, to
// the empty topic.
const (
	maxTopics    = 64
	maxTopicSize = 1024
)

// A Publisher is an XPUB socket.
type Publisher struct {
	*Socket
	welcome func(topic string) [][]byte
}

// NewPublisher serves an XPUB socket. The first message that a subscription
// brings is the one that welcome makes for it.
func NewPublisher(listener net.Listener, welcome func(topic string) [][]byte) *Publisher {
	pub := &Publisher{Socket: newSocket(listener, zmq4.XPub), welcome: welcome}
	pub.serve(pub.subscribe)
	return pub
}

// subscribe reads a subscriber's message: 1 or 0 for on or off, then the topic.
func (pub *Publisher) subscribe(p *Peer, frames [][]byte) {
	if len(frames) != 1 || len(frames[0]) == 0 || len(frames[0]) > maxTopicSize {
		return
	}
	pub.mu.Lock()
	defer pub.mu.Unlock()
	switch on, topic := frames[0][0], string(frames[0][1:]); {
	case on == 0:
		delete(p.topics, topic)
	case on == 1 && len(p.topics) < maxTopics:
		p.topics[topic] = true
		p.Send(pub.welcome(topic))
	}
}

// Publish queues a message for each peer that subscribed to a prefix of its
// first frame. It never blocks.
func (pub *Publisher) Publish(frames [][]byte) {
	pub.mu.Lock()
	defer pub.mu.Unlock()
	for p := range pub.peers {
		for topic := range p.topics {
			if strings.HasPrefix(string(frames[0]), topic) {
				p.Send(frames)
				break
			}
		}
	}
}

package socket

import (
	"net"
	"strings"

	"github.com/go-zeromq/zmq4"
)

// Past these limits a subscription is ignored. Jupyter's clients make one, to
// the empty topic.
const (
	maxTopics    = 64
	maxTopicSize = 1024
)

// A Publisher is an XPUB socket.
type Publisher struct {
	socket  *Socket
	welcome func(topic string) [][]byte
}

// NewPublisher serves an XPUB socket. The first message that a subscription
// brings is the one that welcome makes for it.
func NewPublisher(listener net.Listener, welcome func(topic string) [][]byte) *Publisher {
	pub := &Publisher{socket: newSocket(listener, zmq4.XPub), welcome: welcome}
	pub.socket.serve(pub.subscribe)
	return pub
}

// subscribe reads a subscriber's message: 1 or 0 for on or off, then the topic.
func (pub *Publisher) subscribe(p *Peer, frames [][]byte) {
	if len(frames) != 1 || len(frames[0]) == 0 || len(frames[0]) > maxTopicSize {
		return
	}
	pub.socket.mu.Lock()
	defer pub.socket.mu.Unlock()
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
	pub.socket.mu.Lock()
	defer pub.socket.mu.Unlock()
	for p := range pub.socket.peers {
		for topic := range p.topics {
			if strings.HasPrefix(string(frames[0]), topic) {
				p.Send(frames)
				break
			}
		}
	}
}

// Close is like [Socket.Close].
func (pub *Publisher) Close() { pub.socket.Close() }

package socket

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
	if newest, _ := to.socket.find(s.Identity()); s.Identity() != "" && newest != nil && newest.number > s.joins {
		to = newest
	}
	to.Send(frames)
}

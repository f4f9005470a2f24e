package socket

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"net"
)

// MaxMessage is the size in bytes past which a message ends its connection. It
// leaves room for a cell that holds the largest game, escaped as JSON.
const MaxMessage = 64 << 20

const (
	maxFrames  = 1024
	maxCommand = 4096 // the longest that matters is READY, with a 255-byte identity

	// The layout of ZMTP 3: a greeting, then frames of flags, size and body.
	greetingSize = 64
	moreFlag     = 1
	longFlag     = 2
	commandFlag  = 4
)

var errTooLarge = errors.New("message too large")

// A link is the connection as zmq4 sees it. zmq4 allocates whatever a frame's
// header claims, and hands ZMTP commands on as if they were data, so the link
// reads each header first: it refuses the oversized, and keeps the commands.
type link struct {
	net.Conn
	in   *bufio.Reader
	out  *bufio.Writer        // nil during the handshake
	pong func(context []byte) // nil during the handshake

	cleared      int // bytes that zmq4 may read before the next header
	frames, size int // of the message so far
}

func newLink(conn net.Conn) *link {
	return &link{Conn: conn, in: bufio.NewReader(conn), cleared: greetingSize}
}

// establish ends the handshake. From here on writes wait for a flush, since
// zmq4 makes two for each frame, and each PING is passed to pong.
func (l *link) establish(pong func(context []byte)) {
	l.out = bufio.NewWriterSize(l.Conn, 32<<10)
	l.pong = pong
}

func (l *link) Write(p []byte) (int, error) {
	if l.out == nil {
		return l.Conn.Write(p)
	}
	return l.out.Write(p)
}

func (l *link) Read(p []byte) (int, error) {
	for l.cleared == 0 {
		if err := l.inspectFrame(); err != nil {
			return 0, err
		}
	}
	n, err := l.in.Read(p[:min(len(p), l.cleared)])
	l.cleared -= n
	return n, err
}

func (l *link) inspectFrame() error {
	header, size, err := l.peekHeader()
	if err != nil {
		return err
	}
	flags := header[0]
	isCommand := flags&commandFlag != 0
	if size > uint64(MaxMessage-l.size) || l.frames == maxFrames || isCommand && size > maxCommand {
		return errTooLarge
	}
	if isCommand && l.pong != nil {
		return l.takeCommand(len(header), int(size))
	}
	l.cleared = len(header) + int(size)
	l.frames, l.size = l.frames+1, l.size+int(size)
	if flags&moreFlag == 0 {
		l.frames, l.size = 0, 0
	}
	return nil
}

func (l *link) peekHeader() (header []byte, size uint64, err error) {
	if header, err = l.in.Peek(2); err != nil {
		return nil, 0, err
	}
	if header[0]&longFlag == 0 {
		return header, uint64(header[1]), nil
	}
	if header, err = l.in.Peek(9); err != nil {
		return nil, 0, err
	}
	return header, binary.BigEndian.Uint64(header[1:]), nil
}

func (l *link) takeCommand(headerSize, size int) error {
	frame := make([]byte, headerSize+size)
	if _, err := io.ReadFull(l.in, frame); err != nil {
		return err
	}
	const ttlSize = 2
	if body, ok := bytes.CutPrefix(frame[headerSize:], []byte("\x04PING")); ok && len(body) >= ttlSize {
		l.pong(body[ttlSize:])
	}
	return nil
}

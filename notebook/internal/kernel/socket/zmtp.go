package socket

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
)

// ZMTP 3.0 is a greeting, and then frames of flags, size and body. A frame is part of a message, or else a command.
const (
	moreFlag    = 1
	longFlag    = 2 // the size takes eight bytes, not one
	commandFlag = 4

	ready = "\x05READY" // followed by properties: a name and a value, each after its size
	ping  = "\x04PING"  // followed by two bytes of time, and what the answer repeats
	pong  = "\x04PONG"
)

// A larger message ends its connection. There is room for a cell that holds the largest game, escaped as JSON.
const (
	maxMessage = 64 << 20
	maxFrames  = 1024
	maxCommand = 4096 // the longest that matters is READY, with a 255-byte identity
)

var (
	// greeting has the signature, the version, and from its 12th byte the security mechanism.
	greeting = "\xff\x00\x00\x00\x00\x00\x00\x00\x00\x7f\x03\x00NULL" + strings.Repeat("\x00", 48)
	partners = map[Kind][]string{Router: {"REQ", "DEALER", "ROUTER"}, Replier: {"REQ", "DEALER"}, Publisher: {"SUB", "XSUB"}}

	errProtocol = errors.New("the peer breaks ZMTP or its limits")
)

func appendFrame(data []byte, flags byte, body []byte) []byte {
	if len(body) > math.MaxUint8 {
		return append(binary.BigEndian.AppendUint64(append(data, flags|longFlag), uint64(len(body))), body...)
	}
	return append(append(data, flags, byte(len(body))), body...)
}

// handshake returns the first bytes that a socket sends.
func handshake(kind Kind) []byte {
	properties := binary.BigEndian.AppendUint32([]byte(ready+"\x0bSocket-Type"), uint32(len(kind)))
	return appendFrame([]byte(greeting), commandFlag, append(properties, kind...))
}

// readHandshake returns the name that the client gave its socket, which may be empty.
func readHandshake(in *bufio.Reader, kind Kind) (identity string, ok bool) {
	theirs := make([]byte, len(greeting))
	if _, err := io.ReadFull(in, theirs); err != nil || theirs[0] != greeting[0] || string(theirs[12:32]) != greeting[12:32] {
		return "", false
	}
	_, command, _ := readFrame(in, maxCommand)
	rest, ok := strings.CutPrefix(string(command), ready)
	properties := map[string]string{}
	for ok && rest != "" {
		var name string
		if name, rest, ok = cutSized(rest, 1); ok {
			properties[strings.ToLower(name)], rest, ok = cutSized(rest, 4)
		}
	}
	return properties["identity"], ok && slices.Contains(partners[kind], properties["socket-type"])
}

// cutSized takes from text a field whose first width bytes are its size.
func cutSized(text string, width int) (field, rest string, ok bool) {
	if len(text) < width || sizeOf([]byte(text[:width])) > uint64(len(text)-width) {
		return "", "", false
	}
	end := width + int(sizeOf([]byte(text[:width])))
	return text[width:end], text[end:], true
}

func sizeOf(bigEndian []byte) (size uint64) {
	for _, b := range bigEndian {
		size = size<<8 | uint64(b)
	}
	return size
}

// readFrame refuses a frame of more than limit bytes before it makes room for it.
func readFrame(in *bufio.Reader, limit int) (flags byte, body []byte, err error) {
	if flags, err = in.ReadByte(); err != nil {
		return 0, nil, err
	}
	size := make([]byte, 1)
	if flags&longFlag != 0 {
		size = make([]byte, 8)
	}
	if flags&commandFlag != 0 {
		limit = maxCommand
	}
	if _, err := io.ReadFull(in, size); err != nil || sizeOf(size) > uint64(limit) {
		return 0, nil, errProtocol
	}
	body = make([]byte, sizeOf(size))
	_, err = io.ReadFull(in, body)
	return flags, body, err
}

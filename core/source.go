package core

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf16"

	"snakelab/internal/text"
)

// A source holds the input from the end of the last game on, and fetches more only when asked to.
type source struct {
	reader io.Reader
	text   []byte // a part of room
	room   []byte
	err    error // from reader, once text has all that came before it
}

var errTooBig = text.Errorf("a game's text is past the limit of %v MiB", maxGameBytes>>20)

// fetch lengthens s.text, unless the input has ended or the text is past the limit.
func (s *source) fetch() bool {
	if s.err != nil || len(s.text) > maxGameBytes {
		return false
	}
	if len(s.text) == cap(s.text) {
		if len(s.text) > len(s.room)/2 {
			s.room = make([]byte, 2*len(s.room))
		}
		s.text = s.room[:copy(s.room, s.text)]
	}
	var n int
	n, s.err = io.ReadAtLeast(s.reader, s.text[len(s.text):cap(s.text)], 1)
	s.text = s.text[:len(s.text)+n]
	return n > 0
}

// has reports whether the input has a byte at an offset, which is at most len(s.text).
func (s *source) has(offset int) bool { return offset < len(s.text) || s.fetch() }

// fetchAll fetches the rest of the input, up to the limit.
func (s *source) fetchAll() {
	for s.fetch() {
	}
}

// dropMark removes a byte order mark. After that of UTF-16 it reads the whole input, and decodes it.
func (s *source) dropMark() {
	if s.has(0) && s.has(1) && (string(s.text[:2]) == "\xff\xfe" || string(s.text[:2]) == "\xfe\xff") {
		if s.fetchAll(); len(s.text) > maxGameBytes {
			s.text, s.err = nil, errTooBig
		}
		units := make([]uint16, len(s.text)/2)
		for i := range units {
			high := int(s.text[0] & 1) // which of a unit's two bytes
			units[i] = uint16(s.text[2*i+high])<<8 | uint16(s.text[2*i+1-high])
		}
		s.text = []byte(string(utf16.Decode(units)))
	}
	s.text = bytes.TrimPrefix(s.text, []byte("\ufeff"))
}

// A cursor goes down the lines of a source. A copy of it looks ahead.
type cursor struct {
	*source
	line              // the last one that is not blank
	next, passed int  // the offset of the next line, and how many lines lie before it
	fencedBelow  bool // whether a fence is open there
	failure      error
}

// nextLine moves to the next line that is not blank. A line ends in LF, CRLF or CR, or with the input.
func (c *cursor) nextLine() bool {
	for c.failure == nil && c.has(c.next) {
		start, end := c.next, c.next
		for c.has(end) && c.text[end] != '\n' && c.text[end] != '\r' {
			end++
		}
		if c.next = min(end+1, len(c.text)); c.next > end && c.text[end] == '\r' && c.has(c.next) && c.text[c.next] == '\n' {
			c.next++
		}
		if c.passed++; c.next > maxGameBytes {
			c.failure = atLine(c.passed, errTooBig)
		} else if raw := string(c.text[start:end]); strings.ContainsFunc(raw, func(r rune) bool { return plainRune(r) > ' ' }) {
			apart := c.size == 0
			c.line, c.fencedBelow = cutLine(raw, c.fencedBelow)
			c.number, c.apart = c.passed, apart
			return true
		}
	}
	if c.failure == nil && c.err != io.EOF { //nolint:errorlint // a reader returns io.EOF itself
		c.failure = c.err
	}
	return false
}

// nextData moves to the next line with data and returns it, or an empty line if there is none.
func (c *cursor) nextData() line {
	for c.nextLine() {
		if c.words > 0 {
			return c.line
		}
	}
	return line{}
}

func atLine(number int, err error) error { return text.Errorf("line %v: %v", number, err) }

package core

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"snakelab/internal/text"
)

// A source holds the input from the end of the last game on, in UTF-8, and fetches more only when asked to.
type source struct {
	reader io.Reader
	buffer bytes.Buffer
	text   []byte // what buffer holds
	err    error  // from reader, once text has all that came before it

	isUTF16  bool
	highByte int // which of the two bytes of a UTF-16 unit
}

var errTooBig = text.Errorf("a game's text is past the limit of %v MiB", maxGameBytes>>20)

var highByteAfter = map[string]int{"\xfe\xff": 0, "\xff\xfe": 1}

// start fetches the first piece of the input, and takes the encoding from its byte order mark.
func (s *source) start() {
	s.buffer.Grow(2 << 10) // enough for a game within the problem's limits
	s.fetch()
	s.highByte, s.isUTF16 = highByteAfter[string(s.text[:min(len(s.text), 2)])]
	if s.decode(0); bytes.HasPrefix(s.text, []byte("\ufeff")) {
		s.drop(len("\ufeff"))
	}
}

// fetch lengthens s.text, unless the input has ended or the text is past the limit.
func (s *source) fetch() bool {
	before := len(s.text)
	if s.err == nil && before <= maxGameBytes {
		_, s.err = io.CopyN(&s.buffer, s.reader, 64<<10)
		s.decode(before)
	}
	return len(s.text) > before
}

// decode brings s.text up to date with the bytes that the buffer has gained from an offset on.
func (s *source) decode(offset int) {
	if s.isUTF16 {
		decoded := fromUTF16(s.buffer.Bytes()[offset:], s.highByte)
		s.buffer.Truncate(offset)
		s.buffer.Write(decoded)
	}
	s.text = s.buffer.Bytes()
}

// fromUTF16 goes straight to bytes, since the way through utf16.Decode takes most of a batch's time.
// A pair of surrogates that lies across two pieces becomes two U+FFFD, which only a note can hold.
func fromUTF16(raw []byte, highByte int) []byte {
	unit := func(i int) rune { return rune(raw[i+highByte])<<8 | rune(raw[i+1-highByte]) }
	decoded := make([]byte, 0, len(raw)/2)
	for i := 0; i+1 < len(raw); i += 2 {
		r := unit(i)
		if utf16.IsSurrogate(r) && i+3 < len(raw) && utf16.DecodeRune(r, unit(i+2)) != utf8.RuneError {
			r, i = utf16.DecodeRune(r, unit(i+2)), i+2
		}
		decoded = utf8.AppendRune(decoded, r)
	}
	return decoded
}

// drop forgets the first n bytes of s.text.
func (s *source) drop(n int) {
	s.buffer.Next(n)
	s.text = s.buffer.Bytes()
}

// has reports whether the input has a byte at an offset, which is at most len(s.text).
func (s *source) has(offset int) bool { return offset < len(s.text) || s.fetch() }

// fetchAll fetches the rest of the input, up to the limit.
func (s *source) fetchAll() {
	for s.fetch() {
	}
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

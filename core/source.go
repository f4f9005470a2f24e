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
	mark   string // the input's first two bytes, which may be the byte order mark of UTF-16
	half   rune   // the first half of a pair of surrogates, which may end a piece
	err    error  // from reader, once text has all that came before it
}

const pieceBytes = 64 << 10

var highByteAfter = map[string]int{"\xfe\xff": 0, "\xff\xfe": 1}

// fetch lengthens s.text, unless the input has ended or the text is past the limit.
func (s *source) fetch() bool {
	before := len(s.text)
	if s.err != nil || before > maxGameBytes {
		return false
	}
	_, s.err = io.CopyN(&s.buffer, s.reader, pieceBytes)
	piece := s.buffer.Bytes()[before:]
	if s.mark == "" {
		s.mark = string(piece[:min(len(piece), 2)])
	}
	if high, isUTF16 := highByteAfter[s.mark]; isUTF16 {
		decoded := make([]byte, 0, len(piece)/2)
		for i := 0; i+1 < len(piece); i += 2 {
			switch unit := rune(piece[i+high])<<8 | rune(piece[i+1-high]); {
			case !utf16.IsSurrogate(unit):
				decoded = utf8.AppendRune(decoded, unit)
			case unit < 0xdc00:
				s.half = unit
			default:
				decoded = utf8.AppendRune(decoded, utf16.DecodeRune(s.half, unit))
			}
		}
		s.buffer.Truncate(before)
		s.buffer.Write(decoded)
	}
	s.text = s.buffer.Bytes()
	return len(s.text) > before
}

// fetchAll fetches the rest of the input, up to the limit.
func (s *source) fetchAll() {
	for s.fetch() {
	}
}

// has reports whether the input has a byte at an offset, which is at most len(s.text).
func (s *source) has(offset int) bool { return offset < len(s.text) || s.fetch() }

// A cursor goes down the lines of a source. A copy of it looks ahead.
type cursor struct {
	*source
	line              // the last one that is not blank
	next, passed int  // the offset of the next line, and how many lines lie before it
	fencedBelow  bool // whether a fence is open there
	failure      error
}

// dropPassed forgets the text before the next line.
func (c *cursor) dropPassed() {
	c.buffer.Next(c.next)
	c.text, c.next = c.buffer.Bytes(), 0
}

// nextLine moves to the next line that is not blank. A line ends in LF, CRLF or CR, or with the input.
func (c *cursor) nextLine() bool {
	for c.failure == nil && c.has(c.next) {
		start, end := c.next, c.next
		for c.has(end) && c.text[end] != '\n' && c.text[end] != '\r' {
			end++
		}
		c.next, c.passed = min(end+1, len(c.text)), c.passed+1
		if c.next > end && c.text[end] == '\r' && c.has(c.next) && c.text[c.next] == '\n' {
			c.next++
		}
		if c.next > maxGameBytes {
			c.failure = atLine(c.passed, "a game's text is past the limit of %v MiB", maxGameBytes>>20)
		} else if raw := string(c.text[start:end]); strings.ContainsFunc(raw, func(r rune) bool { return plainRune(r) > ' ' }) {
			c.line = line{number: c.passed, raw: raw, apart: c.size == 0}
			c.fencedBelow = c.cut(c.fencedBelow)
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

func atLine(number int, cause text.Phrase, args ...any) error {
	return text.Errorf("line %v: %v", number, text.Errorf(cause, args...))
}

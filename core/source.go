package core

import (
	"fmt"
	"io"
	"slices"
)

// A source holds the input from the end of the last game on, so that it can be read
// more than once, and fetches more only when it is asked to.
type source struct {
	reader io.Reader
	text   []byte // a part of room
	room   []byte
	err    error // from reader, once text has all that came before it
}

var errTooBig = fmt.Errorf("a game's text is past the limit of %d MiB", maxGameBytes>>20)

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

// lineAt returns the line that begins at an offset, and the offset of the next.
// A line ends in LF, CRLF or CR, or with the input. After the last comes [io.EOF].
func (s *source) lineAt(at int) (text string, next int, err error) {
	end := at
	for ; s.has(end); end = len(s.text) {
		if i := slices.IndexFunc(s.text[end:], func(c byte) bool { return c == '\n' || c == '\r' }); i >= 0 {
			end += i
			break
		}
	}
	next = min(end+1, len(s.text))
	if next > end && s.text[end] == '\r' && s.has(next) && s.text[next] == '\n' {
		next++
	}
	switch {
	case next > maxGameBytes:
		return "", at, errTooBig
	case next == at, next == end && s.err != io.EOF: //nolint:errorlint // a reader returns io.EOF itself
		return "", at, s.err
	}
	return string(s.text[at:end]), next, nil
}

// has reports whether the input has a byte at an offset, which is at most len(s.text).
func (s *source) has(offset int) bool { return offset < len(s.text) || s.fetch() }

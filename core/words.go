package core

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// words hands out the data of an input word by word, and remembers the lines that it passes over.
type words struct {
	lines   *bufio.Scanner
	split   bufio.SplitFunc // what lines cuts off next
	bytes   int             // read for the present game
	line    line            // the last one that is not blank
	count   int             // of the lines read, blank ones too
	rest    string
	left    int // words in rest
	skipped []Note
	err     error
}

var errTooBig = fmt.Errorf("a game's text is past the limit of %d MiB", maxGameBytes>>20)

func newWords(r io.Reader, buffer int) *words {
	w := &words{lines: bufio.NewScanner(r), split: splitLines}
	w.lines.Buffer(make([]byte, buffer), maxGameBytes+1)
	w.lines.Split(func(data []byte, atEOF bool) (int, []byte, error) { return w.split(data, atEOF) })
	return w
}

// bareGame takes a whole bare game, if one comes next and has been read ahead.
func (w *words) bareGame(strict bool) (s Scenario, ok bool) {
	if w.left > 0 || w.line.note != "" {
		return s, false
	}
	w.split = func(data []byte, _ bool) (int, []byte, error) {
		var rest []byte
		s, rest, ok = cutBareGame(data, strict)
		game := data[:len(data)-len(rest)] // even if empty it is a token, so the scanner waits for no more
		w.count += bytes.Count(game, []byte("\n"))
		return len(game), game, nil
	}
	w.lines.Scan()
	w.split = splitLines
	return s, ok
}

// nextLine moves to the next line that has data or a note. At the end, or on an error, it returns false.
func (w *words) nextLine() bool {
	w.rest, w.left = "", 0
	for w.err == nil && w.lines.Scan() {
		w.count++
		if w.bytes += len(w.lines.Bytes()) + 1; w.bytes > maxGameBytes+1 {
			w.err = lineError{w.count, errTooBig}
		} else if l := cutLine(w.count, w.lines.Text()); l.words > 0 || l.note != "" {
			w.line, w.rest, w.left = l, l.data, l.words
			return true
		}
	}
	if err := w.lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		w.err = lineError{w.count + 1, errTooBig}
	} else if err != nil {
		w.err = err
	}
	return false
}

// peek returns the next word of the present line, or "".
func (w *words) peek() string {
	if w.left == 0 {
		return ""
	}
	word, _ := cutWord(w.rest)
	return word
}

// take returns the next word of the present line, which must have one.
func (w *words) take() (word string) {
	word, w.rest = cutWord(w.rest)
	w.left--
	return word
}

// maxNotes bounds the memory that a file full of notes can take.
const maxNotes = 1000

// skipRest records what has not been taken of the present line.
func (w *words) skipRest() {
	text := w.line.raw
	if w.left < w.line.words {
		text = strings.TrimLeft(w.rest+w.line.note, separators)
	}
	if text != "" && len(w.skipped) < maxNotes {
		w.skipped = append(w.skipped, Note{w.line.number, strings.TrimSpace(text)})
	}
	w.line.words, w.line.note, w.line.raw, w.rest, w.left = 0, "", "", "", 0
}

// errorf returns an error about the present line.
func (w *words) errorf(format string, args ...any) error {
	return lineError{w.line.number, fmt.Errorf(format, args...)}
}

type lineError struct {
	line  int
	cause error
}

func (e lineError) Error() string { return fmt.Sprintf("line %d: %v", e.line, e.cause) }

func (e lineError) Unwrap() error { return e.cause }

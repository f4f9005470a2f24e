package core

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"snakelab/internal/charset"
)

// Parse reads one game in the problem's input format: N, then K, then K lines
// "row column", then L, then L lines "X letter". It is [Reader.Game] on a string.
func Parse(text string) (Scenario, error) { return NewReader(strings.NewReader(text)).Game() }

// Load reads one game from a file, as [Parse] reads it from a string.
func Load(path string) (Scenario, error) {
	file, err := os.Open(path)
	if err != nil {
		return failed(err)
	}
	defer file.Close()
	s, err := NewReader(file).Game()
	if err != nil {
		return failed(fmt.Errorf("%s: %w", path, err))
	}
	return s, nil
}

// failed returns err twice, so that a caller who drops the error still learns of it from the scenario.
func failed(err error) (Scenario, error) { return invalid(err), err }

// A Reader reads games as people keep them: in UTF-8, UTF-16 or a code page, inside
// comments, under titles and above notes. Where a text could mean two things it
// is refused, with the line and the cause. A game may take up to 16 MiB.
type Reader struct {
	// Strict refuses games outside the problem's own limits.
	Strict bool

	source io.Reader
	words  *words
	games  int
	err    error
}

// A Note is text that a [Reader] skipped, because it is no part of a game.
type Note struct {
	Line int // counted from 1
	Text string
}

// String returns the line's number and the start of its text, safe to show in a terminal.
func (n Note) String() string { return fmt.Sprintf("line %d: skipped %s", n.Line, excerpt(n.Text)) }

// NewReader returns a Reader of r. Call either Game once, or Next until it fails.
func NewReader(r io.Reader) *Reader { return &Reader{source: r} }

// Skipped returns the titles and notes passed over so far, up to the first 1,000.
func (r *Reader) Skipped() []Note {
	if r.words == nil {
		return nil
	}
	return r.words.skipped
}

// Notices returns what to tell a person about [Reader.Skipped]: a line for each of the
// first 20 notes, and one more if there are others.
func (r *Reader) Notices() []string {
	const shown = 20
	var notices []string
	for i, note := range r.Skipped() {
		if i == shown {
			return append(notices, fmt.Sprintf("skipped more lines, from line %d on", note.Line))
		}
		notices = append(notices, note.String())
	}
	return notices
}

var errNoInput = errors.New("there is no input: expected the board size N, the apples and the turns")

// Game reads the whole input as one game. A second game in it is an error.
func (r *Reader) Game() (Scenario, error) {
	text, err := io.ReadAll(io.LimitReader(charset.Reader(r.source), maxGameBytes+1))
	if err != nil {
		return failed(err)
	}
	if len(text) > maxGameBytes {
		return failed(lineError{bytes.Count(text, []byte("\n")) + 1, errTooBig})
	}
	if s, rest, ok := cutBareGame(text, r.Strict); ok && len(rest) == 0 {
		return s, nil
	}
	s, w, err := findGame(text, r.Strict)
	if err != nil {
		return failed(err)
	}
	r.words = w
	if err := skipNotes(w, s); err != nil {
		return failed(err)
	}
	return s, nil
}

// Next reads the next of many games, and returns [io.EOF] after the last. The games
// stand back to back: a title may come before the first and words after the last,
// but a note between two could be taken for data. After an error, Next repeats it.
func (r *Reader) Next() (Scenario, error) {
	if r.words == nil {
		r.words = newWords(charset.Reader(r.source), batchBuffer)
	}
	var s Scenario
	if r.err == nil {
		s, r.err = r.nextGame()
	}
	if r.err != nil {
		return failed(r.err)
	}
	r.games++
	r.words.bytes = 0
	return s, nil
}

// batchBuffer holds about 50 games at the problem's limits. One that lies across its end is parsed the slow way.
const batchBuffer = 64 << 10

func (r *Reader) nextGame() (Scenario, error) {
	if s, ok := r.words.bareGame(r.Strict); ok {
		return s, nil
	}
	if err := r.seekGame(); err != nil {
		return Scenario{}, err
	}
	return newParser(r.words, r.Strict).game()
}

func (r *Reader) seekGame() error {
	w := r.words
	var between error
	for w.left == 0 || r.games == 0 && w.line.note != "" && w.line.words < shortestGame {
		if r.games > 0 && w.line.words == 0 && w.line.note != "" {
			between = cmp.Or(between, w.errorf("%s stands between two games, and a batch has no notes", excerpt(w.line.raw)))
		}
		w.skipRest()
		if w.nextLine() {
			continue
		}
		if r.games == 0 {
			return cmp.Or(w.err, errNoInput)
		}
		return cmp.Or(w.err, io.EOF)
	}
	if _, rest := cutWord(w.rest); r.games > 0 {
		if letter, _ := cutWord(rest); sideOf(letter) != 0 {
			return w.errorf("more turns than announced: the game before this one has all of its turns already")
		}
	}
	return between
}

package core

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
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

	input io.Reader
	words *words
	last  *Scenario // the game before, if there is one; a pointer keeps a Reader comparable
	err   error
}

// A Note is text that a [Reader] skipped, because it is no part of a game.
type Note struct {
	Line int // counted from 1
	Text string
}

// String returns the line's number and the start of its text, safe to show in a terminal.
func (n Note) String() string { return fmt.Sprintf("line %d: skipped %s", n.Line, excerpt(n.Text)) }

// NewReader returns a Reader of r. Call either Game once, or Next until it fails.
func NewReader(r io.Reader) *Reader { return &Reader{input: r, last: new(Scenario)} }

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
	w := r.open(1 << 10)
	for w.fetch() { // even what follows an error, which at a terminal would go to the shell
	}
	if len(w.text) > maxGameBytes {
		return failed(lineError{bytes.Count(w.text[:maxGameBytes], []byte("\n")) + 1, errTooBig})
	}
	s, err := r.Next()
	if err != nil {
		return s, err
	}
	if err := r.search().onlyNotes(); err != nil {
		return failed(err)
	}
	return s, nil
}

// Next reads the next game of a list, and returns [io.EOF] after the last. Titles, answers
// and other notes may stand between the games. After an error, Next repeats it.
func (r *Reader) Next() (Scenario, error) {
	if r.err != nil {
		return failed(r.err)
	}
	w := r.open(64 << 10)
	if game, ok := w.bareGame(r.limits()); ok {
		*r.last = Scenario{game: game}
	} else {
		notes := len(w.skipped)
		found := r.search().nextGame()
		if r.err = found.err; r.err != nil {
			if !errors.Is(r.err, io.EOF) {
				w.skipped = w.skipped[:notes] // the others may be lines of the game that is refused
			}
			return failed(r.err)
		}
		*r.last, *w = found.game, found.end
	}
	w.forget()
	return *r.last, nil
}

// open returns the input's words. The first call says how many bytes to fetch at a time.
func (r *Reader) open(room int) *words {
	if r.words == nil {
		r.words = &words{source: &source{reader: asUTF8(r.input), room: make([]byte, room)}}
	}
	return r.words
}

// search returns a search from the end of the last game.
func (r *Reader) search() *search {
	return &search{words: r.words, limits: r.limits(), gap: gap{after: *r.last, afterLine: r.words.count}}
}

func (r *Reader) limits() *limits {
	if r.Strict {
		return &problemLimits
	}
	return &ourLimits
}

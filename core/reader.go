package core

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"snakelab/internal/text"
)

// Parse reads one game in the problem's input format: N, then K, then K lines
// "row column", then L, then L lines "X letter". It is [Reader.Game] on a string.
func Parse(input string) (Scenario, error) { return NewReader(strings.NewReader(input)).Game() }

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

// A Reader reads games as people keep them: in UTF-8 or marked UTF-16, inside comments, under
// titles and above notes, or as the tests of a .prob file. Where a text could mean two things it
// is refused, with the line and the cause. If the text ends too soon, the error wraps
// [io.ErrUnexpectedEOF]. A game may take up to 16 MiB, and so may a whole .prob file.
type Reader struct {
	// Strict refuses games outside the problem's own limits.
	Strict bool

	parser
	above     above
	lastTurns int      // of the game before, or -1 before the first
	tests     []string // the unread inputs of a .prob file, and nil for any other text
}

// NewReader returns a Reader of input, and reads its first piece. Call either Game once, or Next until it fails.
func NewReader(input io.Reader) *Reader {
	r := &Reader{lastTurns: -1}
	r.source = &source{reader: input}
	r.buffer.Grow(2 << 10) // enough for a game within the problem's limits
	r.fetch()
	r.next = len(r.text) - len(bytes.TrimPrefix(r.text, []byte("\ufeff")))
	r.dropPassed()
	if r.has(0) && r.text[0] == '{' {
		r.fetchAll()
		r.tests = probTests(r.text)
	}
	return r
}

// probTests returns the inputs in a .prob file, and nil for any other text.
func probTests(file []byte) (inputs []string) {
	var prob struct{ Tests []struct{ Input string } }
	_ = json.Unmarshal(file, &prob) // any other text has no tests
	for _, test := range prob.Tests {
		if strings.TrimSpace(test.Input) != "" {
			inputs = append(inputs, test.Input)
		}
	}
	return inputs
}

// Game reads the whole input as one game. A second game in it is an error.
func (r *Reader) Game() (Scenario, error) {
	r.fetchAll() // even what follows an error, which at a terminal would go to the shell
	if len(r.tests) > 1 {
		return failed(atLine(1, secondGame))
	}
	s, err := r.Next()
	if err == nil && r.tests == nil {
		err = r.onlyNotes()
	}
	if err != nil {
		r.skipped = nil // they may be lines of the game that is refused
		return failed(err)
	}
	return s, nil
}

// Next reads the next game of a list, and returns [io.EOF] after the last. Titles, answers
// and other notes may stand between the games. After an error, Next repeats it.
func (r *Reader) Next() (s Scenario, err error) {
	if r.limits = &ourLimits; r.Strict {
		r.limits = &problemLimits
	}
	switch notes := len(r.skipped); {
	case r.failure != nil:
	case r.tests == nil:
		if s, r.failure = r.nextGame(); r.failure != nil && !errors.Is(r.failure, io.EOF) {
			r.skipped = r.skipped[:notes] // the others may be lines of the game that is refused
		}
		r.dropPassed()
		r.lastTurns = len(s.game.Turns)
	case len(r.tests) == 0:
		r.failure = io.EOF
	default:
		test := NewReader(strings.NewReader(r.tests[0]))
		test.Strict, r.tests = r.Strict, r.tests[1:]
		s, r.failure = test.Game()
	}
	if r.failure != nil {
		return failed(r.failure)
	}
	return s, nil
}

// notes are the first texts that were skipped, because they are no part of a game.
type notes []note

type note struct {
	line int
	text string
}

const notesShown = 20

// add notes what is left of a line, and empties the line.
func (n *notes) add(l *line) {
	if (l.words > 0 || l.note != "") && len(*n) <= notesShown {
		rest := l.raw
		if l.words < l.size {
			rest = strings.TrimLeft(l.data+l.note, " ,;|)]}")
		}
		*n = append(*n, note{l.number, excerpt(rest)})
	}
	l.words, l.letters, l.data, l.note = 0, 0, "", ""
}

// Notices names the titles and notes passed over so far: a line for each of the first 20, and one more if there are others.
func (r *Reader) Notices() []string { return r.NoticesIn(text.English) }

// NoticesIn is Notices in a language.
func (r *Reader) NoticesIn(lang text.Language) (notices []string) {
	for i, n := range r.skipped {
		if i == notesShown {
			return append(notices, lang.Say("skipped more lines, from line %v on", n.line))
		}
		notices = append(notices, lang.Say("line %v: skipped %v", n.line, n.text))
	}
	return notices
}

package core

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// words hands out the data of an input word by word, and remembers the lines that it
// passes over. A copy reads on by itself, which is how a reading is tried and dropped.
type words struct {
	*source
	at      int    // in the source's text, of the line after the present one
	count   int    // of the lines read, blank ones too
	fences  fences // that are open there
	line    line   // the last one that is not blank
	rest    string // of its data
	left    int    // words in rest
	skipped []Note
	err     error // why the input could not be read to its end
}

// forget lets go of the text before the next line. No copy of w may be used afterwards.
func (w *words) forget() { w.text, w.at = w.text[w.at:], 0 }

// more moves on if nothing is left of the present line, and reports whether it then has anything.
func (w *words) more() bool { return w.left > 0 || w.line.note != "" || w.nextLine() }

// nextLine moves to the next line that has data or a note. At the end, or on an error, it returns false.
func (w *words) nextLine() bool {
	for w.rest, w.left = "", 0; ; {
		raw, next, err := w.lineAt(w.at)
		if err != nil {
			if errors.Is(err, errTooBig) {
				w.err = lineError{w.count + 1, err}
			} else if !errors.Is(err, io.EOF) {
				w.err = err
			}
			return false
		}
		if w.at, w.count = next, w.count+1; raw == "" {
			continue
		}
		l := cutLine(w.count, raw, w.fences)
		if w.fences = l.fencesAfter; l.words > 0 || l.note != "" {
			w.line, w.rest, w.left = l, l.data, l.words
			return true
		}
	}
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

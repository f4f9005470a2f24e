package editor

import (
	"strings"
	"unicode/utf8"
)

// A search looks through the history as its query is typed. The library's own
// reads the query as a regular expression, which "s.At(" is not.
type search struct {
	query  string
	at     int    // the history entry on show, or the history's length
	draft  string // what the line held before
	failed bool
}

func (s *search) status() string {
	if s.failed {
		return "search (no match): " + s.query
	}
	return "search: " + s.query
}

func (e *Editor) startSearch() {
	e.search = &search{at: len(e.History.cells), draft: e.text()}
}

// searchKey offers a command to the search, and reports whether it was used up.
// Any command that is not for the search ends it, and acts on the match.
func (e *Editor) searchKey(command string) bool {
	s, newest := e.search, len(e.History.cells)-1
	switch key := string(e.shell.Keys.Caller()); {
	case command == "self-insert":
		s.query += key
		e.find(min(s.at, newest), -1)
	case command == "backward-delete-char":
		_, size := utf8.DecodeLastRuneInString(s.query)
		s.query = s.query[:len(s.query)-size]
		e.find(newest, -1)
	case command == "reverse-search-history":
		e.find(s.at-1, -1)
	case command == "forward-search-history":
		e.find(s.at+1, +1)
	case key == ctrlG:
		e.setText(s.draft)
		e.search = nil
	default:
		e.search = nil
		return false
	}
	return true
}

// find shows the first entry that holds the query, going by step from the entry
// from. It passes over copies of the entry on show.
func (e *Editor) find(from, step int) {
	s, cells := e.search, e.History.cells
	for i := from; 0 <= i && i < len(cells); i += step {
		isCopy := i != s.at && s.at < len(cells) && cells[i] == cells[s.at]
		if !isCopy && strings.Contains(cells[i], s.query) {
			s.at, s.failed = i, false
			e.setText(e.folds.fit(cells[i]))
			return
		}
	}
	s.failed = true
}

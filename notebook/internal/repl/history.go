package repl

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"snakelab/internal/files"
	"snakelab/internal/text"
)

const (
	// loadedBytes is how much of the file's end is read, so that years of
	// history do not delay the first prompt.
	loadedBytes = 512 << 10
	// maxSavedCell keeps one huge paste from crowding all else out of that part.
	maxSavedCell = 64 << 10
)

// A history is the cells entered so far, in this run and in earlier ones.
//
// Its file has one JSON object a line. The file is only ever appended to, a whole
// line in one write, so several REPLs can share it, and a damaged line costs only
// itself. The zero history has no file.
type history struct {
	path  string
	cells []string
}

type record struct {
	Cell string `json:"cell"`
}

// historyPath returns "" for a user who has no configuration folder.
func historyPath() string {
	dir, err := os.UserConfigDir()
	if path := os.Getenv("SNAKELAB_HISTORY"); path != "" || err != nil {
		return path
	}
	return filepath.Join(dir, "snakelab", "history.jsonl")
}

// loadHistory reads the file at path, which need not exist yet. After an error
// the history is still good for this run, but saves nothing.
func loadHistory(path string) (*history, error) {
	if path == "" {
		return &history{}, text.Errorf("you have no configuration folder; set SNAKELAB_HISTORY")
	}
	data, err := readEnd(path, loadedBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return &history{}, err
	}
	h := &history{path: path, cells: cellsIn(data)}
	// A file that another program has saved anew, as UTF-16 or with a byte order mark, is turned
	// back, since UTF-8 is about to be appended. Only a file that was read whole can be.
	if text, _ := io.ReadAll(files.Reader(bytes.NewReader(data))); len(data) < loadedBytes && !bytes.Equal(text, data) {
		if cells := cellsIn(text); len(cells) > len(h.cells) {
			if err := files.Write(path, text); err != nil {
				return &history{cells: cells}, err
			}
			h.cells = cells
		}
	}
	return h, nil
}

func cellsIn(data []byte) (cells []string) {
	for line := range bytes.Lines(data) {
		var r record
		if json.Unmarshal(line, &r) == nil && r.Cell != "" {
			cells = append(cells, r.Cell)
		}
	}
	return cells
}

// readEnd returns the last size bytes of a file, or all of a shorter one.
func readEnd(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.NewSectionReader(file, max(0, info.Size()-size), size))
}

// add records a cell, unless it is blank or repeats the last one. After an error
// it saves no more, so that the user is told once.
func (h *history) add(cell string) error {
	cell = strings.TrimRight(cell, " \t\n")
	if cell == "" || len(h.cells) > 0 && h.cells[len(h.cells)-1] == cell {
		return nil
	}
	h.cells = append(h.cells, cell)
	if h.path == "" || len(cell) > maxSavedCell {
		return nil
	}
	err := h.save(cell)
	if err != nil {
		h.path = ""
	}
	return err
}

func (h *history) save(cell string) error {
	var line bytes.Buffer
	if last, _ := readEnd(h.path, 1); len(last) == 1 && last[0] != '\n' {
		line.WriteByte('\n') // an earlier write was cut short
	}
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(record{cell}); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(h.path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(h.path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(line.Bytes())
	return errors.Join(err, file.Close())
}

// foldedHistory is a history as the library reads it, with tall cells folded.
// The library reads all of it at every key, so each cell is measured only once for a size of screen.
type foldedHistory struct {
	history       *history
	folds         folds
	width, height int
	fitted        map[int]string
}

func (r *foldedHistory) Len() int  { return len(r.history.cells) }
func (r *foldedHistory) Dump() any { return r.history.cells }

// Write leaves the recording to add, since the library offers the line still folded.
func (r *foldedHistory) Write(string) (int, error) { return r.Len(), nil }

func (r *foldedHistory) GetLine(i int) (string, error) {
	if i < 0 || i >= r.Len() {
		return "", errors.New("no such cell in the history")
	}
	if r.fitted[i] == "" {
		r.fitted[i] = r.folds.fit(r.history.cells[i])
	}
	return r.fitted[i], nil
}

func (r *foldedHistory) resize(width, height int) {
	if width != r.width || height != r.height {
		r.width, r.height = width, height
		clear(r.fitted)
	}
}

// A search looks through the history as its query is typed. The library's own
// reads the query as a regular expression, which "s.At(" is not.
type search struct {
	query string
	at    int    // the history entry on show, or the history's length
	draft string // what the line held before
}

func (e *editor) startSearch() {
	e.search = &search{at: len(e.history.cells), draft: e.text()}
	e.notice = e.session.Language().Say("search: %s", "")
}

// searchKey offers a command to the search, and reports whether it was used up.
// Any command that is not for the search ends it, and acts on the match.
func (e *editor) searchKey(command string) bool {
	s, newest := e.search, len(e.history.cells)-1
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
func (e *editor) find(from, step int) {
	s, cells := e.search, e.history.cells
	for i := from; 0 <= i && i < len(cells); i += step {
		isCopy := i != s.at && s.at < len(cells) && cells[i] == cells[s.at]
		if !isCopy && strings.Contains(cells[i], s.query) {
			s.at, e.notice = i, e.session.Language().Say("search: %s", s.query)
			e.setText(e.folds.fit(cells[i]))
			return
		}
	}
	e.notice = e.session.Language().Say("search (no match): %s", s.query)
}

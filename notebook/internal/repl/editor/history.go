package editor

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"snakelab/internal/files"
)

const (
	// recalledBytes is how much of the file's end is read, so that years of
	// history do not delay the first prompt.
	recalledBytes = 512 << 10
	// maxSavedCell keeps one huge paste from crowding all else out of that part.
	maxSavedCell = 64 << 10
)

// A History is the cells entered so far, in this run and in earlier ones.
//
// Its file has one JSON object a line. The file is only ever appended to, a whole
// line in one write, so several REPLs can share it, and a damaged line costs only
// itself. The zero History has no file.
type History struct {
	path  string
	cells []string
}

type record struct {
	Cell string `json:"cell"`
}

// LoadHistory reads the file at path, which need not exist yet. After an error
// the History is still good for this run, but saves nothing.
func LoadHistory(path string) (*History, error) {
	data, err := readEnd(path, recalledBytes)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return &History{}, err
	}
	h := &History{path: path, cells: cellsIn(data)}
	// A file that another program has saved anew, as UTF-16 or with a byte order mark, is turned
	// back, since UTF-8 is about to be appended. Only a file that was read whole can be.
	if text, _ := io.ReadAll(files.Reader(bytes.NewReader(data))); len(data) < recalledBytes && !bytes.Equal(text, data) {
		if cells := cellsIn(text); len(cells) > len(h.cells) {
			if err := files.Write(path, text); err != nil {
				return &History{cells: cells}, err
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

// Add records a cell, unless it is blank or repeats the last one. After an error
// it saves no more, so that the user is told once.
func (h *History) Add(cell string) error {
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

func (h *History) save(cell string) error {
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

// recall is a History as the library reads it, with tall cells folded.
type recall struct {
	history *History
	folds   *folds
}

func (r recall) Len() int  { return len(r.history.cells) }
func (r recall) Dump() any { return r.history.cells }

// Write leaves the recording to Add, since the library offers the line still folded.
func (r recall) Write(string) (int, error) { return r.Len(), nil }

func (r recall) GetLine(i int) (string, error) {
	if i < 0 || i >= r.Len() {
		return "", errors.New("no such cell in the history")
	}
	return r.folds.fit(r.history.cells[i]), nil
}

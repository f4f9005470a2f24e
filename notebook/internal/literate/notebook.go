// Package literate reads, runs, checks and converts notebooks: Markdown with Go
// cells, and Jupyter's .ipynb.
//
// Both formats are read into one list of cells. A cell keeps the bytes that it
// was read from, so writing a notebook back changes its outputs and nothing else.
package literate

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"
)

// Format is a kind of file, named by its extension without the dot.
type Format string

// The formats. HTML is only ever written.
const (
	Markdown Format = "md"
	Jupyter  Format = "ipynb"
	HTML     Format = "html"
)

// formatOf returns the format that a file's name stands for, or "".
func formatOf(path string) Format {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".md", ".markdown":
		return Markdown
	case ".ipynb":
		return Jupyter
	case ".html", ".htm":
		return HTML
	}
	return ""
}

// Notebook is prose, code and the outputs of that code.
type Notebook struct {
	path     string
	format   Format
	folder   fs.FS // the folder that holds the notebook
	embedded bool  // folder is not on disk
	original []byte
	cells    []*cell

	fields object // of an .ipynb, as read
}

// cellKind has nbformat's names for its values.
type cellKind string

const (
	proseCell cellKind = "markdown"
	codeCell  cellKind = "code"
)

type cell struct {
	kind     cellKind // any other kind, such as raw, is shown as plain text
	source   string   // with "\n" for the ends of lines
	outputs  []output
	count    int // its place in the order of execution; 0 if it has not run
	metadata object

	// In a .md.
	line     int
	verbatim string // the cell as written, without its outputs

	// In an .ipynb.
	fields     object
	changed    bool // outputs is newer than fields
	renumbered bool // count is newer than fields
}

func (c *cell) runs() bool {
	return c.kind == codeCell && !c.skipped() && strings.TrimSpace(c.source) != ""
}

const byteOrderMark = "\ufeff"

// Open reads the notebook in a .md or .ipynb file.
func Open(path string) (_ *Notebook, err error) {
	// A notebook's pictures and data lie beside the file itself, not beside a link to it.
	if info, statErr := os.Lstat(path); statErr == nil && info.Mode()&fs.ModeSymlink != 0 {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return nil, err
		}
	}
	nb := &Notebook{path: path, folder: os.DirFS(filepath.Dir(path))}
	return nb, nb.read(os.ReadFile)
}

// OpenEmbedded reads a notebook that lies in the root of files.
// Its cells run in the current folder, and it cannot be saved.
func OpenEmbedded(files fs.FS, name string) (*Notebook, error) {
	nb := &Notebook{path: name, folder: files, embedded: true}
	return nb, nb.read(func(name string) ([]byte, error) { return fs.ReadFile(files, name) })
}

func (nb *Notebook) read(readFile func(string) ([]byte, error)) (err error) {
	nb.format = formatOf(nb.path)
	if nb.format != Markdown && nb.format != Jupyter {
		return fmt.Errorf("%s: a notebook's name ends in .md or .ipynb", nb.path)
	}
	if nb.original, err = readFile(nb.path); err != nil {
		return err
	}
	data := bytes.TrimPrefix(nb.original, []byte(byteOrderMark))
	switch err = requireUTF8(data); {
	case err != nil:
	case nb.format == Markdown:
		nb.cells, err = parseMarkdown(string(data), nb.folder)
	default:
		nb.fields, nb.cells, err = parseJupyter(data)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", nb.path, err)
	}
	return nil
}

func requireUTF8(data []byte) error {
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !utf8.Valid(line) {
			return fmt.Errorf("line %d: this is not UTF-8 text; save the file as UTF-8", number)
		}
	}
	return nil
}

// place says where the cell at index i is, in the terms of the notebook's format.
func (nb *Notebook) place(i int) string {
	if nb.format == Markdown {
		return fmt.Sprintf("%s: line %d", nb.path, nb.cells[i].line)
	}
	return fmt.Sprintf("%s: cell %d", nb.path, i+1)
}

// lineAt returns the number of the line that holds text[offset].
func lineAt(text string, offset int) int {
	return 1 + strings.Count(text[:min(offset, len(text))], "\n")
}

func withLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// endLinesLike gives text, whose lines end in "\n", the line endings of model's first line.
func endLinesLike(model, text string) string {
	if first, _, _ := strings.Cut(model, "\n"); strings.HasSuffix(first, "\r") {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

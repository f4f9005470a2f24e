// Package literate reads, runs, checks and converts notebooks: Markdown with Go
// cells, and Jupyter's .ipynb.
//
// Both formats are read into one list of cells. A cell keeps the bytes that it
// was read from, so writing a notebook back changes its outputs and nothing else.
package literate

// This refreshes the built-in notebooks. It stands here so that "go generate ./..." has made the interpreter's symbols first.
//go:generate go test snakelab/notebook -run TestEveryNotebookIsCurrent -update

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// Format is a kind of file, named by its extension without the dot.
type Format string

// The formats. HTML is only ever written.
const (
	Markdown Format = "md"
	Jupyter  Format = "ipynb"
	HTML     Format = "html"
)

// formatOf returns the format of a notebook's file, by its name, or "".
func formatOf(path string) Format {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".md", ".markdown":
		return Markdown
	case ".ipynb":
		return Jupyter
	}
	return ""
}

// Notebook is prose, code and the outputs of that code.
type Notebook struct {
	location
	format   Format
	library  Library // what its cells can load
	warn     func(string)
	original string
	cells    []*cell
	metadata object // a .md has it in its front matter
	hasRun   bool   // whether the cells are to be numbered

	assetBytes, outputCount int // read so far

	// In a .md.
	frontMatter string
	lost        []error // why pictures of its outputs could not be read
}

// cellKind has nbformat's names for its values.
type cellKind string

const (
	proseCell cellKind = "markdown"
	codeCell  cellKind = "code"
	rawCell   cellKind = "raw"
)

type cell struct {
	kind     cellKind // all but prose and code is shown as plain text
	source   string   // with "\n" for the ends of lines
	outputs  []output
	metadata object
	changed  bool // outputs is newer than the file

	// In a .md.
	line     int
	verbatim string // the cell as written, without its outputs
	block    string // its outputs as written
	pictures string // the folder that block links to

	attached map[string]object // in an .ipynb: its attachments
}

func (c *cell) runs() bool {
	return c.kind == codeCell && !c.has(skipTag) && strings.TrimSpace(c.source) != ""
}

// isBlank is true of the empty lines between two cells of a .md.
func (c *cell) isBlank() bool {
	return c.kind == proseCell && strings.TrimSpace(c.source) == "" && len(c.metadata) == 0
}

func (nb *Notebook) hasCode() bool {
	return slices.ContainsFunc(nb.cells, func(c *cell) bool { return c.kind == codeCell })
}

func (nb *Notebook) warnf(format string, args ...any) {
	if nb.warn != nil {
		nb.warn(visible(nb.path + ": " + fmt.Sprintf(format, args...)))
	}
}

// place says where the cell at index i is, in the terms of the notebook's format.
func (nb *Notebook) place(i int) string {
	if nb.format == Markdown {
		return fmt.Sprintf("%s: line %d", nb.path, nb.cells[i].line)
	}
	return fmt.Sprintf("%s: cell %d", nb.path, i+1)
}

func withLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// endLinesLike gives text, whose lines end in "\n", the line endings of model's first line.
func endLinesLike(model, text string) string {
	if first, _, _ := strings.Cut(model, "\n"); strings.HasSuffix(first, "\r") {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}

package literate

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"snakelab/notebook/internal/eval"
)

// Cells is the [eval.Options.Notebooks] of every front. A file that has no Go cell, such as a game in Markdown, is no notebook.
func (l Library) Cells(name, path string) ([]eval.Cell, error) {
	info, err := os.Stat(path)
	if isFile := err == nil && !info.IsDir(); !isFile && slices.Contains(l.Names(), name) {
		path = name
	} else if formatOf(path) == "" {
		return nil, nil
	}
	nb, err := l.Open(path, nil)
	if err != nil || !nb.hasCode() {
		return nil, err
	}
	return nb.cellsBefore(nil), nb.requireGo()
}

var onlyTimings = regexp.MustCompile(`\A(\s*(:(bench|profile|time)\b|//).*)+\s*\z`)

// cellsBefore returns the cells above end, or all if that is nil, without those that only time things.
func (nb *Notebook) cellsBefore(end *cell) []eval.Cell {
	cells := []eval.Cell{}
	for i, c := range nb.cells {
		if c == end {
			break
		}
		if c.runs() && !onlyTimings.MatchString(c.source) {
			cells = append(cells, nb.evalCell(i))
		}
	}
	return cells
}

func (nb *Notebook) evalCell(i int) eval.Cell {
	c, name := nb.cells[i], fmt.Sprintf("%s cell %d", filepath.Base(nb.path), i+1)
	if nb.format == Markdown {
		name = fmt.Sprintf("%s cell at line %d", filepath.Base(nb.path), c.line)
	}
	return eval.Cell{Name: name, Code: c.source, MayFail: c.has(mayFailTag)}
}

// A Lesson is a reader's place in a notebook.
type Lesson struct {
	Ran bool // whether the reader has run the cell at which the lesson stands, so that it is to be passed

	nb        *Notebook
	all, rest []block
}

// Lesson starts at a heading or a folded answer, or at the top if that is empty. It also returns the cells to run first.
func (nb *Notebook) Lesson(heading string) (_ *Lesson, before []eval.Cell, err error) {
	all := withFolds(nb.blocks(), true)
	l := &Lesson{nb: nb, all: all, rest: all}
	if heading != "" {
		if l.rest, err = blocksFrom(all, heading); err != nil {
			return nil, nil, err
		}
		before = nb.cellsBefore(l.rest[0].cell)
		if answer := l.rest[0].inside; answer != nil {
			l.rest = slices.Concat(answer, l.rest[1:])
		}
	}
	return l, before, nb.requireGo()
}

// Unfold puts the named answer next, and reports whether there is one.
func (l *Lesson) Unfold(name string) bool {
	found, err := blocksFrom(l.all, name)
	if err != nil || found[0].inside == nil {
		return false
	}
	l.passIfRun()
	l.rest = slices.Concat(found[0].inside, l.rest)
	return true
}

// Read returns the prose down to the next cell. It tells the reader to open an answer with the given command.
func (l *Lesson) Read(view View, command string) string {
	l.passIfRun()
	end := slices.IndexFunc(l.rest, block.runs)
	if end < 0 {
		end = len(l.rest)
	}
	prose := l.rest[:end]
	l.rest = l.rest[end:]
	return terminal{colour: view.Colour, lang: l.nb.language(), opener: command}.all(prose, view.Width)
}

// Cell returns the cell at which the reader stands, if there is one.
func (l *Lesson) Cell() (_ eval.Cell, ok bool) {
	if len(l.rest) == 0 || !l.rest[0].runs() {
		return eval.Cell{}, false
	}
	return l.nb.evalCell(slices.Index(l.nb.cells, l.rest[0].cell)), true
}

func (l *Lesson) passIfRun() {
	if l.Ran {
		l.rest, l.Ran = l.rest[1:], false
	}
}

// Code returns a cell as [Notebook.Text] shows it.
func (v View) Code(code string) string { return terminal{colour: v.Colour}.code(code, true) }

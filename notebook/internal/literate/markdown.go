package literate

import (
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// markdownReader cuts Markdown into cells. A real Markdown parser says where the
// fences are, so that one inside a comment, a list or a longer fence is prose.
type markdownReader struct {
	nb         *Notebook
	text       string
	done       int // all of text before this offset is in cells
	byJupytext bool
	unclosed   map[string]bool // the kinds of region that have no more ends

	counted, lines int // so many lines end before that offset
}

// maxFileLines leaves room for all that a run may store.
const maxFileLines = 12 * maxLines

func (nb *Notebook) parseMarkdown(source string) error {
	if err := checkSize(source); err != nil {
		return err
	}
	r := &markdownReader{nb: nb, text: source, byJupytext: nb.readFrontMatter(source), unclosed: map[string]bool{}}
	r.done = len(nb.frontMatter)
	data := []byte(source)
	reader := text.NewReader(data)
	reader.Advance(r.done)
	for node := blockParser().Parse(reader).FirstChild(); node != nil; node = node.NextSibling() {
		if node.Pos() < r.done {
			continue // within outputs that are already read
		}
		if err := r.block(node, data); err != nil {
			return err
		}
		if len(nb.cells) > maxCells {
			return errTooManyCells
		}
	}
	r.proseUpTo(len(source))
	return nil
}

// checkSize refuses, before the parser meets it, what is sure to be too large.
func checkSize(source string) error {
	size := 0
	for rest := source; rest != ""; {
		var before string
		before, rest, _ = strings.Cut(rest, outputStart)
		size += len(before)
		if _, after, closed := strings.Cut(rest, outputEnd); closed {
			rest = after
		} else {
			size, rest = size+len(rest), ""
		}
	}
	if size > 2*maxSource { // line ends and fences are not source
		return errTooMuchSource
	}
	if strings.Count(source, "\n") > maxFileLines {
		return fmt.Errorf("it has more than the limit of %d lines", maxFileLines)
	}
	return nil
}

func (r *markdownReader) block(node ast.Node, data []byte) error {
	start := strings.LastIndexByte(r.text[:node.Pos()], '\n') + 1
	switch node := node.(type) {
	case *ast.FencedCodeBlock:
		if node.Info == nil {
			return nil
		}
		info := string(node.Info.Value(data))
		switch kind, metadata := readInfo(info, r.byJupytext); kind {
		case cellFence:
			source := strings.TrimSuffix(withLF(string(node.Lines().Value(data))), "\n")
			return r.code(&cell{kind: codeCell, source: source, metadata: metadata}, start, node.Lines().Len())
		case doubtfulFence:
			r.nb.warnf(`line %d: the fence %q is taken for prose; a cell opens with "go", "go fails" or "go varies", and Go that is only shown with "go skip"`,
				r.lineAt(start), info)
		}
	case *ast.HTMLBlock:
		if line, _ := r.lineFrom(start); strings.TrimSpace(line) == outputStart {
			return r.errorAt(start, "this output follows no Go cell; move it back or delete it, through %s", outputEnd)
		}
		r.region(start)
	}
	return nil
}

// code adds c, whose fence opens at start and has so many lines inside, with its outputs.
func (r *markdownReader) code(c *cell, start, lines int) (err error) {
	end := start
	for range 1 + lines {
		_, end = r.lineFrom(end)
	}
	if end == len(r.text) {
		return r.errorAt(start, "this cell has no closing fence")
	}
	_, end = r.lineFrom(end)

	r.add(c, start, end)
	c.outputs, err = r.outputs()
	return err
}

// add adds the prose before start, and then c, which was written from there to end.
func (r *markdownReader) add(c *cell, start, end int) {
	r.proseUpTo(start)
	c.line, c.verbatim = r.lineAt(start), r.text[start:end]
	r.nb.cells = append(r.nb.cells, c)
	r.done = end
}

// lineAt numbers the line at an offset that is no earlier than the last one asked for.
func (r *markdownReader) lineAt(offset int) int {
	r.lines += strings.Count(r.text[r.counted:offset], "\n")
	r.counted = offset
	return r.lines + 1
}

func (r *markdownReader) proseUpTo(end int) {
	if prose := r.text[r.done:end]; prose != "" {
		r.nb.cells = append(r.nb.cells, &cell{kind: proseCell, source: strings.Trim(withLF(prose), "\n"), verbatim: prose})
	}
	r.done = end
}

// lineFrom returns the line at offset, without its ending, and the offset of the next.
func (r *markdownReader) lineFrom(offset int) (line string, next int) {
	line, rest, _ := strings.Cut(r.text[offset:], "\n")
	return strings.TrimSuffix(line, "\r"), len(r.text) - len(rest)
}

func (r *markdownReader) errorAt(offset int, format string, args ...any) error {
	return fmt.Errorf("line %d: %s", lineAt(r.text, offset), fmt.Sprintf(format, args...))
}

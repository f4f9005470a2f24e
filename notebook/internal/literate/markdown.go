package literate

import (
	"fmt"
	"io/fs"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// markdownReader cuts Markdown into cells. A real Markdown parser says where the
// fences are, so that one inside a comment, a list or a longer fence is prose.
type markdownReader struct {
	text   string
	folder fs.FS
	cells  []*cell
	done   int // all of text before this offset is in cells
}

func parseMarkdown(source string, folder fs.FS) ([]*cell, error) {
	r := &markdownReader{text: source, folder: folder}
	data := []byte(source)
	for node := newParser().Parse(text.NewReader(data)).FirstChild(); node != nil; node = node.NextSibling() {
		if node.Pos() < r.done {
			continue // within outputs that are already read
		}
		if err := r.block(node, data); err != nil {
			return nil, err
		}
	}
	r.proseUpTo(len(source))
	return r.cells, nil
}

func (r *markdownReader) block(node ast.Node, data []byte) error {
	start := strings.LastIndexByte(r.text[:node.Pos()], '\n') + 1
	switch node := node.(type) {
	case *ast.FencedCodeBlock:
		if node.Info == nil {
			return nil
		}
		if kind, metadata := readInfo(string(node.Info.Value(data)), false); kind == cellFence {
			source := strings.TrimSuffix(withLF(string(node.Lines().Value(data))), "\n")
			return r.code(&cell{kind: codeCell, source: source, metadata: metadata}, start, node.Lines().Len())
		}
	case *ast.HTMLBlock:
		if line, _ := r.lineFrom(start); strings.TrimSpace(line) == outputStart {
			return r.errorAt(start, "this output follows no Go cell; move it back or delete it, through %s", outputEnd)
		}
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

	r.proseUpTo(start)
	c.line, c.verbatim = lineAt(r.text, start), r.text[start:end]
	r.cells = append(r.cells, c)
	r.done = end
	c.outputs, err = r.outputs()
	return err
}

func (r *markdownReader) proseUpTo(end int) {
	if prose := r.text[r.done:end]; prose != "" {
		r.cells = append(r.cells, &cell{kind: proseCell, source: strings.Trim(withLF(prose), "\n"), verbatim: prose})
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

// markdown returns the text of a Markdown notebook, with its pictures in the named folder.
func (nb *Notebook) markdown(pictureFolder string) []byte {
	var b strings.Builder
	if strings.HasPrefix(string(nb.original), byteOrderMark) {
		b.WriteString(byteOrderMark)
	}
	for _, c := range nb.cells {
		b.WriteString(c.verbatim)
		if len(c.outputs) == 0 {
			continue
		}
		block := outputBlock(c.outputs, pictureFolder)
		if !strings.HasSuffix(c.verbatim, "\n") {
			block = "\n" + block
		}
		b.WriteString(endLinesLike(c.verbatim, block))
	}
	return []byte(b.String())
}

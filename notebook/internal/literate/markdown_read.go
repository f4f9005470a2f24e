package literate

import (
	"errors"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A cursor goes through a text a line at a time. A copy of it looks ahead.
type cursor struct {
	text string
	at   int // the offset of the next line
	line int // the number of the last line that was read
}

func (c *cursor) ended() bool { return c.at == len(c.text) }

// next returns a line without its ending.
func (c *cursor) next() string {
	line, rest, _ := strings.Cut(c.text[c.at:], "\n")
	c.at, c.line = len(c.text)-len(rest), c.line+1
	return strings.TrimSuffix(line, "\r")
}

// nextFilled skips blank lines, and trims the next. It returns "" at the end of the text.
func (c *cursor) nextFilled() (line string) {
	for line == "" && !c.ended() {
		line = strings.TrimSpace(c.next())
	}
	return line
}

// through passes the line that is last, and returns the lines before it.
func (c *cursor) through(last string) (lines string, found bool) {
	for start := c.at; !c.ended(); {
		if end := c.at; strings.TrimSpace(c.next()) == last {
			return strings.TrimSuffix(withLF(c.text[start:end]), "\n"), true
		}
	}
	return "", false
}

// markdownReader cuts Markdown into cells. A real Markdown parser says where the
// fences are, so that one inside a comment, a list or a longer fence is prose.
type markdownReader struct {
	cursor
	nb         *Notebook
	parsed     int // the offset at which the parser goes on
	done       int // all of the text before this offset is in cells
	byJupytext bool
	unclosed   map[string]bool // the kinds of region that have no more ends
}

// parseMarkdown has the parser go only as far as the next block that may open a cell. So it
// never sees outputs, which may be most of the file, nor more prose than the limit allows.
func (nb *Notebook) parseMarkdown(source string) error {
	r := &markdownReader{cursor: cursor{text: source}, nb: nb, unclosed: map[string]bool{}}
	r.byJupytext = nb.readFrontMatter(source)
	r.parsed, r.done = len(nb.frontMatter), len(nb.frontMatter)
	data, used := []byte(source), &budget{Context: parser.NewContext()}
	for r.parsed < len(data) {
		start, piece := r.parsed, data[r.parsed:min(len(data), r.done+maxSource+1)]
		used.stop = new(len(piece))
		last := blockParser().Parse(text.NewReader(piece), parser.WithContext(used)).LastChild()
		r.parsed += *used.stop
		switch {
		case used.blocks > maxBlocks:
			return fmt.Errorf("it has more than the limit of %d lines of prose, list items and cells", maxBlocks)
		case r.parsed-r.done > maxSource:
			return errTooMuchSource
		case mayOpenCell(last) && start+last.Pos() >= r.at: // and is not within a region
			if err := r.block(last, start+last.Pos(), piece); err != nil {
				return fmt.Errorf("line %d: %w", r.line, err)
			}
		}
	}
	r.proseUpTo(len(source))
	return nil
}

func mayOpenCell(node ast.Node) bool {
	return node != nil && (node.Kind() == ast.KindFencedCodeBlock || node.Kind() == ast.KindHTMLBlock)
}

func (r *markdownReader) proseUpTo(end int) {
	if prose := r.text[r.done:end]; prose != "" {
		r.nb.cells = append(r.nb.cells, &cell{kind: proseCell, source: strings.Trim(withLF(prose), "\n"), metadata: object{}, verbatim: prose})
	}
}

// block adds the cell that node opens, if it opens one. The node stands at an offset
// of the text, and points into piece. After an error, the cursor is at its line.
func (r *markdownReader) block(node ast.Node, offset int, piece []byte) (err error) {
	var start int
	var first string
	for r.at <= offset {
		start = r.at
		first = strings.TrimSpace(r.next())
	}
	c := &cell{line: r.line}
	fence, isFence := node.(*ast.FencedCodeBlock)
	switch {
	case isFence:
		err = r.code(c, fence, piece)
	case first == outputStart:
		err = fmt.Errorf("this output follows no Go cell; move it back or delete it, through %s", outputEnd)
	default:
		r.region(c, first)
	}
	if err != nil || c.kind == "" {
		return err
	}
	r.proseUpTo(start)
	c.verbatim, r.nb.cells = r.text[start:r.at], append(r.nb.cells, c)
	if isFence {
		err = r.outputs(c)
		r.parsed = r.at
	}
	r.done = r.at
	return err
}

// code fills in c and passes its closing fence, unless the block is prose.
func (r *markdownReader) code(c *cell, fence *ast.FencedCodeBlock, piece []byte) error {
	if fence.Info == nil {
		return nil
	}
	info := string(fence.Info.Value(piece))
	metadata, doubtful := readInfo(info, r.byJupytext)
	if doubtful {
		r.nb.warnf(`line %d: the fence %q is taken for prose; a cell opens with "go", "go fails" or "go varies", and Go that is only shown with "go skip"`,
			r.line, info)
	}
	if metadata == nil {
		return nil
	}
	for range fence.Lines().Len() {
		r.next()
	}
	if r.ended() {
		r.line = c.line
		return errors.New("this cell has no closing fence")
	}
	r.next()
	c.kind, c.metadata, c.source = codeCell, metadata, strings.TrimSuffix(withLF(string(fence.Lines().Value(piece))), "\n")
	if c.isInactive() {
		c.kind = rawCell
	}
	return nil
}

// region fills in c and passes its end, if line opens a region which is closed.
func (r *markdownReader) region(c *cell, line string) {
	match := regionStart.FindStringSubmatch(line)
	if match == nil || r.unclosed[match[1]] {
		return
	}
	ahead := r.cursor
	source, closed := ahead.through(regionEnd(match[1]))
	r.unclosed[match[1]] = !closed
	if !closed {
		return
	}
	title, metadata, ok := splitInfo(match[2])
	if !ok {
		r.nb.warnf("line %d: this is not metadata as jupytext writes it, key=JSON, so an export leaves it out", r.line)
		metadata = object{}
	} else if title != "" {
		metadata["title"] = encode(title)
	}
	c.kind, c.metadata, c.source, r.cursor = proseCell, metadata, source, ahead
	if match[1] == string(rawCell) {
		c.kind = rawCell
	}
}

// outputs gives c the output block that comes next, if one does. A line that outputBlock cannot have written is an error.
func (r *markdownReader) outputs(c *cell) error {
	before := r.cursor
	if r.nextFilled() != outputStart {
		r.cursor = before
		return nil
	}
	start := r.line
	rich, tabular := map[string]string{}, false // of the next output
	for line := r.nextFilled(); line != outputEnd; line = r.nextFilled() {
		switch fence, link := outputFence.FindStringSubmatch(line), assetLine.FindStringSubmatch(line); {
		case line == foldedText || line == openText || line == textEnd:
			tabular = line == openText
		case link != nil:
			if a, err := r.nb.readAsset(link[1] + "/" + link[2]); err != nil { // the text stands alone until the next run
				r.nb.lost = append(r.nb.lost, fmt.Errorf("line %d: %w", r.line, err))
			} else {
				rich[a.mime], c.changed = a.rendering(), c.changed || a.name() != link[2]
			}
			c.pictures = link[1]
		case line == quoteStart:
			var lines []string
			for strings.HasPrefix(r.text[r.at:], ">") {
				lines = append(lines, strings.TrimPrefix(r.next()[1:], " "))
			}
			rich[mimeMarkdown] = strings.Join(lines, "\n")
		case fence != nil:
			if r.nb.outputCount++; r.nb.outputCount > maxLines {
				return errTooManyOutputs
			}
			o := output{kind: outputKind(fence[2])}
			o.text, _ = r.through(fence[1])
			if o.kind.isStream() && fence[3] == "" {
				o.text += "\n"
			}
			if len(rich) > 0 {
				o.rich, rich = withImageInHTML(rich, o.text, tabular), map[string]string{}
			}
			c.outputs = append(c.outputs, o)
		case line == "":
			r.line = start
			return fmt.Errorf("this output has no %s", outputEnd)
		default:
			return fmt.Errorf("this line is inside the output that starts on line %d; put %s before it", start, outputEnd)
		}
	}
	c.block, r.nb.hasRun = r.text[before.at:r.at], true
	return nil
}

package literate

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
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

func (nb *Notebook) parseMarkdown(source string) error {
	r := &markdownReader{nb: nb, text: source, byJupytext: nb.readFrontMatter(source), unclosed: map[string]bool{}}
	r.done = len(nb.frontMatter)
	data := []byte(source)
	reader := text.NewReader(data)
	reader.Advance(r.done)
	used := &budget{Context: parser.NewContext()}
	document := blockParser().Parse(reader, parser.WithContext(used))
	if used.blocks > maxBlocks {
		return fmt.Errorf("it has more than the limit of %d paragraphs, list items, cells and outputs", maxBlocks)
	}
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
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
func (r *markdownReader) code(c *cell, start, lines int) error {
	end := start
	for range 1 + lines {
		_, end = r.lineFrom(end)
	}
	if end == len(r.text) {
		return r.errorAt(start, "this cell has no closing fence")
	}
	_, end = r.lineFrom(end)

	r.add(c, start, end)
	if c.isInactive() {
		c.kind = rawCell
	}
	return r.outputs(c)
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

// outputs gives c the output block that comes next, if one does.
// A line that outputBlock cannot have written is an error.
func (r *markdownReader) outputs(c *cell) error {
	line, start, next := r.nextFilledLine(r.done)
	if line != outputStart {
		return nil
	}
	var (
		rich    = map[string]string{} // of the next output
		tabular bool
	)
	for {
		var at int
		switch line, at, next = r.nextFilledLine(next); {
		case line == outputEnd:
			c.block, r.done, r.nb.hasRun = r.text[r.done:next], next, true
			return nil
		case line == "":
			return r.errorAt(start, "this output has no %s", outputEnd)
		case slices.Contains([]string{foldedText, openText, textEnd}, line):
			tabular = line == openText
		case assetLine.MatchString(line):
			link := assetLine.FindStringSubmatch(line)[1]
			if a, err := r.nb.readAsset(link); err != nil { // the text stands alone until the next run
				r.nb.lost = append(r.nb.lost, fmt.Errorf("line %d: %w", r.lineAt(at), err))
			} else {
				rich[a.mime], c.changed = a.rendering(), c.changed || a.name() != path.Base(link)
			}
			c.pictures = link[:strings.LastIndexByte(link, '/')]
		case line == quoteStart:
			rich[mimeMarkdown], next = r.quote(next)
		case outputFence.MatchString(line):
			var o output
			if o, next = r.fencedOutput(line, next); len(rich) > 0 {
				o.rich, rich = withImageInHTML(rich, o.text, tabular), map[string]string{}
			}
			c.outputs = append(c.outputs, o)
		default:
			return r.errorAt(at, "this line is inside the output that starts on line %d; put %s before it",
				lineAt(r.text, start), outputEnd)
		}
	}
}

// nextFilledLine skips blank lines. It returns an empty line at the end of the text.
func (r *markdownReader) nextFilledLine(offset int) (line string, start, next int) {
	for next = offset; line == "" && next < len(r.text); line = strings.TrimSpace(line) {
		start = next
		line, next = r.lineFrom(start)
	}
	return line, start, next
}

// fencedOutput reads from offset to the fence that closes opening.
func (r *markdownReader) fencedOutput(opening string, offset int) (o output, next int) {
	parts := outputFence.FindStringSubmatch(opening)
	end := offset
	for next = offset; next < len(r.text); end = next {
		var line string
		if line, next = r.lineFrom(next); strings.TrimSpace(line) == parts[1] {
			break
		}
	}
	o = output{kind: outputKind(parts[2]), text: strings.TrimSuffix(withLF(r.text[offset:end]), "\n")}
	if o.kind.isStream() && parts[3] == "" {
		o.text += "\n"
	}
	return o, next
}

// quote reads the quoted lines from offset on.
func (r *markdownReader) quote(offset int) (text string, next int) {
	var lines []string
	for next = offset; strings.HasPrefix(r.text[next:], ">"); {
		var line string
		line, next = r.lineFrom(next)
		lines = append(lines, strings.TrimPrefix(line[1:], " "))
	}
	return strings.Join(lines, "\n"), next
}

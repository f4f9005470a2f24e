package literate

import (
	"cmp"
	"html"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	mdtext "github.com/yuin/goldmark/text"

	"snakelab/internal/text"
)

// block is one top-level piece of a notebook as a reader sees it:
// a paragraph, heading, list or the like, or a whole cell that is not prose.
type block struct {
	cell   *cell
	node   ast.Node // nil unless the cell is prose
	source []byte   // that node points into
	markup string   // of a block of HTML, without its comments
	anchor string   // of a heading or a fold
	mark   string   // the name in the mark above a heading of an .ipynb

	// Of a fold, which has no node.
	summary string
	inside  []block
}

// blocks parses the prose. Headings get their anchors, and a link may be defined in any cell.
func (nb *Notebook) blocks() []block {
	definitions := &budget{Context: parser.NewContext()}
	for _, c := range nb.cells {
		if c.kind == proseCell && strings.Contains(c.source, "]:") {
			definitionParser().Parse(mdtext.NewReader([]byte(c.source)), parser.WithContext(definitions))
		}
	}
	var blocks []block
	context := &budget{Context: definitions.Context}
	anchors, mark := map[string]int{}, ""
	for _, c := range nb.cells {
		if c.kind != proseCell {
			blocks = append(blocks, block{cell: c})
			continue
		}
		source := []byte(c.source + "\n")
		for node := proseParser().Parse(mdtext.NewReader(source), parser.WithContext(context)).FirstChild(); node != nil; node = node.NextSibling() {
			b := block{cell: c, node: node, source: source, markup: rawHTML(node, source)}
			if match := markLines.FindStringSubmatch(b.markup); match != nil && match[0] == b.markup {
				mark = match[1]
				continue
			}
			if node.Kind() == ast.KindHeading {
				b.anchor, b.mark, mark = uniqueAnchor(plainText(node, source), anchors), mark, ""
			}
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// prose parses o's Markdown, unless it has none or too much.
func (o output) prose() []block {
	if len(o.rich[mimeMarkdown]) > maxProse || o.rich[mimeMarkdown] == "" {
		return nil
	}
	return (&Notebook{cells: []*cell{{kind: proseCell, source: o.rich[mimeMarkdown]}}}).blocks()
}

// plainText returns the text of node that a browser would show, from which anchors are made.
func plainText(node ast.Node, source []byte) string {
	switch node := node.(type) {
	case *ast.Text, *ast.AutoLink:
		return terminal{source: source}.inline(node)
	case *ast.Image:
		return ""
	}
	return strings.Join(mapChildren(node, func(child ast.Node) string { return plainText(child, source) }), "")
}

// heading returns a level of 0 if b is no heading.
func (b block) heading() (level int, title string) {
	if h, ok := b.node.(*ast.Heading); ok {
		return h.Level, terminal{source: b.source}.inlines(h)
	}
	return 0, ""
}

// Title returns the first heading, or else the file's name.
func (nb *Notebook) Title() string { return nb.titleIn(nb.blocks()) }

func (nb *Notebook) titleIn(blocks []block) string {
	for _, b := range blocks {
		if level, title := b.heading(); level > 0 {
			return title
		}
	}
	return filepath.Base(nb.path)
}

var (
	langCommand   = regexp.MustCompile(`(?m)^:lang +(\w+)`)
	koreanHeading = regexp.MustCompile(`\A[^#]*#.*\p{Hangul}`)
)

// language is that of the words around a notebook: the one that its cells choose, or else that of its title.
func (nb *Notebook) language() text.Language {
	for _, c := range nb.cells {
		if match := langCommand.FindStringSubmatch(c.source); match != nil && c.runs() {
			return text.OfLocale(match[1])
		}
	}
	if len(nb.cells) > 0 && koreanHeading.MatchString(nb.cells[0].source) {
		return text.Korean
	}
	return text.English
}

// blocksFrom returns the blocks from the named heading or fold on, with the folds around it open.
func blocksFrom(blocks []block, name string) ([]block, error) {
	var names []string
	for i, b := range blocks {
		if b.anchor != "" && b.anchor == anchor(name) {
			return blocks[i:], nil
		}
		if b.inside != nil {
			if rest, err := blocksFrom(b.inside, name); err == nil {
				return slices.Concat(rest, blocks[i+1:]), nil
			}
		} else if b.anchor != "" {
			names = append(names, b.anchor)
		}
	}
	return nil, text.Errorf("no section %q; the sections are:\n  %s", name, strings.Join(names, "\n  "))
}

// section returns what is inside the fold that opens blocks, or else their first heading down to the next of its rank or higher.
func section(blocks []block) []block {
	rank, _ := blocks[0].heading()
	if rank == 0 {
		return blocks[0].inside
	}
	for i, b := range blocks[1:] {
		if level, _ := b.heading(); level > 0 && level <= rank {
			return blocks[:1+i]
		}
	}
	return blocks
}

// rawHTML returns the text of an HTML block or tag in the prose, without its comments, and "" for any other node.
func rawHTML(node ast.Node, source []byte) string {
	var raw []byte
	switch node := node.(type) {
	case *ast.RawHTML:
		raw = node.Segments.Value(source)
	case *ast.HTMLBlock:
		if raw = node.Lines().Value(source); node.HasClosure() {
			raw = append(raw, node.ClosureLine.Value(source)...)
		}
	}
	return strings.TrimSpace(htmlComment.ReplaceAllString(string(raw), ""))
}

var htmlComment = regexp.MustCompile(`(?s)<!--.*?-->`)

// A terminal cannot fold, so it shows a closed <details> as one line, which names a section of its own.

var (
	detailsTag = regexp.MustCompile(`(?i)</?details\b[^>]*>`)
	foldStart  = regexp.MustCompile(`(?is)\A<details>\s*(?:<summary>(.*?)</summary>)?`)
	foldTag    = regexp.MustCompile(`(?i)</?(details|summary)\b[^>]*>`)
	anyTag     = regexp.MustCompile(`<[^>]*>`)
)

// withFolds moves the blocks of each closed <details> into one block.
// Unless cells may be folded too, it must end before the next cell, so that a reader sees all that would run.
func withFolds(blocks []block, cellsToo bool) []block {
	anchors := map[string]int{}
	for _, b := range blocks {
		anchors[b.anchor]++
	}
	var (
		folded []block
		starts []int // in folded, of the open <details>
	)
	for i, b := range blocks {
		if !cellsToo && i > 0 && b.cell != blocks[i-1].cell {
			starts = nil
		}
		// One block of HTML may end a fold and start the next, so it is cut before each tag.
		for b.markup = range strings.SplitSeq(detailsTag.ReplaceAllString(b.markup, "\x00$0"), "\x00") {
			if tag := detailsTag.FindString(b.markup); tag != "" && tag[1] != '/' {
				starts = append(starts, len(folded))
			} else if last := len(starts) - 1; tag != "" && last >= 0 {
				folded, starts = fold(folded, starts[last], anchors), starts[:last]
			}
			folded = append(folded, b)
		}
	}
	return folded
}

// fold makes one block of those from start on, unless their <details> is open.
func fold(blocks []block, start int, anchors map[string]int) []block {
	match := foldStart.FindStringSubmatch(blocks[start].markup)
	if match == nil {
		return blocks
	}
	title := cmp.Or(strings.Join(strings.Fields(visible(html.UnescapeString(anyTag.ReplaceAllString(match[1], "")))), " "), "Details")
	inside := slices.Clone(blocks[start:])
	return append(blocks[:start], block{cell: inside[0].cell, anchor: uniqueAnchor(title, anchors), summary: title, inside: inside})
}

func (b block) runs() bool { return b.inside == nil && b.cell.runs() }

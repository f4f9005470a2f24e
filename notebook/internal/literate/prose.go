package literate

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// newMarkdown returns the dialect of git hosts and Jupyter, with tables.
func newMarkdown() goldmark.Markdown {
	p := newBlockParser()
	p.AddOptions(parser.WithInlineParsers(parser.DefaultInlineParsers()...))
	return goldmark.New(goldmark.WithParser(p), goldmark.WithExtensions(extension.GFM))
}

func newBlockParser() parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(parser.DefaultBlockParsers()...),
		parser.WithParagraphTransformers(util.Prioritized(definitionsInBatches{}, 100)))
}

var (
	blockParser = sync.OnceValue(newBlockParser) // finds fences and link definitions, and looks no closer
	proseParser = sync.OnceValue(func() parser.Parser { return newMarkdown().Parser() })
)

// block is one top-level piece of a notebook as a reader sees it:
// a paragraph, heading, list or the like, or a whole cell that is not prose.
type block struct {
	cell   *cell
	node   ast.Node // nil unless the cell is prose
	source []byte   // that node points into
	anchor string   // of a heading or a fold
	mark   string   // the name in the mark above a heading of an .ipynb

	// Of a fold, which has no node.
	summary string
	inside  []block
}

// blocks parses the prose. Headings get their anchors, and a link may be defined in any cell.
func (nb *Notebook) blocks() []block {
	definitions := parser.NewContext()
	for _, c := range nb.cells {
		if c.kind == proseCell && strings.Contains(c.source, "]:") {
			blockParser().Parse(text.NewReader([]byte(c.source)), parser.WithContext(definitions))
		}
	}
	var blocks []block
	anchors, mark := map[string]int{}, ""
	for _, c := range nb.cells {
		if c.kind != proseCell {
			blocks = append(blocks, block{cell: c})
			continue
		}
		source, context := []byte(c.source+"\n"), withDefinitions{parser.NewContext(), definitions}
		for node := proseParser().Parse(text.NewReader(source), parser.WithContext(context)).FirstChild(); node != nil; node = node.NextSibling() {
			b := block{cell: c, node: node, source: source}
			if match := markLines.FindStringSubmatch(b.markup()); match != nil && match[0] == b.markup() {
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

// blocksOf parses Markdown that is an output.
func blocksOf(prose string) []block {
	return (&Notebook{cells: []*cell{{kind: proseCell, source: prose}}}).blocks()
}

// plainText returns the text of node that a browser would show, from which anchors are made.
func plainText(node ast.Node, source []byte) string {
	switch node := node.(type) {
	case *ast.Text, *ast.AutoLink:
		return terminal{source: source}.inline(node)
	case *ast.Image:
		return ""
	}
	var b strings.Builder
	for child := node.FirstChild(); child != nil; child = child.NextSibling() {
		b.WriteString(plainText(child, source))
	}
	return b.String()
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

// section returns the blocks from the named heading to the next of its rank or higher, or those inside the named fold.
func section(blocks []block, name string) ([]block, error) {
	var names []string
	for start, b := range blocks {
		if b.inside != nil && b.anchor == anchor(name) {
			return b.inside, nil
		}
		if b.inside != nil {
			if inner, err := section(b.inside, name); err == nil {
				return inner, nil
			}
		}
		rank, _ := b.heading()
		if rank == 0 {
			continue
		}
		if names = append(names, b.anchor); b.anchor != anchor(name) {
			continue
		}
		end := start + 1
		for ; end < len(blocks); end++ {
			if level, _ := blocks[end].heading(); level > 0 && level <= rank {
				break
			}
		}
		return blocks[start:end], nil
	}
	return nil, fmt.Errorf("no section %q; the sections are:\n  %s", name, strings.Join(names, "\n  "))
}

// rawHTML returns the text of an HTML block or tag in the prose, without its comments.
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

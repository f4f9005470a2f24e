package literate

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// newMarkdown returns the dialect of git hosts and Jupyter, with tables.
func newMarkdown() goldmark.Markdown { return goldmark.New(goldmark.WithExtensions(extension.GFM)) }

func newParser() parser.Parser { return newMarkdown().Parser() }

// block is one top-level piece of a notebook as a reader sees it:
// a paragraph, heading, list or the like, or a whole cell that is not prose.
type block struct {
	cell   *cell
	node   ast.Node // nil unless the cell is prose
	source []byte   // that node points into
}

// blocks parses the prose. Headings get their anchors, and a link may be defined in any cell.
func (nb *Notebook) blocks() []block {
	p, definitions := newParser(), parser.NewContext()
	for _, c := range nb.cells {
		if c.kind == proseCell {
			p.Parse(text.NewReader([]byte(c.source)), parser.WithContext(definitions))
		}
	}
	var blocks []block
	anchors := map[string]int{}
	for _, c := range nb.cells {
		if c.kind != proseCell {
			blocks = append(blocks, block{cell: c})
			continue
		}
		source, context := []byte(c.source+"\n"), parser.NewContext()
		for _, link := range definitions.References() {
			context.AddReference(link)
		}
		for node := p.Parse(text.NewReader(source), parser.WithContext(context)).FirstChild(); node != nil; node = node.NextSibling() {
			b := block{c, node, source}
			if level, title := b.heading(); level > 0 {
				node.SetAttributeString("id", []byte(uniqueAnchor(title, anchors)))
			}
			blocks = append(blocks, b)
		}
	}
	return blocks
}

// heading returns a level of 0 if b is no heading.
func (b block) heading() (level int, title string) {
	if h, ok := b.node.(*ast.Heading); ok {
		return h.Level, terminal{source: b.source}.inlines(h)
	}
	return 0, ""
}

// anchor is the name that git hosts give a heading, so that links work there and here.
func anchor(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

func uniqueAnchor(title string, seen map[string]int) string {
	name := anchor(title)
	if seen[name]++; seen[name] > 1 {
		return fmt.Sprint(name, "-", seen[name]-1)
	}
	return name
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

// section returns the blocks from the named heading to the next of its rank or higher.
func section(blocks []block, name string) ([]block, error) {
	var names []string
	for start, b := range blocks {
		rank, title := b.heading()
		if rank == 0 {
			continue
		}
		if names = append(names, anchor(title)); anchor(title) != anchor(name) {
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

package literate

import (
	"bytes"
	"fmt"
	"regexp"
	"sync"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A larger notebook is refused. Prose has the lowest limit because its syntax tree is up to 250 times its size.
const (
	maxFile      = 64 << 20 // and as much again in the pictures that it shows
	maxSource    = 4 << 20  // of prose and code
	maxProse     = 1 << 20  // without the images in its data: addresses
	maxCells     = 100_000
	maxFileLines = 12 * maxLines // room for all that a run may store
)

var (
	errTooManyCells   = fmt.Errorf("it has more than the limit of %d cells", maxCells)
	errTooManyOutputs = fmt.Errorf("it has more than the limit of %d outputs", maxLines)
	errTooManyImages  = fmt.Errorf("the notebook's pictures passed the limit of %d MiB", maxFile>>20)
	errTooMuchSource  = fmt.Errorf("its prose and code are larger than the limit of %d MiB", maxSource>>20)
)

var inlineImage = regexp.MustCompile(`;base64,[A-Za-z0-9+/=]+`)

func (nb *Notebook) checkCells() error {
	if len(nb.cells) > maxCells {
		return errTooManyCells
	}
	source, prose := 0, 0
	for _, c := range nb.cells {
		if source += len(c.source); source > maxSource {
			return errTooMuchSource
		}
		if c.kind == proseCell {
			prose += len(inlineImage.ReplaceAllLiteralString(c.source, ""))
		}
	}
	if prose > maxProse {
		return fmt.Errorf("its prose is larger than the limit of %d MiB", maxProse>>20)
	}
	return nil
}

// The Markdown parser takes quadratic time or memory in each of these, so past them markup is left as it was typed.
const (
	maxMarks    = 1000        // such as * and [, in one paragraph; and escaped pipes, in all tables
	maxUnclosed = 10          // code spans, in one paragraph
	maxDepth    = 32          // of lists and quotations
	maxBlocks   = 400_000     // lines of paragraphs, items and the like. A .md that has more is refused
	maxCopies   = 3000 * 3000 // a paragraph's link definitions times its lines
	maxListWork = 1_000_000   // lines, each counted once for every list that it is in
)

// A budget is the context in which a notebook is parsed. It counts what the
// limits apply to, and holds the link definitions of all cells.
type budget struct {
	parser.Context
	blocks, listWork, escapedPipes int
	copied                         int // bytes that links have taken from definitions
	paragraph                      ast.Node
	marks                          int // in paragraph

	// If stop is not nil, the parser opens nothing after a fence or a block of HTML
	// at the top level, and lowers *stop to the offset of what it left.
	stop *int
}

func (b *budget) Reference(label string) (parser.Reference, bool) {
	r, found := b.Context.Reference(label)
	if found {
		b.copied += len(r.Destination()) + len(r.Title())
	}
	return r, found && b.copied <= maxSource
}

// Each parser needs a [budget], and knows more than the one before. The last knows the dialect of git hosts and Jupyter.
var (
	blockParser      = sync.OnceValue(func() parser.Parser { return newParser() })
	definitionParser = sync.OnceValue(func() parser.Parser { return newParser(util.Prioritized(limitedDefinitions{}, 1)) })
	proseParser      = sync.OnceValue(func() parser.Parser {
		p := newParser(util.Prioritized(limitedDefinitions{}, 1), util.Prioritized(limitedTables{}, 2))
		p.AddOptions(parser.WithInlineParsers(append(parser.DefaultInlineParsers(), util.Prioritized(limitedMarks{}, 1))...),
			parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)))
		return goldmark.New(goldmark.WithParser(p), goldmark.WithExtensions(extension.Linkify, extension.Strikethrough, extension.TaskList)).Parser()
	})
)

func newParser(paragraphs ...util.PrioritizedValue) parser.Parser {
	blocks := parser.DefaultBlockParsers()
	for i, p := range blocks {
		blocks[i].Value = limitedBlocks{p.Value.(parser.BlockParser)}
	}
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithParagraphTransformers(paragraphs...))
}

// limitedBlocks counts the blocks that a parser opens, and stops it at the limits.
type limitedBlocks struct{ parser.BlockParser }

func (l limitedBlocks) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	b := context.(*budget)
	if b.stop != nil && parent.Kind() == ast.KindDocument && (mayOpenCell(parent.LastChild()) || b.blocks > maxBlocks) {
		_, line := reader.PeekLine()
		*b.stop = min(*b.stop, line.Start)
		return nil, parser.NoChildren
	}
	// What is past a limit becomes a paragraph, which has no trigger. A list must get the item that opened it.
	if (b.blocks > maxBlocks || depth(parent) >= maxDepth) && l.Trigger() != nil && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	node, state := l.BlockParser.Open(parent, reader, context)
	if node != nil {
		b.blocks++
	}
	return node, state
}

func (l limitedBlocks) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	b := context.(*budget)
	switch node.Kind() {
	case ast.KindParagraph:
		b.blocks++
	case ast.KindList:
		b.listWork++
	}
	if b.blocks > maxBlocks || node.Kind() == ast.KindList && b.listWork > maxListWork {
		return parser.Close
	}
	return l.BlockParser.Continue(node, reader, context)
}

func depth(node ast.Node) (n int) {
	for ; node.Parent() != nil; node = node.Parent() {
		n++
	}
	return n
}

// limitedMarks comes before the other inline parsers, and takes for plain text what is past the limits.
type limitedMarks struct{}

func (limitedMarks) Trigger() []byte { return []byte("[]!*_~<`") }

func (limitedMarks) Parse(paragraph ast.Node, reader text.Reader, context parser.Context) ast.Node {
	b := context.(*budget)
	if b.paragraph != paragraph {
		b.paragraph, b.marks = paragraph, 0
	}
	line, rest := reader.PeekLine()
	if b.marks++; b.marks > maxMarks {
		rest = rest.TrimRightSpace(reader.Source())
		reader.Advance(rest.Len())
		return ast.NewTextSegment(rest)
	}
	if line[0] != '`' {
		return nil
	}
	code := parser.NewCodeSpanParser().Parse(paragraph, reader, context)
	if code.Kind() != ast.KindCodeSpan { // the search for its end went through the rest of the paragraph
		b.marks += maxMarks / maxUnclosed
	}
	return code
}

// limitedDefinitions leaves out the link definitions of a paragraph if reading them, which copies its lines for each, would take long.
type limitedDefinitions struct{}

func (limitedDefinitions) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	if bytes.Count(node.Lines().Value(reader.Source()), []byte("]:"))*node.Lines().Len() <= maxCopies {
		parser.LinkReferenceParagraphTransformer.Transform(node, reader, context)
	}
}

// limitedTables leaves out a table that would have more entries than bytes, once its short rows are filled.
type limitedTables struct{}

func (limitedTables) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	b, table, columns := context.(*budget), node.Lines().Value(reader.Source()), 0
	for line := range bytes.Lines(table) {
		columns = max(columns, bytes.Count(line, []byte("|")))
	}
	b.escapedPipes += bytes.Count(table, []byte(`\|`))
	if b.escapedPipes <= maxMarks && columns*node.Lines().Len() <= max(len(table), 64) {
		extension.NewTableParagraphTransformer().Transform(node, reader, context)
	}
}

package literate

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// withDefinitions is the context for parsing one cell, which sees the link definitions of all.
type withDefinitions struct {
	parser.Context
	all parser.Context
}

func (w withDefinitions) Reference(label string) (parser.Reference, bool) {
	return w.all.Reference(label)
}

// definitionsInBatches reads the link definitions that open a paragraph. The parser's
// own way takes quadratic time in their number, so it is handed a few lines at a time.
type definitionsInBatches struct{}

func (definitionsInBatches) Transform(node *ast.Paragraph, reader text.Reader, context parser.Context) {
	const batch = 64
	parent, lines := node.Parent(), node.Lines().Sliced(0, node.Lines().Len())
	mayDefine := func(line text.Segment) bool {
		return bytes.HasPrefix(bytes.TrimSpace(line.Value(reader.Source())), []byte("["))
	}
	for len(lines) > batch {
		cut := batch + slices.IndexFunc(lines[batch:], mayDefine)
		if cut < batch {
			break
		}
		first := ast.NewParagraph()
		first.Lines().AppendAll(lines[:cut])
		parent.InsertBefore(parent, node, first)
		parser.LinkReferenceParagraphTransformer.Transform(first, reader, context)
		if first.Parent() != nil { // the definitions have ended, and text is left
			parent.RemoveChild(parent, first)
			lines = lines[cut-first.Lines().Len():]
			break
		}
		lines = lines[cut:]
	}
	node.Lines().Clear()
	node.Lines().AppendAll(lines)
	parser.LinkReferenceParagraphTransformer.Transform(node, reader, context)
}

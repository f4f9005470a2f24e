package literate

import (
	"fmt"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"snakelab/notebook/internal/rich"
)

// View says how to show a notebook in a terminal.
type View struct {
	Width   int // in columns; prose is wrapped to it, code and outputs never are
	Colour  bool
	Section string // the heading or anchor of the only section to show, if not empty
}

// Text returns the notebook as text for a terminal, with each picture in its text form.
func (nb *Notebook) Text(view View) (string, error) {
	blocks := withFolds(nb.blocks())
	if view.Section != "" {
		var err error
		if blocks, err = section(blocks, view.Section); err != nil {
			return "", fmt.Errorf("%s: %w", nb.path, err)
		}
	}
	return terminal{colour: view.Colour}.all(blocks, view.Width) + "\n", nil
}

func (t terminal) all(blocks []block, width int) string {
	var pieces []string
	for _, b := range blocks {
		switch t.source = b.source; {
		case b.inside != nil:
			pieces = append(pieces, t.fold(b))
		case b.node == nil:
			pieces = append(pieces, t.cell(b.cell, width))
		default:
			pieces = append(pieces, t.block(b.node, width))
		}
	}
	return joinFilled(pieces, "\n\n")
}

// terminal renders as text. All that a notebook says passes through visible.
type terminal struct {
	source []byte
	colour bool
}

// style is the codes that turn one attribute on and off, so that styles can nest.
type style struct{ on, off int }

var (
	bold      = style{1, 22}
	faint     = style{2, 22}
	italic    = style{3, 23}
	underline = style{4, 24}
	struck    = style{9, 29}
	red       = style{31, 39}
	cyan      = style{36, 39}
)

func (t terminal) styled(s style, text string) string {
	if !t.colour {
		return text
	}
	return fmt.Sprintf("\x1b[%dm%s\x1b[%dm", s.on, text, s.off)
}

const codeIndent = "    "

func (t terminal) cell(c *cell, width int) string {
	pieces := []string{t.code(c.source, c.kind == codeCell)}
	for _, o := range c.outputs {
		text := strings.TrimRight(visible(o.text), "\n")
		if prose := o.rich[mimeMarkdown]; prose != "" && len(prose) <= maxSource {
			text = t.all(blocksOf(prose), width-len(codeIndent))
		} else if _, hasImage := o.image(); hasImage && text == "" {
			text = "[picture]"
		}
		gutter := t.styled(faint, "  │") + " "
		if o.kind == stderr || o.kind == failure {
			gutter = t.styled(red, "  !") + " "
		}
		pieces = append(pieces, indent(text, gutter, gutter))
	}
	return joinFilled(pieces, "\n\n")
}

func (t terminal) code(code string, isGo bool) string {
	code = strings.ReplaceAll(strings.TrimRight(visible(code), "\n"), "\t", codeIndent)
	if isGo && t.colour {
		code = rich.ColourCode(code)
	}
	return indent(code, codeIndent, codeIndent)
}

func (t terminal) block(node ast.Node, width int) string {
	switch node := node.(type) {
	case *ast.Heading:
		return t.heading(node, width)
	case *ast.Paragraph, *ast.TextBlock:
		return wrap(t.inlines(node), width)
	case *ast.FencedCodeBlock:
		return t.code(string(node.Lines().Value(t.source)), namesGo(string(node.Language(t.source))))
	case *ast.CodeBlock:
		return t.code(string(node.Lines().Value(t.source)), false)
	case *ast.HTMLBlock:
		return strings.TrimSpace(visible(foldTag.ReplaceAllString(rawHTML(node, t.source), " ")))
	case *ast.ThematicBreak:
		return t.styled(faint, strings.Repeat("─", max(width, 1)))
	case *ast.Blockquote:
		return indent(t.blocks(node, width-2, "\n\n"), "> ", "> ")
	case *ast.List:
		return t.list(node, width)
	case *gfm.Table:
		return t.table(node, width)
	}
	return ""
}

func (t terminal) blocks(parent ast.Node, width int, gap string) string {
	var pieces []string
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		pieces = append(pieces, t.block(node, width))
	}
	return joinFilled(pieces, gap)
}

func (t terminal) heading(h *ast.Heading, width int) string {
	title := wrap(t.inlines(h), width)
	rule := "┄"
	switch h.Level {
	case 1:
		rule = "═"
	case 2:
		rule = "─"
	}
	return t.styled(bold, title) + "\n" + t.styled(faint, strings.Repeat(rule, columns(title)))
}

func (t terminal) list(list *ast.List, width int) string {
	gap := "\n\n"
	if list.IsTight {
		gap = "\n"
	}
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		marker := "  • "
		if list.IsOrdered() {
			marker = fmt.Sprintf("%2d. ", list.Start+len(items))
		}
		items = append(items, indent(t.blocks(item, width-columns(marker), gap), marker, strings.Repeat(" ", columns(marker))))
	}
	return strings.Join(items, gap)
}

func (t terminal) table(table *gfm.Table, width int) string {
	var rows [][]string
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var texts []string
		for entry := row.FirstChild(); entry != nil; entry = entry.NextSibling() {
			texts = append(texts, t.inlines(entry))
		}
		rows = append(rows, texts)
	}
	toRight := make([]bool, len(table.Alignments))
	for i, alignment := range table.Alignments {
		toRight[i] = alignment == gfm.AlignRight
	}
	return layOutTable(rows, toRight, width)
}

// inlines returns the text within parent. Only a hard break is a new line.
func (t terminal) inlines(parent ast.Node) string {
	var b strings.Builder
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		b.WriteString(t.inline(node))
	}
	return b.String()
}

func (t terminal) inline(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Text:
		return t.text(node)
	case *ast.CodeSpan:
		return t.styled(cyan, t.inlines(node))
	case *ast.Emphasis:
		if node.Level == 1 {
			return t.styled(italic, t.inlines(node))
		}
		return t.styled(bold, t.inlines(node))
	case *gfm.Strikethrough:
		return t.styled(struck, "~"+t.inlines(node)+"~")
	case *gfm.TaskCheckBox:
		if node.IsChecked {
			return "[x] "
		}
		return "[ ] "
	case *ast.Link:
		label, link := t.inlines(node), visible(string(node.Destination))
		if strings.HasPrefix(link, "#") || link == label {
			return t.styled(underline, label)
		}
		return t.styled(underline, label) + " (" + link + ")"
	case *ast.AutoLink:
		return t.styled(underline, visible(string(node.Label(t.source))))
	case *ast.Image:
		return "[picture: " + t.inlines(node) + "]"
	case *ast.RawHTML:
		return visible(rawHTML(node, t.source))
	}
	return t.inlines(node)
}

func (t terminal) text(node *ast.Text) string {
	text := string(node.Value(t.source))
	if !node.IsRaw() {
		text = html.UnescapeString(string(util.UnescapePunctuations([]byte(text))))
	}
	text = strings.ReplaceAll(visible(text), "\n", " ")
	switch {
	case node.HardLineBreak():
		return text + "\n"
	case node.SoftLineBreak():
		return text + " "
	}
	return text
}

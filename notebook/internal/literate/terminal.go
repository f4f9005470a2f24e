package literate

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/util"

	"snakelab/internal/text"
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
	blocks := withFolds(nb.blocks(), false)
	if view.Section != "" {
		rest, err := blocksFrom(blocks, view.Section)
		if err != nil {
			return "", fmt.Errorf("%s: %w", nb.path, err)
		}
		blocks = section(rest)
	}
	return terminal{colour: view.Colour, lang: nb.language(), opener: "--section"}.all(blocks, view.Width) + "\n", nil
}

func (t terminal) all(blocks []block, width int) string {
	var pieces []string
	for _, b := range blocks {
		switch t.source = b.source; {
		case b.inside != nil:
			pieces = append(pieces, "▸ "+b.summary+" "+t.styled(faint, t.lang.Say("(folded; read it with %s %s)", t.opener, b.anchor)))
		case b.node == nil:
			pieces = append(pieces, t.cell(b.cell, width))
		case b.node.Kind() == ast.KindHTMLBlock:
			pieces = append(pieces, withoutFoldTags(b.markup))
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
	lang   text.Language
	opener string // what opens a fold, before its name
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
		if prose := o.prose(); prose != nil {
			text = t.all(prose, width-len(codeIndent))
		} else if _, hasImage := o.image(); hasImage && text == "" {
			text = t.lang.Say("[picture]")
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
		return strings.Join(wrap(t.inlines(node), width), "\n")
	case *ast.FencedCodeBlock:
		return t.code(string(node.Lines().Value(t.source)), namesGo(string(node.Language(t.source))))
	case *ast.CodeBlock:
		return t.code(string(node.Lines().Value(t.source)), false)
	case *ast.HTMLBlock:
		return withoutFoldTags(rawHTML(node, t.source))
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

func withoutFoldTags(markup string) string {
	return strings.TrimSpace(visible(foldTag.ReplaceAllString(markup, " ")))
}

// mapChildren returns what f makes of each child of parent.
func mapChildren[T any](parent ast.Node, f func(ast.Node) T) []T {
	made := make([]T, 0, parent.ChildCount())
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		made = append(made, f(child))
	}
	return made
}

func (t terminal) blocks(parent ast.Node, width int, gap string) string {
	return joinFilled(mapChildren(parent, func(node ast.Node) string { return t.block(node, width) }), gap)
}

func (t terminal) heading(h *ast.Heading, width int) string {
	title := wrap(t.inlines(h), width)
	rule := []string{"═", "─", "┄"}[min(h.Level, 3)-1]
	return t.styled(bold, strings.Join(title, "\n")) + "\n" + t.styled(faint, strings.Repeat(rule, text.Widest(title)))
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
		items = append(items, indent(t.blocks(item, width-text.Width(marker), gap), marker, strings.Repeat(" ", text.Width(marker))))
	}
	return strings.Join(items, gap)
}

// inlines returns the text within parent. Only a hard break is a new line.
func (t terminal) inlines(parent ast.Node) string {
	return strings.Join(mapChildren(parent, t.inline), "")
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

func wrap(words string, width int) []string {
	return text.WrapBy(strings.Trim(words, " "), width, text.Width)
}

// indent puts first before the first line, and rest before the others.
func indent(lines, first, rest string) string {
	var indented []string
	for line := range strings.SplitSeq(lines, "\n") {
		indented, first = append(indented, strings.TrimRight(first+line, " ")), rest
	}
	return strings.Join(indented, "\n")
}

func joinFilled(pieces []string, gap string) string {
	return strings.Join(slices.DeleteFunc(pieces, func(piece string) bool { return piece == "" }), gap)
}

// table aligns the rows, and wraps their entries to fit width.
func (t terminal) table(table *gfm.Table, width int) string {
	const gap = 2
	rows := mapChildren(table, func(row ast.Node) []string { return mapChildren(row, t.inlines) })
	widths := columnWidths(rows, width-gap*len(table.Alignments))
	var rule, lines []string
	for _, w := range widths {
		rule = append(rule, strings.Repeat("─", w))
	}
	for _, row := range slices.Insert(rows, 1, rule) {
		entries := [][]string{nil} // an empty first column indents the table
		for i, entry := range row {
			entries = append(entries, aligned(wrap(entry, widths[i]), widths[i], table.Alignments[i]))
		}
		lines = append(lines, text.Beside(gap, math.MaxInt, entries...))
	}
	return strings.Join(lines, "\n")
}

// aligned pads each line to width.
func aligned(lines []string, width int, alignment gfm.Alignment) []string {
	for i, line := range lines {
		if lines[i] = text.Pad(line, width); alignment == gfm.AlignRight {
			lines[i] = lines[i][len(line):] + line
		}
	}
	return lines
}

// columnWidths narrows the widest columns until all fit, but none below its longest word.
func columnWidths(rows [][]string, room int) []int {
	widths, least := make([]int, len(rows[0])), make([]int, len(rows[0]))
	for _, row := range rows {
		for i, entry := range row {
			widths[i] = max(widths[i], text.Width(entry))
			for word := range strings.FieldsSeq(entry) {
				least[i] = max(least[i], min(text.Width(word), text.Page))
			}
		}
	}
	for most := max(room, 0); ; most-- {
		total := 0
		for i := range widths {
			widths[i] = max(min(widths[i], most), least[i])
			total += widths[i]
		}
		if total <= room || most == 0 {
			return widths
		}
	}
}

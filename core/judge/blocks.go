package judge

import (
	"html"
	"slices"
	"strings"

	"snakelab/internal/text"
)

// blocks are the paragraphs of a report, and what stands in their place, for a terminal or as HTML.
// The HTML has no script and no style sheet, which an untrusted notebook would drop.
type blocks struct {
	isHTML  bool
	written []string
}

func (b *blocks) add(plain, markup string) {
	if b.isHTML {
		plain = markup
	}
	b.written = append(b.written, plain)
}

func (b *blocks) paragraph(lines string) {
	b.add(lines, "<p>"+strings.ReplaceAll(html.EscapeString(lines), "\n", "<br>\n")+"</p>")
}

// fixed adds text whose columns must line up.
func (b *blocks) fixed(lines string) { b.add(lines, "<pre>"+html.EscapeString(lines)+"</pre>") }

// columns adds lists of lines side by side, as far as the width allows. In HTML each can be copied on its own.
func (b *blocks) columns(width int, lists ...[]string) {
	row := ""
	for _, lines := range lists {
		row += `<td style="vertical-align: top; text-align: left"><pre>` + html.EscapeString(strings.Join(lines, "\n")) + "</pre></td>"
	}
	b.add(text.Beside(4, width, lists...), "<table><tr>"+row+"</tr></table>")
}

// How much of a program's output is shown: so many lines from each end, and so many characters from each end of a line.
const (
	endLines = 10
	endRunes = 100
)

// quote indents what a program or a compiler wrote.
func quote(written string) string { return "    " + strings.Join(shortLines(written), "\n    ") }

// shortLines returns the lines that a program wrote, shortened and safe for a terminal.
func shortLines(written string) []string {
	lines := ends(strings.Split(strings.Trim(written, "\r\n"), "\n"), endLines, "...")
	for i, line := range lines {
		lines[i] = printable(strings.TrimRight(line, " \r"))
	}
	return lines
}

// printable shortens a line, and spells out the characters that a terminal would obey.
func printable(line string) string {
	short := string(ends([]rune(line), endRunes, []rune(" ... ")...))
	return text.Visible(strings.ReplaceAll(short, "\t", "    "))
}

// shorten keeps the two ends of a long text.
func shorten(s string) string { return string(ends([]rune(s), 2000, []rune("\n...\n")...)) }

// ends puts gap in place of all but the first and the last count items.
func ends[T any](items []T, count int, gap ...T) []T {
	if len(items) <= 2*count+len(gap) {
		return items
	}
	return slices.Concat(items[:count], gap, items[len(items)-count:])
}

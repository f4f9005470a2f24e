package judge

import (
	"html"
	"math"
	"slices"
	"strings"

	"snakelab/core/draw"
	"snakelab/internal/text"
)

// A block is a paragraph of a report, or what stands in the place of one. Its HTML has
// no script and no style sheet, which an untrusted notebook would drop.
type block struct {
	text string
	html func() string // a terminal never pays for a picture
}

func paragraph(lines string) block {
	return block{lines, func() string { return "<p>" + strings.ReplaceAll(html.EscapeString(lines), "\n", "<br>\n") + "</p>" }}
}

// fixedText is text whose columns must line up.
func fixedText(lines string) block {
	return block{lines, func() string { return "<pre>" + html.EscapeString(lines) + "</pre>" }}
}

// columns are lists of lines side by side, as far as a terminal has room. In HTML each can be copied on its own.
func columns(lists ...[]string) block {
	return block{text.Beside(4, text.Page, lists...), func() string {
		var row strings.Builder
		for _, lines := range lists {
			row.WriteString(`<td style="vertical-align: top; text-align: left">` + fixedText(strings.Join(lines, "\n")).html() + "</td>")
		}
		return "<table><tr>" + row.String() + "</tr></table>"
	}}
}

// wideColumns stay side by side, however wide they are.
func wideColumns(lists ...[]string) block {
	return block{text.Beside(4, math.MaxInt, lists...), columns(lists...).html}
}

// figure is a picture in HTML, and two other blocks in a terminal.
func figure(picture func() draw.Picture, above, below block) block {
	return block{above.text + "\n\n" + below.text, func() string { return "<div>" + draw.Embed(picture().SVG()) + "</div>" }}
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

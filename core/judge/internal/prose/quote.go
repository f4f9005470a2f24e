package prose

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// How much of a program's output is shown: so many lines from each end, and so many characters from each end of a line.
const (
	endLines = 10
	endRunes = 100
)

// Quote indents what a program or a compiler wrote, shortened and safe for a terminal.
func Quote(text string) string {
	lines := ends(strings.Split(strings.Trim(text, "\r\n"), "\n"), endLines, "...")
	for i, line := range lines {
		lines[i] = strings.TrimRight("    "+Printable(strings.TrimSuffix(line, "\r")), " ")
	}
	return strings.Join(lines, "\n")
}

// Printable shortens a line, and spells out the characters that a terminal would obey or hide.
func Printable(line string) string {
	var b strings.Builder
	for _, r := range ends([]rune(line), endRunes, []rune(" ... ")...) {
		if unicode.IsGraphic(r) || r == '\t' {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// Shorten keeps the two ends of a long text.
func Shorten(text string) string { return string(ends([]rune(text), 2000, []rune("\n...\n")...)) }

// ends puts gap in place of all but the first and the last count items.
func ends[T any](items []T, count int, gap ...T) []T {
	if len(items) <= 2*count+len(gap) {
		return items
	}
	return slices.Concat(items[:count], gap, items[len(items)-count:])
}

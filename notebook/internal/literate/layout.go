package literate

import (
	"slices"
	"strings"

	"snakelab/internal/text"
)

// columns returns the width of text's widest line in a terminal,
// where Hangul takes two columns and a colour code none.
func columns(s string) int {
	widest := 0
	for line := range strings.SplitSeq(colourCode.ReplaceAllString(s, ""), "\n") {
		widest = max(widest, text.Width(line))
	}
	return widest
}

// wrap breaks lines at spaces. A word that is too wide sticks out.
func wrap(text string, width int) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for word := range strings.FieldsSeq(paragraph) {
			switch {
			case line == "":
				line = word
			case columns(line)+1+columns(word) <= width:
				line += " " + word
			default:
				lines, line = append(lines, line), word
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// indent puts first before text's first line, and rest before the others.
func indent(text, first, rest string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i], first = strings.TrimRight(first+line, " "), rest
	}
	return strings.Join(lines, "\n")
}

func joinFilled(pieces []string, gap string) string {
	return strings.Join(slices.DeleteFunc(pieces, func(piece string) bool { return piece == "" }), gap)
}

const columnGap = "  "

// layOutTable aligns rows, of which the first is the header, and wraps their entries to fit width.
func layOutTable(rows [][]string, toRight []bool, width int) string {
	widths := columnWidths(rows, width-len(columnGap)*len(toRight))
	rule := make([]string, len(widths))
	for i, w := range widths {
		rule[i] = strings.Repeat("─", w)
	}
	var lines []string
	for _, row := range slices.Insert(rows, 1, rule) {
		lines = append(lines, layOutRow(row, widths, toRight)...)
	}
	return strings.Join(lines, "\n")
}

// columnWidths narrows whichever column has most to spare, but none below its longest word.
func columnWidths(rows [][]string, room int) []int {
	widths, least := make([]int, len(rows[0])), make([]int, len(rows[0]))
	for _, row := range rows {
		for i, entry := range row {
			widths[i], least[i] = max(widths[i], columns(entry)), max(least[i], columns(wrap(entry, 0)))
		}
	}
	spare := make([]int, len(widths))
	for i, w := range widths {
		spare[i], room = w-least[i], room-w
	}
	for ; room < 0 && slices.Max(spare) > 0; room++ {
		i := slices.Index(spare, slices.Max(spare))
		widths[i]--
		spare[i]--
	}
	return widths
}

func layOutRow(row []string, widths []int, toRight []bool) []string {
	entries, height := make([][]string, len(row)), 0
	for i, entry := range row {
		entries[i] = strings.Split(wrap(entry, widths[i]), "\n")
		height = max(height, len(entries[i]))
	}
	lines := make([]string, height)
	for y := range lines {
		for i, entry := range entries {
			text := ""
			if y < len(entry) {
				text = entry[y]
			}
			if padding := strings.Repeat(" ", max(0, widths[i]-columns(text))); toRight[i] {
				lines[y] += columnGap + padding + text
			} else {
				lines[y] += columnGap + text + padding
			}
		}
		lines[y] = strings.TrimRight(lines[y], " ")
	}
	return lines
}

package editor

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// commonPrefix returns the whole characters with which all the words start.
func commonPrefix(words []string) string {
	if len(words) == 0 {
		return ""
	}
	prefix := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, prefix) {
			_, size := utf8.DecodeLastRuneInString(prefix)
			prefix = prefix[:len(prefix)-size]
		}
	}
	return prefix
}

// columns lays words out in at most maxRows rows, and counts what is left out.
func columns(words []string, width, maxRows int) string {
	const gap = 2
	column := 0
	for _, word := range words {
		column = max(column, uniseg.StringWidth(word)+gap)
	}
	perRow := max(1, width/column)
	if len(words) > perRow*maxRows {
		shown := perRow * (maxRows - 1)
		words = append(words[:shown:shown], fmt.Sprintf("and %d more", len(words)-shown))
	}
	var lines []string
	for row := range slices.Chunk(words, perRow) {
		var line strings.Builder
		for _, word := range row {
			line.WriteString(word + strings.Repeat(" ", max(0, column-uniseg.StringWidth(word))))
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	return strings.Join(lines, "\r\n")
}

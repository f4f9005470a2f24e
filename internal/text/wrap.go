package text

import "strings"

// Wrap breaks the lines of text at spaces, so that none takes more than the given columns.
// Lines that fit stay as they are, and a word that is too wide sticks out.
func Wrap(text string, columns int) string {
	return strings.Join(WrapBy(text, columns, Width), "\n")
}

// WrapBy returns the lines that [Wrap] would, by another measure of width, such as a font's.
func WrapBy[W int | float64](text string, limit W, width func(string) W) (lines []string) {
	space := width(" ")
	for line := range strings.SplitSeq(text, "\n") {
		start, end := 0, 0 // line[start:end] is the row so far, with the space after it
		var used W
		for word := range strings.SplitSeq(line, " ") {
			w := width(word)
			if word != "" && used+w > limit {
				if row := strings.TrimRight(line[start:end], " "); row != "" {
					lines, start, used = append(lines, row), end, 0
				}
			}
			end += len(word) + 1
			used += w + space
		}
		lines = append(lines, line[start:])
	}
	return lines
}

package eval

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"snakelab/notebook/internal/eval/ipc"
)

// Every later release has to read the format of a saved session.
// After a header, each cell stands as it was typed below a separator:
//
//	// snakelab session: run it with "snakelab repl FILE" or ":load FILE".
//
//	// %%
//	s := Sample(1)
//
//	// %% failed after 1
//	n := 0
//	ratio := 1 / n
//
// A cell that failed runs only as far as it got, here one statement. A line of a
const (
	savedMark   = "// snakelab session"
	savedHeader = savedMark + `: run it with "snakelab repl FILE" or ":load FILE".` + "\n"
)

var (
	separator = regexp.MustCompile(`^// %%(?: failed after (\d{1,9}))?\s*$`)
	lookalike = regexp.MustCompile(`(?m)^// %%`)
	escaped   = regexp.MustCompile(`(?m)^// %%%`)
)

// isSaved reports whether text is a saved session.
func isSaved(text string) bool { return strings.HasPrefix(text, savedMark) }

// formatSaved returns the text of a session.
func formatSaved(cells []ipc.Cell) string {
	var text strings.Builder
	text.WriteString(savedHeader)
	for _, c := range cells {
		text.WriteString("\n// %%")
		if c.Cut {
			fmt.Fprint(&text, " failed after ", c.Steps)
		}
		text.WriteString("\n" + lookalike.ReplaceAllString(strings.Trim(c.Code, "\n"), "// %%%") + "\n")
	}
	return text.String()
}

// savedCells yields the cells of a session, all under one name. Each has blank lines in front,
// which keep its positions true to the file. What stands above the first separator is a cell too.
func savedCells(name, text string) iter.Seq[ipc.Cell] {
	return func(yield func(ipc.Cell) bool) {
		lines := strings.Split(text, "\n")
		next, first := ipc.Cell{Name: name}, 1
		for i, line := range append(lines, "// %%") {
			match := separator.FindStringSubmatch(line)
			if match == nil {
				continue
			}
			next.Code = strings.Repeat("\n", first) + escaped.ReplaceAllString(strings.Join(lines[first:i], "\n"), "// %%")
			if !yield(next) {
				return
			}
			steps, err := strconv.Atoi(match[1])
			next, first = ipc.Cell{Name: name, Cut: err == nil, Steps: steps}, i+1
		}
	}
}

package judge

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"snakelab/core"
)

const (
	pageWidth = 80
	gutter    = 4
)

// A panel is the lines of a board under its caption.
type panel []string

func (s language) panel(title string, f core.Frame) panel {
	state := s.say(length, len(f.Body))
	if f.Over {
		state = s.say(endings[f.Outcome.Cause])
	}
	// The frame's own words, above the board and in brackets below it, are English only.
	board := slices.DeleteFunc(strings.Split(f.String(), "\n")[1:], func(line string) bool { return strings.HasPrefix(line, "(") })
	return append(panel{title, state}, board...)
}

func (p panel) width() (width int) {
	for _, line := range p {
		width = max(width, uniseg.StringWidth(line))
	}
	return width
}

// arrange sets the panels side by side if the page has room, and otherwise one below the other.
func arrange(panels []panel) string {
	var row panel
	var stacked []string
	for _, p := range panels {
		row = row.beside(p)
		stacked = append(stacked, strings.Join(p, "\n"))
	}
	if row.width() > pageWidth {
		return strings.Join(stacked, "\n\n")
	}
	return strings.Join(row, "\n")
}

func (p panel) beside(right panel) panel {
	if len(p) == 0 {
		return right
	}
	joined := make(panel, max(len(p), len(right)))
	copy(joined, p)
	margin := p.width() + gutter
	for i, line := range right {
		joined[i] += strings.Repeat(" ", margin-uniseg.StringWidth(joined[i])) + line
	}
	return joined
}

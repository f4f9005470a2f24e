package editor

import (
	"os"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"snakelab/notebook/internal/highlight"
)

// render returns the cell as it is drawn.
func (e *Editor) render(line []rune) string {
	// The library clears the row below the cell, and takes the cell's last row
	// for it at the foot of the screen. Two rows down and up scroll one in, even
	// if the cell is about to wrap.
	const makeRoom = "\x1bD\x1bD\x1b[2A"
	code := string(line)
	if e.shell.Selection().IsVisual() {
		return code + makeRoom // a selection is painted by offset, so nothing may move
	}
	if e.Color {
		code = highlight.ANSI(code)
	}
	// The space wraps a line that just fills its row, as the library assumes.
	return strings.ReplaceAll(code, "\n", " \n\r"+MorePrompt+e.padding()) + makeRoom
}

// padding returns the spaces after the prompt that keep wide characters off the
// right edge. A terminal moves such a character to the next row whole, while the
// library counts half of it on each, and so loses track of the cursor.
func (e *Editor) padding() string {
	const most = 8
	width, _ := screenSize()
	for pad := range most {
		if !straddles(e.text(), len(Prompt)+pad, width) {
			return strings.Repeat(" ", pad)
		}
	}
	return ""
}

// straddles reports whether a character of text would lie across the right edge.
func straddles(text string, margin, width int) bool {
	for line := range strings.SplitSeq(expandTabs(text), "\n") {
		column := margin
		for chars := uniseg.NewGraphemes(line); chars.Next(); column += chars.Width() {
			if column%width+chars.Width() > width {
				return true
			}
		}
	}
	return false
}

// rows returns how many rows of the screen a cell takes.
func rows(text string, width int) int {
	total := 0
	for line := range strings.SplitSeq(expandTabs(text), "\n") {
		total += 1 + (len(Prompt)+uniseg.StringWidth(line))/width
	}
	return total
}

// expandTabs does as the library does when it draws.
func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", "     ") }

// screenSize agrees with the library, also where the terminal does not know.
func screenSize() (width, height int) {
	width, height, err := term.GetSize(int(os.Stderr.Fd()))
	if err != nil || width == 0 || height == 0 {
		return 80, 80
	}
	return width, height
}

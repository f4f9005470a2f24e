package repl

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/rivo/uniseg"

	"snakelab/internal/tty"
	"snakelab/notebook/internal/rich"
)

// render returns the cell as it is drawn.
func (e *editor) render(line []rune) string {
	// The library clears the row below the cell, and takes the cell's last row
	// for it at the foot of the screen. Two rows down and up scroll one in, even
	// if the cell is about to wrap.
	const makeRoom = "\x1bD\x1bD\x1b[2A"
	code := string(line)
	if e.shell.Selection().IsVisual() {
		return code + makeRoom // a selection is painted by offset, so nothing may move
	}
	if e.color {
		code = rich.ColourCode(code)
	}
	// The space wraps a line that just fills its row, as the library assumes.
	return strings.ReplaceAll(code, "\n", " \n\r"+laterPrompt+e.padding()) + makeRoom
}

// padding returns the spaces after the prompt that keep wide characters off the
// right edge. A terminal moves such a character to the next row whole, while the
// library counts half of it on each, and so loses track of the cursor.
func (e *editor) padding() string {
	const most = 8
	width, _ := screenSize()
	for pad := range most {
		if !straddles(e.text(), len(firstPrompt)+pad, width) {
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
		total += 1 + (len(firstPrompt)+uniseg.StringWidth(line))/width
	}
	return total
}

// expandTabs does as the library does when it draws.
func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", "     ") }

// screenSize agrees with the library, also where the terminal does not know.
func screenSize() (width, height int) {
	width, height = tty.Size(os.Stderr)
	return cmp.Or(width, 80), cmp.Or(height, 80)
}

// spareRows are kept free around a cell, for its hint and the row below.
const spareRows = 4

// folds stands a short label in for text that is taller than the screen. The
// cursor cannot reach rows that have scrolled off, so such text cannot be edited
// in place, and each key would draw all of it again.
type folds map[string]string // the label of each text

// fit returns text itself if it fits the screen, and else its label.
func (f folds) fit(text string) string {
	if fits(text) {
		return text
	}
	return f.fold(text)
}

func (f folds) fold(text string) string {
	if f[text] == "" {
		trimmed := strings.TrimSpace(text)
		first, _, _ := strings.Cut(trimmed, "\n")
		f[text] = fmt.Sprintf("[text %d: %.20s ... to line %d]", len(f)+1, first, strings.Count(trimmed, "\n")+1)
	}
	return f[text]
}

// open puts the text back in the place of each label.
func (f folds) open(line string) string {
	var pairs []string
	for text, label := range f {
		pairs = append(pairs, label, text)
	}
	return strings.NewReplacer(pairs...).Replace(line)
}

func fits(text string) bool {
	width, height := screenSize()
	return rows(text, width) <= max(1, height-spareRows)
}

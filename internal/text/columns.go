package text

import (
	"math"
	"strconv"
	"strings"
	"unicode"
)

// Page is the width of a usual terminal.
const Page = 80

// wideSymbols are the characters of two columns that belong to no East Asian script:
// its punctuation, the full-width forms, and emoji.
var wideSymbols = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x3000, Hi: 0x33ff, Stride: 1}, {Lo: 0xff01, Hi: 0xff60, Stride: 1}, {Lo: 0xffe0, Hi: 0xffe6, Stride: 1}},
	R32: []unicode.Range32{{Lo: 0x1f300, Hi: 0x1faff, Stride: 1}},
}

// Width returns how many columns of a terminal the text takes. Korean takes two for each syllable, and a colour code none.
func Width(text string) (columns int) {
	inColourCode := false
	for _, r := range text {
		switch {
		case r == '\x1b' || inColourCode:
			inColourCode = r != 'm'
		case r < unicode.MaxASCII:
			columns++
		case unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf), '\u1160' <= r && r <= '\u11ff':
			// Marks join the letter before them, as do the vowels and finals of decomposed Hangul.
		case unicode.In(r, unicode.Hangul, unicode.Han, wideSymbols):
			columns += 2
		default:
			columns++
		}
	}
	return columns
}

// Widest returns the width of the widest line.
func Widest(lines []string) (columns int) {
	for _, line := range lines {
		columns = max(columns, Width(line))
	}
	return columns
}

// Pad adds spaces to the text until it takes the given columns.
func Pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(0, columns-Width(text)))
}

// Beside sets blocks of lines side by side, gap columns apart. A block that would
// pass the width of the page starts a new row of blocks, under a blank line.
func Beside(gap, page int, blocks ...[]string) string {
	var lines []string
	top, margin := 0, 0
	for _, block := range blocks {
		columns := Widest(block)
		if margin > 0 && margin+columns > page {
			lines = append(lines, "")
			top, margin = len(lines), 0
		}
		for i, line := range block {
			if top+i == len(lines) {
				lines = append(lines, "")
			}
			lines[top+i] = strings.TrimRight(Pad(lines[top+i], margin)+line, " ")
		}
		margin += columns + gap
	}
	return strings.Join(lines, "\n")
}

// Table sets rows of cells in columns two spaces apart, with each cell made [Visible].
func Table(rows [][]string) string {
	var columns [][]string
	for r, row := range rows {
		for c, cell := range row {
			if c == len(columns) {
				columns = append(columns, make([]string, len(rows)))
			}
			columns[c][r] = Visible(cell)
		}
	}
	return Beside(2, math.MaxInt, columns...)
}

// Visible spells out, as Go would, each character that a terminal would obey instead of showing.
func Visible(text string) string {
	var b strings.Builder
	for _, r := range text {
		if !unicode.IsPrint(r) && unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) { // the first test is the quick one
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

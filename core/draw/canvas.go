package draw

import (
	"fmt"
	"html"
	"math"
	"strconv"
	"strings"
	"unicode"

	"snakelab/internal/text"
)

// Lengths on a canvas are in pixels.
const (
	padding    = 14 // between a picture's edge and its content
	lineHeight = 18
)

// svg formats markup. Numbers in floating point are rounded to a hundredth,
// which keeps the output short and the same on every processor.
func svg(format string, args ...any) string {
	for i, arg := range args {
		if x, ok := arg.(float64); ok {
			args[i] = decimal(x, 2)
		}
	}
	return fmt.Sprintf(format, args...)
}

// decimal writes x with at most the given places. The nudge keeps exact
// halves from rounding differently where multiply and add are fused.
func decimal(x float64, places int) string {
	unit := math.Pow10(places)
	if x = math.Floor(x*unit+0.5001) / unit; x == math.Trunc(x) {
		return strconv.Itoa(int(x)) // several times as quick
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

// markup collects elements, or the commands of a path.
type markup struct{ strings.Builder }

func (m *markup) add(format string, args ...any) { m.WriteString(svg(format, args...)) }

// A canvas is a picture under way. Its headings, boards and charts follow one another from the top down.
type canvas struct {
	markup
	Language
	width, height float64 // the height is of what has been drawn so far
}

func (l Language) canvas(width float64) *canvas { return &canvas{Language: l, width: width} }

// block draws the next part of the picture, with the origin at its top left.
func (c *canvas) block(height float64, draw func()) {
	c.shifted(0, c.height, draw)
	c.height += height
}

// heading writes a title and notes, wrapped to the width of the picture.
func (c *canvas) heading(title string, notes ...string) {
	c.paragraph(titleFont, c.width/1.25, title) // which is bold
	for _, note := range notes {
		c.paragraph(noteFont, c.width, note)
	}
	c.height += 8
}

func (c *canvas) paragraph(f font, width float64, s string) {
	for _, line := range text.WrapBy(s, width, textWidth) {
		if line != "" {
			c.text(0, c.height+13, f, clip(line, width))
			c.height += lineHeight
		}
	}
}

func (c *canvas) group(attributes string, draw func()) {
	c.add("<g %s>", attributes)
	draw()
	c.add("</g>\n")
}

// shifted draws with the origin moved to (x, y).
func (c *canvas) shifted(x, y float64, draw func()) {
	c.group(svg(`transform="translate(%v %v)"`, x, y), draw)
}

// clipped draws only within a rectangle at the origin. The clip is named by its
// size, so where pictures in one page share a name they share its meaning too.
// A nested svg would need no name, but Chromium gives it a clock of its own.
func (c *canvas) clipped(width, height float64, draw func()) {
	id := svg("snakelab-%vx%v", width, height)
	if !strings.Contains(c.String(), `id="`+id+`"`) {
		c.add(`<clipPath id="%s"><rect width="%v" height="%v"/></clipPath>`, id, width, height)
	}
	c.group(svg(`clip-path="url(#%s)"`, id), draw)
}

// fill paints the inside of the path d.
func (c *canvas) fill(colour, d string) { c.add(`<path class="fill-%s" d="%s"/>`, colour, d) }

// stroke draws the path d as a line.
func (c *canvas) stroke(colour string, width float64, d string) {
	c.add(`<path class="stroke-%s" stroke-width="%s" d="%s"/>`, colour, decimal(width, 3), d)
}

// text writes one line with its baseline at y.
func (c *canvas) text(x, y float64, f font, s string) {
	c.add(`<text x="%v" y="%v" %s>%s</text>`, x, y, f, escape(s))
}

// picture ends the drawing.
func (c *canvas) picture(summary, plain string) Picture {
	const card = "fill-paper stroke-grid"
	return Picture{svg: document(c.width, c.height, summary, styleSheet(card+c.String()), card, c.String()), text: plain, summary: summary}
}

const svgStart = `<svg xmlns="http://www.w3.org/2000/svg" class="snakelab"`

// document puts content of the given size on a card, which has the given classes.
func document(width, height float64, summary, style, card, content string) string {
	w, h := math.Ceil(width+2*padding), math.Ceil(height+2*padding)
	return svg(svgStart+` width="%v" height="%v" viewBox="0 0 %[1]v %[2]v" role="img"><title>%s</title>`+"\n", w, h, escape(summary)) +
		svg("<style>%s</style>\n"+`<rect class="%s" x=".5" y=".5" width="%v" height="%v" rx="8"/>`+"\n", style, card, w-1, h-1) +
		svg(`<g transform="translate(%d %[1]d)">%s</g>`+"\n</svg>\n", padding, content)
}

// escape makes s fit to be the text of an element. XML has no way to write a
// control character, so those become spaces.
func escape(s string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, s))
}

// textWidth guesses on the wide side, since the reader's font is unknown.
func textWidth(s string) (width float64) {
	for _, r := range s {
		switch {
		case strings.ContainsRune(" .,:;()'·ijlrtf", r):
			width += 4.5
		case r >= 0x1100: // Hangul and the other square scripts
			width += 12.5
		default:
			width += 7.75
		}
	}
	return width
}

func digitsWidth(n int) float64 { return 7 * float64(len(strconv.Itoa(n))) }

// clip shortens s to width, with an ellipsis.
func clip(s string, width float64) string {
	used := textWidth("…")
	for i, r := range s {
		if used += textWidth(string(r)); used > width && textWidth(s) > width {
			return s[:i] + "…"
		}
	}
	return s
}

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
	gutter     = 18 // between two boards
	lineHeight = 18
)

// A canvas collects the elements of one picture.
type canvas struct{ strings.Builder }

// add writes markup. Numbers in floating point are rounded to a hundredth,
// which keeps the output short and the same on every processor.
func (c *canvas) add(format string, args ...any) {
	for i, arg := range args {
		if x, ok := arg.(float64); ok {
			args[i] = decimal(x, 2)
		}
	}
	fmt.Fprintf(c, format, args...)
}

// decimal writes x in as few characters as SVG allows. The nudge keeps exact
// halves from rounding differently where multiply and add are fused.
func decimal(x float64, places int) string {
	unit := math.Pow10(places)
	x = math.Floor(x*unit+0.5001) / unit
	if whole := int(x); float64(whole) == x {
		return strconv.Itoa(whole) // several times as quick
	}
	s := strconv.FormatFloat(x, 'f', -1, 64)
	if strings.HasPrefix(s, "0.") || strings.HasPrefix(s, "-0.") {
		return strings.Replace(s, "0.", ".", 1)
	}
	return s
}

// shifted draws with the origin moved to (x, y).
func (c *canvas) shifted(x, y float64, draw func()) {
	c.add(`<g transform="translate(%v %v)">`, x, y)
	draw()
	c.add("</g>\n")
}

// clipped draws only within a rectangle at the origin. The clip is named by its
// size, so where pictures in one page share a name they share its meaning too.
// A nested svg would need no name, but Chromium gives it a clock of its own.
func (c *canvas) clipped(width, height float64, draw func()) {
	id := "snakelab-" + decimal(width, 2) + "x" + decimal(height, 2)
	if !strings.Contains(c.String(), `id="`+id+`"`) {
		c.add(`<clipPath id="%s"><rect width="%v" height="%v"/></clipPath>`, id, width, height)
	}
	c.add(`<g clip-path="url(#%s)">`, id)
	draw()
	c.add("</g>")
}

// path draws the path d, if it is not empty.
func (c *canvas) path(class string, d *canvas) {
	if d.Len() > 0 {
		c.add(`<path class="%s" d="%s"/>`, class, d.String())
	}
}

// text writes one line with its baseline at y.
func (c *canvas) text(x, y float64, class, s string) {
	c.add(`<text class="%s" x="%v" y="%v">%s</text>`, class, x, y, escape(s))
}

// paragraph writes s below top, wrapped to width, and returns its bottom.
func (c *canvas) paragraph(top, width float64, class, s string) float64 {
	if s == "" {
		return top
	} else if class == "title" { // which is bold
		width /= 1.25
	}
	for _, line := range text.WrapBy(s, width, textWidth) {
		c.text(0, top+13, class, clip(line, width))
		top += lineHeight
	}
	return top
}

const svgStart = `<svg xmlns="http://www.w3.org/2000/svg" class="snakelab"`

// picture frames content of the given size as a document.
func (c *canvas) picture(width, height float64, summary, plain string) Picture {
	w, h := math.Ceil(width+2*padding), math.Ceil(height+2*padding)
	var content, doc canvas
	content.add(`<rect class="card" x=".5" y=".5" width="%v" height="%v" rx="8"/>`+"\n", w-1, h-1)
	content.shifted(padding, padding, func() { content.WriteString(c.String()) })
	doc.add(svgStart+` width="%v" height="%v" viewBox="0 0 %[1]v %[2]v" role="img">`, w, h)
	doc.add("<title>%s</title>\n<style>%s</style>\n%s</svg>\n", escape(summary), styleSheet(content.String()), content.String())
	return Picture{svg: doc.String(), text: plain, summary: summary}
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

// clip shortens s to width, with an ellipsis.
func clip(s string, width float64) string {
	if textWidth(s) <= width {
		return s
	}
	used := textWidth("…")
	for i, r := range s {
		if used += textWidth(string(r)); used > width {
			return s[:i] + "…"
		}
	}
	return s
}

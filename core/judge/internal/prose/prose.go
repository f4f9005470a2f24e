// Package prose is what a report is made of: phrases in two languages, and blocks
// that are set as plain text or as HTML.
package prose

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"snakelab/core/draw"
	"snakelab/internal/text"
)

// A Phrase is one format string, in English and in Korean. The Korean ones put no
// particle after a number or a name, whose reading would decide its form.
type Phrase [2]string

// A Language is English unless it is Korean.
type Language struct{ Korean bool }

// Say fills in a phrase. An argument may be a phrase too.
func (l Language) Say(p Phrase, args ...any) string {
	filled := make([]any, len(args))
	for i, arg := range args {
		if inner, ok := arg.(Phrase); ok {
			arg = l.Say(inner)
		}
		filled[i] = arg
	}
	if l.Korean {
		return fmt.Sprintf(p[1], filled...)
	}
	return fmt.Sprintf(p[0], filled...)
}

// A Block is a paragraph, or what stands in the place of one.
type Block struct {
	text string
	html func() string // a terminal never pays for a picture
}

// Paragraph is lines of sentences. Empty ones are left out.
func Paragraph(lines ...string) Block {
	text := strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
	return Block{text, func() string { return "<p>" + strings.ReplaceAll(html.EscapeString(text), "\n", "<br>\n") + "</p>" }}
}

// Fixed is text whose columns must line up.
func Fixed(text string) Block {
	return Block{text, func() string { return "<pre>" + html.EscapeString(text) + "</pre>" }}
}

// Columns are lists of lines side by side. In HTML each can be copied on its own.
func Columns(columns ...[]string) Block {
	return Block{text.Beside(4, text.Page, columns...), func() string {
		var row strings.Builder
		for _, lines := range columns {
			row.WriteString(`<td style="vertical-align: top; text-align: left">` + Fixed(strings.Join(lines, "\n")).html() + "</td>")
		}
		return "<table><tr>" + row.String() + "</tr></table>"
	}}
}

// Figure is a picture in HTML, and the given blocks in a terminal.
func Figure(picture func() draw.Picture, instead ...Block) Block {
	return Block{Text(instead), func() string { return "<div>" + draw.Embed(picture().SVG()) + "</div>" }}
}

// Text sets blocks for a terminal.
func Text(blocks []Block) string {
	texts := make([]string, len(blocks))
	for i, b := range blocks {
		texts[i] = b.text
	}
	return strings.Join(texts, "\n\n")
}

// HTML sets blocks with no script and no style sheet, which an untrusted notebook would drop.
func HTML(blocks []Block) string {
	var out strings.Builder
	for _, b := range blocks {
		out.WriteString(b.html() + "\n")
	}
	return out.String()
}

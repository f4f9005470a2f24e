// Package prose is what a report is made of: phrases in two languages, and blocks
// that are set as plain text or as HTML.
package prose

import (
	"fmt"
	"html"
	"strings"

	"snakelab/core/draw"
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
	text    string
	fixed   bool                // its columns must line up
	picture func() draw.Picture // stands for the text in HTML; a terminal never pays for it
}

// Paragraph is lines of sentences. Empty ones are left out.
func Paragraph(lines ...string) Block {
	return Block{text: strings.Join(strings.FieldsFunc(strings.Join(lines, "\n"), func(r rune) bool { return r == '\n' }), "\n")}
}

// Fixed is text whose columns must line up.
func Fixed(text string) Block { return Block{text: text, fixed: true} }

// Figure is boards, as text and as a picture.
func Figure(text string, picture func() draw.Picture) Block { return Block{text, true, picture} }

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
		switch text := html.EscapeString(b.text); {
		case b.picture != nil:
			fmt.Fprintf(&out, "<div>%s</div>\n", draw.Embed(b.picture().SVG()))
		case b.fixed:
			fmt.Fprintf(&out, "<pre>%s</pre>\n", text)
		default:
			fmt.Fprintf(&out, "<p>%s</p>\n", strings.ReplaceAll(text, "\n", "<br>\n"))
		}
	}
	return out.String()
}

package literate

import (
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"snakelab/core/draw"
)

// outputKind has for its values the words on the fences of a Markdown notebook.
type outputKind string

const (
	stdout  outputKind = "stdout"
	stderr  outputKind = "stderr"
	result  outputKind = "result"
	display outputKind = "display"
	failure outputKind = "error"
)

func (k outputKind) isStream() bool { return k == stdout || k == stderr }

const (
	mimeText     = "text/plain"
	mimeHTML     = "text/html"
	mimeMarkdown = "text/markdown"
	mimeSVG      = "image/svg+xml"
)

type output struct {
	kind outputKind
	text string            // of a failure: "name: message"
	rich map[string]string // the other renderings, by MIME type
}

func (o output) equal(p output) bool {
	return o.kind == p.kind && o.text == p.text && maps.Equal(o.rich, p.rich)
}

// ownHTML returns o's HTML, unless that holds o's SVG as an image and so can be made again from it.
func (o output) ownHTML() string {
	page := o.rich[mimeHTML]
	if o.rich[mimeSVG] != "" && strings.Contains(page, asset{mime: mimeSVG}.dataURI()) {
		return ""
	}
	return page
}

// tabular reports whether the text is a table to be read beside the picture,
// and not only a stand-in for it. It is if Jupyter would show the table unfolded.
func (o output) tabular() bool {
	unfolded, _, _ := strings.Cut(o.rich[mimeHTML], "<details")
	return (strings.Contains(unfolded, "<table") || strings.Contains(unfolded, "<pre")) && o.ownHTML() == ""
}

// withImageInHTML gives an SVG the HTML rendering that JupyterLab needs:
// in an untrusted notebook it skips SVG but shows an <img>.
func withImageInHTML(rich map[string]string, text string, tabular bool) map[string]string {
	if rich[mimeSVG] != "" && rich[mimeHTML] == "" {
		if rich[mimeHTML] = draw.Embed(rich[mimeSVG]); tabular {
			rich[mimeHTML] += "\n<pre>" + html.EscapeString(text) + "</pre>"
		}
	}
	return rich
}

// assets returns the renderings of o that a Markdown notebook keeps in files.
func (o output) assets() []asset {
	var assets []asset
	if picture, found := o.image(); found {
		assets = append(assets, picture)
	}
	if page := o.ownHTML(); page != "" {
		assets = append(assets, newAsset(mimeHTML, page))
	}
	return assets
}

// portable returns as much of o as a Markdown notebook can hold: text, Markdown, HTML and one picture.
func (o output) portable() output {
	text, rich := visible(o.text), map[string]string{}
	for _, a := range o.assets() {
		rich[a.mime] = a.rendering()
	}
	if prose := strings.TrimRight(visible(withLF(o.rich[mimeMarkdown])), "\n"); prose != "" {
		rich[mimeMarkdown] = prose
	}
	return output{o.kind, text, withImageInHTML(rich, text, o.tabular())}
}

// current reports whether stored outputs say what fresh ones do. An .ipynb that
// was exported from Markdown holds the portable form, and is no less current for that.
func current(stored, fresh []output) bool {
	return slices.EqualFunc(stored, fresh, func(s, f output) bool { return s.equal(f) || s.equal(f.portable()) })
}

// joinStreams joins neighbouring pieces of one stream, because where a stream
// was cut is an accident of timing.
func joinStreams(pieces []output) []output {
	var outputs []output
	for len(pieces) > 0 {
		o, n := pieces[0], 1
		var text strings.Builder
		text.WriteString(o.text)
		for ; n < len(pieces) && o.kind.isStream() && pieces[n].kind == o.kind; n++ {
			text.WriteString(pieces[n].text)
		}
		o.text = text.String()
		outputs, pieces = append(outputs, o), pieces[n:]
	}
	return outputs
}

var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// visible returns text that can neither command a terminal nor be altered by a
// change of line endings: colours go, and control characters become their symbols (␍, ␛).
func visible(text string) string {
	const symbolOfNUL = '␀' // the symbols follow in the order of the characters
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || !unicode.IsControl(r):
			return r
		case r < ' ':
			return symbolOfNUL + r
		}
		return unicode.ReplacementChar
	}, colourCode.ReplaceAllString(text, ""))
}

package literate

import (
	"encoding/base64"
	"html"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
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
	mimeText = "text/plain"
	mimeHTML = "text/html"
	mimeSVG  = "image/svg+xml"
)

type output struct {
	kind outputKind
	text string            // of a failure: "name: message"
	rich map[string]string // the other renderings, by MIME type
}

func (o output) equal(p output) bool {
	return o.kind == p.kind && o.text == p.text && maps.Equal(o.rich, p.rich)
}

// tabular reports whether the text is a table to be read beside the picture,
// and not only a stand-in for it. It is if Jupyter would show the table unfolded.
func (o output) tabular() bool {
	unfolded, _, _ := strings.Cut(o.rich[mimeHTML], "<details")
	return strings.Contains(unfolded, "<table") || strings.Contains(unfolded, "<pre")
}

// withPicture returns o drawn by svg. The HTML rendering is for JupyterLab,
// which in an untrusted notebook skips SVG but shows an <img>.
func (o output) withPicture(svg string, tabular bool) output {
	page := imageTag(mimeSVG, svg, altText(svg))
	if tabular {
		page += "\n<pre>" + html.EscapeString(o.text) + "</pre>"
	}
	o.rich = map[string]string{mimeSVG: svg, mimeHTML: page}
	return o
}

// portable returns as much of o as a Markdown notebook can hold: text and one picture.
func (o output) portable() output {
	p := output{kind: o.kind, text: visible(o.text)}
	if svg := o.rich[mimeSVG]; svg != "" {
		return p.withPicture(withLF(svg), o.tabular())
	}
	return p
}

// current reports whether stored outputs say what fresh ones do. An .ipynb that
// was exported from Markdown holds the portable form, and is no less current for that.
func current(stored, fresh []output) bool {
	return slices.EqualFunc(stored, fresh, func(s, f output) bool { return s.equal(f) || s.equal(f.portable()) })
}

// appendOutput joins neighbouring pieces of one stream, because where a stream
// was cut is an accident of timing.
func appendOutput(outputs []output, o output) []output {
	if last := len(outputs) - 1; last >= 0 && o.kind.isStream() && outputs[last].kind == o.kind {
		outputs[last].text += o.text
		return outputs
	}
	return append(outputs, o)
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

var svgTitle = regexp.MustCompile(`<title[^>]*>([^<]+)</title>`)

// altText describes a picture in one line.
func altText(svg string) string {
	if title := svgTitle.FindStringSubmatch(svg); title != nil {
		return strings.Join(strings.Fields(visible(html.UnescapeString(title[1]))), " ")
	}
	return "picture"
}

func dataURI(mime, content string) string {
	return "data:" + mime + ";base64," + base64.StdEncoding.EncodeToString([]byte(content))
}

// imageTag shows a picture by way of <img>, inside which an SVG can run no script.
func imageTag(mime, content, alt string) string {
	return `<img alt="` + html.EscapeString(alt) + `" src="` + dataURI(mime, content) + `">`
}

// image returns the picture among o's renderings. nbformat stores all but SVG in base64.
func (o output) image() (mime, content string, found bool) {
	if svg := o.rich[mimeSVG]; svg != "" {
		if decoded, err := base64.StdEncoding.DecodeString(svg); err == nil {
			svg = string(decoded) // as JupyterLab stores an attachment
		}
		return mimeSVG, svg, true
	}
	for _, mime := range []string{"image/png", "image/jpeg", "image/gif", "image/webp"} {
		if decoded, err := base64.StdEncoding.DecodeString(o.rich[mime]); err == nil && len(decoded) > 0 {
			return mime, string(decoded), true
		}
	}
	return "", "", false
}

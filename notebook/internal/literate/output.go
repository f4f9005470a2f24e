package literate

import (
	"encoding/base64"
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

var trailingSpace = regexp.MustCompile(`(?m)[ \t\r]+$`)

// trimmed returns an output block without the white space that editors and git change unasked.
func trimmed(block string) string {
	return trailingSpace.ReplaceAllString(strings.TrimSpace(block), "")
}

// coalesced makes outputs independent of timing. It joins neighbouring pieces of one stream,
// and drops empty displays, which is what the kernel leaves of a line of progress.
func coalesced(pieces []output) []output {
	pieces = slices.DeleteFunc(pieces, func(o output) bool { return o.kind == display && o.text == "" && len(o.rich) == 0 })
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
	if strings.Contains(text, "\x1b") {
		text = colourCode.ReplaceAllString(text, "")
	}
	const symbolOfNUL = '␀' // the symbols follow in the order of the characters
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n' || r == '\t' || !unicode.IsControl(r):
			return r
		case r < ' ':
			return symbolOfNUL + r
		}
		return unicode.ReplacementChar
	}, text)
}

// An asset is a rendering that a Markdown notebook keeps in a file: a picture, or an output's HTML.
type asset struct{ mime, content string }

var (
	imageTypes  = []string{mimeSVG, "image/png", "image/jpeg", "image/gif", "image/webp"} // the best first
	mimeOf      = map[string]string{".svg": mimeSVG, ".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp", ".html": mimeHTML}
	extensionOf = strings.NewReplacer("image/", ".", "text/", ".", "+xml", "", "jpeg", "jpg").Replace
)

// isText is true of the types that git may give other line ends, and nbformat stores without base64.
func isText(mime string) bool { return mime == mimeSVG || !strings.HasPrefix(mime, "image/") }

func newAsset(mime, content string) asset {
	if isText(mime) {
		content = lineEnd.ReplaceAllString(content, "\n")
	}
	return asset{mime, content}
}

var lineEnd = regexp.MustCompile(`\r+\n`)

func (a asset) name() string { return digest(a.content, 8) + extensionOf(a.mime) }

// rendering returns the content as an output holds it.
func (a asset) rendering() string {
	if isText(a.mime) {
		return a.content
	}
	return base64.StdEncoding.EncodeToString([]byte(a.content))
}

// image returns the picture among o's renderings.
func (o output) image() (picture asset, found bool) {
	for _, mime := range imageTypes {
		content := o.rich[mime]
		if decoded, err := base64.StdEncoding.DecodeString(content); err == nil {
			content = string(decoded) // JupyterLab stores even an SVG so, if it is an attachment
		} else if !isText(mime) {
			continue
		}
		if content != "" {
			return newAsset(mime, content), true
		}
	}
	return asset{}, false
}

var svgTitle = regexp.MustCompile(`<title[^>]*>([^<]+)</title>`)

// altText describes a picture in one line.
func (a asset) altText() string {
	if title := svgTitle.FindStringSubmatch(a.content); title != nil && a.mime == mimeSVG {
		return strings.Join(strings.Fields(visible(html.UnescapeString(title[1]))), " ")
	}
	return "picture"
}

func (a asset) dataURI() string {
	return "data:" + a.mime + ";base64," + base64.StdEncoding.EncodeToString([]byte(a.content))
}

// imageTag shows a picture by way of <img>, inside which an SVG can run no script.
func (a asset) imageTag(alt string) string {
	return `<img alt="` + html.EscapeString(alt) + `" src="` + a.dataURI() + `">`
}

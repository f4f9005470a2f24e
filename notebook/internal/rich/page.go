package rich

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"snakelab/core/draw"
)

// A replay is a string that may be the page that draw.HTML makes. Any other string stays text.
type replay string

var replayPage = regexp.MustCompile(`(?s)^<!doctype html>\n<html lang="\w+" class="snakelab-replay">.*?<figure>(<svg .*?</svg>)`)

// SVG returns the page's animation, for the places that run no script.
func (r replay) SVG() string {
	if match := replayPage.FindStringSubmatch(string(r)); match != nil {
		return match[1]
	}
	return ""
}

func (r replay) HTML() string {
	if r.SVG() == "" {
		return ""
	}
	return string(r)
}

var wholePage = regexp.MustCompile(`(?i)^\s*<(!doctype|html)\b`)

// framed gives a whole page a frame of its own, so that its styles, names and keys
// do not meet the notebook's. A browser ignores what stands inside the frame's
// tags, and an untrusted notebook keeps only that.
func framed(markup string) string {
	if !wholePage.MatchString(markup) {
		return markup
	}
	instead := "<p>Run the cell again, or trust the notebook, to use this page.</p>"
	if svg := replay(markup).SVG(); svg != "" {
		instead = draw.Embed(svg) + instead
	}
	// A reference for each double quote would make the page half as long again.
	source := strings.ReplaceAll(html.EscapeString(markup), "&#34;", `"`)
	return fmt.Sprintf(`<iframe title="page" sandbox="allow-scripts" style="width:100%%;height:600px;border:0" srcdoc='%s'>%s</iframe>`, source, instead)
}

package literate

import (
	"encoding/base64"
	"html"
	"regexp"
	"strings"
)

// An asset is a rendering that a Markdown notebook keeps in a file: a picture, or an output's HTML.
type asset struct{ mime, content string }

var (
	imageTypes  = []string{mimeSVG, "image/png", "image/jpeg", "image/gif", "image/webp"} // the best first
	extensionOf = map[string]string{mimeSVG: ".svg", "image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp", mimeHTML: ".html"}
	mimeOf      = func() map[string]string {
		types := map[string]string{".jpeg": "image/jpeg"}
		for mime, extension := range extensionOf {
			types[extension] = mime
		}
		return types
	}()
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

func (a asset) name() string { return digest(a.content, 8) + extensionOf[a.mime] }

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

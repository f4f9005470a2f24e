package draw

import (
	"encoding/base64"
	"fmt"
	"html"
	"regexp"
	"strings"
)

var svgTitle = regexp.MustCompile(`<title[^>]*>([^<]+)</title>`)

// Embed returns the HTML that shows an SVG document, a picture's or any other, in
// a web page. It is made of images, which run no script and fetch nothing.
func Embed(svg string) string {
	alt := "picture"
	if title := svgTitle.FindStringSubmatch(svg); title != nil {
		alt = strings.Join(strings.Fields(html.UnescapeString(title[1])), " ")
	}
	return fmt.Sprintf(`<img alt="%s" src="data:image/svg+xml;base64,%s">`, escape(alt), base64.StdEncoding.EncodeToString([]byte(svg)))
}

package draw

import (
	"encoding/base64"
	"html"
	"regexp"
	"strconv"
	"strings"
)

// Embed returns the HTML that shows an SVG document, a picture's or any other, in
// a web page. It is made of images, which run no script and fetch nothing. Boards
// that stand side by side become an image each, and so wrap on a narrow screen.
func Embed(svg string) string {
	parts, look := partPattern.FindAllStringSubmatch(svg, mostFrames), lookPattern.FindStringSubmatch(svg)
	if parts == nil || look == nil || !strings.HasPrefix(svg, svgStart) {
		return imageTag(svg, "")
	}
	out := "<div>"
	if banner := bannerPattern.FindStringSubmatch(svg); banner != nil {
		out += "<div><b>" + escape(html.UnescapeString(banner[1])) + "</b></div>"
	}
	clips := strings.Join(clipPattern.FindAllString(svg, mostFrames), "")
	for _, part := range parts {
		width, _ := strconv.ParseFloat(part[1], 64) // the pattern lets only numbers through
		height, _ := strconv.ParseFloat(part[2], 64)
		alone := document(width, height, html.UnescapeString(part[3]), look[1], look[2], clips+clipPattern.ReplaceAllString(part[4], ""))
		out += imageTag(alone, ";vertical-align:top;margin:4px 4px 0 0")
	}
	return out + "</div>"
}

// The marks for Embed are in the SVG itself, because that is all that a Markdown notebook stores. A part
// can stand alone, given its size, its summary and the picture's own style. A banner is the title that the parts share.
const (
	partStart  = `<g data-part="%v %v" aria-label="%s">`
	partEnd    = "</g><!--part-->"
	bannerMark = `data-banner="%s"`
)

var (
	partPattern   = regexp.MustCompile(`(?s)<g data-part="(\d+(?:\.\d+)?) (\d+(?:\.\d+)?)" aria-label="([^"]*)">(.*?)` + partEnd)
	bannerPattern = regexp.MustCompile(`<g data-banner="([^"]*)">`)
	lookPattern   = regexp.MustCompile(`(?s)<style>(.*?)</style>\s*<rect class="([^"]*)"`)
	clipPattern   = regexp.MustCompile(`<clipPath .*?</clipPath>`)
	titlePattern  = regexp.MustCompile(`<title[^>]*>([^<]+)</title>`)
)

// repainter is a background that cannot be seen, and changes twice a second.
//
// Chromium stops an animated SVG whenever another img takes the same address, until
// it is next painted. JupyterLab makes such an img, off the page, when it searches
// an output for headings. A background is not loaded there, and each of its changes
// has the image painted again.
const repainter = `<svg xmlns="http://www.w3.org/2000/svg"><rect width="1" height="1" opacity=".01">` +
	`<animate attributeName="x" values="0;1" calcMode="discrete" dur="1s" repeatCount="indefinite"/></rect></svg>`

func imageTag(svg, style string) string {
	alt := "picture"
	if title := titlePattern.FindStringSubmatch(svg); title != nil {
		alt = strings.Join(strings.Fields(html.UnescapeString(title[1])), " ")
	}
	if strings.Contains(svg, "<animate") || strings.Contains(svg, "<set") || strings.Contains(svg, "@keyframes") {
		style += ";background-image:url(" + dataURL(repainter) + ")"
	}
	return `<img alt="` + escape(alt) + `" src="` + dataURL(svg) + `" style="max-width:100%` + style + `">`
}

func dataURL(svg string) string {
	return "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(svg))
}

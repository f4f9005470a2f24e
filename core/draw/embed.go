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
	parts := partPattern.FindAllStringSubmatch(svg, mostFrames)
	if len(parts) == 0 || !strings.HasPrefix(svg, svgStart) {
		return imageTag(svg, "")
	}
	var out canvas
	out.add("<div>")
	if banner := bannerPattern.FindStringSubmatch(svg); banner != nil {
		out.add("<div><b>%s</b></div>", escape(html.UnescapeString(banner[1])))
	}
	clips := strings.Join(clipPattern.FindAllString(svg, mostFrames), "")
	for _, part := range parts {
		var c canvas
		c.WriteString(clips + clipPattern.ReplaceAllString(part[4], ""))
		width, _ := strconv.ParseFloat(part[1], 64) // the pattern lets only numbers through
		height, _ := strconv.ParseFloat(part[2], 64)
		out.WriteString(imageTag(c.picture(width, height, html.UnescapeString(part[3]), "").svg, ";vertical-align:top;margin:4px 4px 0 0"))
	}
	return out.String() + "</div>"
}

// The marks for Embed are in the SVG itself, because that is all that a Markdown notebook stores.
var (
	partPattern   = regexp.MustCompile(`(?s)<g data-part="(\d+(?:\.\d+)?) (\d+(?:\.\d+)?)" aria-label="([^"]*)">(.*?)</g><!--part-->`)
	bannerPattern = regexp.MustCompile(`<g data-banner="([^"]*)">`)
	clipPattern   = regexp.MustCompile(`<clipPath .*?</clipPath>`)
	titlePattern  = regexp.MustCompile(`<title[^>]*>([^<]+)</title>`)
)

// part draws what can also stand alone, as a picture of the given size.
func (c *canvas) part(width, height float64, summary string, draw func()) {
	c.add(`<g data-part="%v %v" aria-label="%s">`, width, height, escape(strings.TrimSpace(summary)))
	draw()
	c.add("</g><!--part-->")
}

// banner writes the title that the parts share, and returns where they may begin.
func (c *canvas) banner(width float64, title string) float64 {
	c.add(`<g data-banner="%s">`, escape(title))
	defer c.add("</g>")
	return c.heading(width, title, nil)
}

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

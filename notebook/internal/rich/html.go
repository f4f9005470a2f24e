package rich

import (
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"

	"snakelab/core/draw"
	"snakelab/internal/text"
)

var replayPage = regexp.MustCompile(`(?s)^<!doctype html>\n<html lang="\w+" class="snakelab-replay">.*?<figure>(<svg .*?</svg>)`)

// replaySVG returns the animation in a page that draw.HTML made, for the places that run no script. It is "" for any other text.
func replaySVG(page string) string {
	if match := replayPage.FindStringSubmatch(page); match != nil {
		return match[1]
	}
	return ""
}

var wholePage = regexp.MustCompile(`(?i)^\s*<(!doctype|html)\b`)

// framed gives a whole page a frame of its own, so that its styles, names and keys
// do not meet the notebook's. A browser ignores what stands inside the frame's
// tags, and an untrusted notebook keeps only that.
func framed(lang text.Language, markup string) string {
	if !wholePage.MatchString(markup) {
		return markup
	}
	instead := "<p>" + lang.Say("Run the cell again, or trust the notebook, to use this page.") + "</p>"
	if svg := replaySVG(markup); svg != "" {
		instead = draw.Embed(svg) + instead
	}
	// A reference for each double quote would make the page half as long again.
	source := strings.ReplaceAll(html.EscapeString(markup), "&#34;", `"`)
	return fmt.Sprintf(`<iframe title="page" sandbox="allow-scripts" style="width:100%%;height:600px;border:0" srcdoc='%s'>%s</iframe>`, source, instead)
}

var (
	svgTitle  = regexp.MustCompile(`(?s)<title.*?</title>`)
	unseen    = regexp.MustCompile(`(?is)<!--.*?-->|<style.*?</style>|<script.*?</script>`)
	tagOrText = regexp.MustCompile(`(?s)<(/?[a-zA-Z!][a-zA-Z0-9]*)[^>]*>|.[^<]*`)
	lineTag   = regexp.MustCompile(`^/?(p|div|br|hr|h\d|li|d[dt]|tr|pre|table|title|caption|summary|blockquote)$`)
)

// wordsIn returns the text of HTML, with a line for each block and the entries of a row in columns.
// A real parser is out of reach: the programs that :go compiles have the standard library only.
func wordsIn(markup string) string {
	var (
		blocks []string
		rows   [][]string // of the table under way
		line   strings.Builder
		inPre  bool
	)
	endLine := func() {
		entries := strings.Split(line.String(), "\x00")
		for i := range entries {
			if entries[i] = html.UnescapeString(entries[i]); !inPre {
				entries[i] = strings.Join(strings.Fields(entries[i]), " ")
			}
		}
		if line.Reset(); len(entries) > 1 {
			rows = append(rows, entries[1:])
		} else if entries[0] != "" {
			blocks, rows = append(blocks, text.Table(rows), strings.Trim(entries[0], "\n")), nil
		}
	}
	for _, match := range tagOrText.FindAllStringSubmatch(unseen.ReplaceAllString(markup, ""), longestValue) {
		switch tag := strings.ToLower(match[1]); {
		case tag == "":
			line.WriteString(match[0])
		case tag == "td" || tag == "th":
			line.WriteByte(0)
		case lineTag.MatchString(tag):
			endLine()
			inPre = tag == "pre" || inPre && tag != "/pre"
		}
	}
	endLine()
	return strings.Join(slices.DeleteFunc(append(blocks, text.Table(rows)), func(block string) bool { return block == "" }), "\n")
}

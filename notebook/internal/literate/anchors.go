package literate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// anchor is the name that git hosts give a heading, so that links work there and here.
func anchor(title string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r):
			return unicode.ToLower(r)
		}
		return -1
	}, title)
}

func uniqueAnchor(title string, seen map[string]int) string {
	name := anchor(title)
	if seen[name]++; seen[name] > 1 {
		return fmt.Sprint(name, "-", seen[name]-1)
	}
	return name
}

// Jupyter names a heading by its words, with hyphens between them. But JupyterLab does not decode a link,
// so it cannot follow one to a name that has to be escaped, as Korean has; nor to the second of two equal
// headings. A notebook with such a link gets a mark, with a name in ASCII, above each heading that it links to.
var (
	needsNoEscape = regexp.MustCompile(`^[\w.,:;?!'/+@$*~-]+$`)
	markName      = regexp.MustCompile(`^to-[0-9a-f]{8}$`)
	markLines     = regexp.MustCompile(`(?m)^<div id="(to-[0-9a-f]{8})"></div>$\n*`)
)

func markLine(name string) string { return `<div id="` + name + `"></div>` + "\n\n" }

// headings gives, for any name of a heading, its name in one format.
type headings map[string]string

func headingsIn(blocks []block, format Format) headings {
	anchors, inJupyter := headings{}, headings{}
	var title string
	for _, b := range slices.Backward(blocks) { // the first heading with a name has it
		if level, _ := b.heading(); level > 0 {
			title, inJupyter[b.anchor] = b.anchor, strings.ReplaceAll(plainText(b.node, b.source), " ", "-")
			anchors[b.mark], anchors[inJupyter[b.anchor]], anchors[b.anchor] = b.anchor, b.anchor, b.anchor
		}
	}
	if delete(anchors, ""); format != Jupyter {
		return anchors
	}

	reachable := func(anchor string) bool {
		return needsNoEscape.MatchString(inJupyter[anchor]) && anchors[inJupyter[anchor]] == anchor
	}
	linked, needsMarks := map[string]bool{}, false
	for _, b := range blocks {
		b.eachLink(func(link *[]byte) {
			fragment, isInner := strings.CutPrefix(string(*link), "#")
			if anchor, found := anchors[unescapedPath(fragment)]; isInner && found {
				linked[anchor], needsMarks = true, needsMarks || !reachable(anchor)
			}
		})
	}
	names := headings{}
	for name, anchor := range anchors {
		if needsMarks && linked[anchor] {
			// JupyterLab looks through all open notebooks, so two editions of one must not share a name.
			names[name] = "to-" + digest(title+"#"+anchor, 4)
		} else if reachable(anchor) {
			names[name] = inJupyter[anchor]
		}
	}
	return names
}

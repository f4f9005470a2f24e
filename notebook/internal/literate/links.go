package literate

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
)

// relinker returns a function that spells a link for the form that it is read in. A heading has one name on a git
// host and in our HTML, and another in Jupyter; and the notebook next door has the same extension:
//
//	what-if.md#one-second-three-steps
//	what-if.ipynb#One-second,-three-steps
//	what-if.html#one-second-three-steps
func (nb *Notebook) relinker(own headings, format Format) func(link string) string {
	nextDoor := map[string]headings{} // by path; nil for a file that is no notebook
	return func(link string) string {
		file, fragment, hasFragment := strings.Cut(link, "#")
		names, stem := own, strings.TrimSuffix(file, path.Ext(file))
		if file != "" {
			if formatOf(file) != nb.format || strings.Contains(file, ":") || path.IsAbs(file) {
				return link
			}
			key := nb.beside(file).path
			if _, known := nextDoor[key]; !known {
				nextDoor[key] = nb.headingsOf([]string{file, stem + ".md", stem + ".ipynb"}, format)
			}
			if names, file = nextDoor[key], stem+"."+string(format); names == nil {
				return link
			}
		}
		if !hasFragment {
			return file
		}
		return file + "#" + cmp.Or(names[unescapedPath(fragment)], fragment)
	}
}

// headingsOf reads the first notebook that one of the links leads to.
func (nb *Notebook) headingsOf(links []string, format Format) headings {
	for _, link := range links {
		if other := (&Notebook{location: nb.beside(link)}); other.read() == nil && other.hasCode() {
			return headingsIn(other.blocks(), format)
		}
	}
	return nil
}

// eachLink visits the destinations of the links and link definitions in b.
func (b block) eachLink(visit func(destination *[]byte)) {
	if b.node == nil {
		return
	}
	must(ast.Walk(b.node, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, ok := node.(*ast.Link); ok && entering {
			visit(&link.Destination)
		}
		if definition, ok := node.(*ast.LinkReferenceDefinition); ok && entering {
			visit(&definition.Destination)
		}
		return ast.WalkContinue, nil
	}))
}

// relinked returns the source of each cell, with the links of the prose spelt for format.
func (nb *Notebook) relinked(format Format) (sources []string) {
	blocks := nb.blocks()
	names := headingsIn(blocks, format)
	relink := nb.relinker(names, format)
	for _, c := range nb.cells {
		var source strings.Builder
		done := 0
		replace := func(at, size int, with string) {
			source.WriteString(c.source[done:at] + with)
			done = at + size
		}
		for ; len(blocks) > 0 && blocks[0].cell == c; blocks = blocks[1:] {
			b := blocks[0]
			if markName.MatchString(names[b.anchor]) && format == Jupyter {
				replace(bytes.LastIndexByte(b.source[:b.node.Pos()], '\n')+1, 0, `<div id="`+names[b.anchor]+`"></div>`+"\n\n")
			}
			b.eachLink(func(link *[]byte) {
				// The parser keeps no record of where a destination stood, but that it is a slice of the source.
				if at := cap(b.source) - cap(*link); len(*link) > 0 && at >= done && at < len(c.source) && &b.source[at] == &(*link)[0] {
					replace(at, len(*link), relink(string(*link)))
				}
			})
		}
		sources = append(sources, source.String()+c.source[done:])
	}
	return sources
}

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
	delete(anchors, "")
	if format != Jupyter {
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

package literate

import (
	"bytes"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
)

// A link has to be spelt for the form that it is read in. A heading has one name on a git host
// and in our HTML, and another in Jupyter; and the notebook next door has the same extension:
//
//	what-if.md#one-second-three-steps
//	what-if.ipynb#One-second,-three-steps
//	what-if.html#one-second-three-steps
type linker struct {
	nb       *Notebook
	format   Format
	headings map[string]headings // by the path in a link; nil for a file that is no notebook
}

func (nb *Notebook) newLinker(blocks []block, format Format) *linker {
	return &linker{nb, format, map[string]headings{"": headingsIn(blocks, format)}}
}

// relink returns link as it is spelt in the linker's format.
func (l *linker) relink(link string) string {
	file, fragment, hasFragment := strings.Cut(link, "#")
	if file != "" && (formatOf(file) != l.nb.format || strings.Contains(file, ":") || path.IsAbs(file)) {
		return link
	}
	names := l.headingsOf(file)
	if names == nil {
		return link
	}
	if file != "" {
		file = strings.TrimSuffix(file, path.Ext(file)) + "." + string(l.format)
	}
	if name, found := names[unescapedPath(fragment)]; found {
		fragment = name
	}
	if hasFragment {
		return file + "#" + fragment
	}
	return file
}

// headingsOf reads the notebook that a link names, or else its other form.
func (l *linker) headingsOf(file string) headings {
	if file != "" {
		file = path.Clean(file)
	}
	if names, known := l.headings[file]; known {
		return names
	}
	l.headings[file] = nil
	stem := strings.TrimSuffix(file, path.Ext(file))
	for _, link := range []string{file, stem + ".md", stem + ".ipynb"} {
		if other := (&Notebook{path: l.nb.beside(link), embedded: l.nb.embedded}); other.read() == nil && other.hasCode() {
			l.headings[file] = headingsIn(other.blocks(), l.format)
			break
		}
	}
	return l.headings[file]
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
func (nb *Notebook) relinked(format Format) []string {
	type edit struct {
		at       int
		old, new string
	}
	blocks := nb.blocks()
	l, edits := nb.newLinker(blocks, format), map[*cell][]edit{}
	for _, b := range blocks {
		if name := l.headings[""][b.anchor]; markName.MatchString(name) && format == Jupyter {
			edits[b.cell] = append(edits[b.cell], edit{bytes.LastIndexByte(b.source[:b.node.Pos()], '\n') + 1, "", markLine(name)})
		}
		b.eachLink(func(link *[]byte) {
			if at, found := offsetIn(b.source, *link); found {
				edits[b.cell] = append(edits[b.cell], edit{at, string(*link), l.relink(string(*link))})
			}
		})
	}
	sources := make([]string, len(nb.cells))
	for i, c := range nb.cells {
		var b strings.Builder
		done := 0
		slices.SortStableFunc(edits[c], func(a, b edit) int { return a.at - b.at })
		for _, e := range slices.Compact(edits[c]) {
			b.WriteString(c.source[done:e.at] + e.new)
			done = e.at + len(e.old)
		}
		if sources[i] = b.String() + c.source[done:]; format == Markdown {
			sources[i] = markLines.ReplaceAllString(sources[i], "")
		}
	}
	return sources
}

// offsetIn finds a part that was sliced from source. The parser keeps no other record of where a destination stood.
func offsetIn(source, part []byte) (offset int, found bool) {
	offset = cap(source) - cap(part)
	return offset, len(part) > 0 && offset >= 0 && offset < len(source) && &source[offset] == &part[0]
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

package literate

import (
	"bytes"
	"path"
	"slices"
	"strings"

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

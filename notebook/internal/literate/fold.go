package literate

import (
	"cmp"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// A terminal cannot fold, so it shows a closed <details> as one line, which names a section of its own.
// Only prose is ever left out: a reader must be able to see all that would run.

var (
	detailsTag = regexp.MustCompile(`(?i)</?details\b[^>]*>`)
	foldStart  = regexp.MustCompile(`(?is)\A<details>\s*(?:<summary>(.*?)</summary>)?`)
	foldTag    = regexp.MustCompile(`(?i)</?(details|summary)\b[^>]*>`)
	anyTag     = regexp.MustCompile(`<[^>]*>`)
)

// withFolds moves the blocks of each closed <details> that ends within its cell into one block.
func withFolds(blocks []block) []block {
	anchors := map[string]int{}
	for _, b := range blocks {
		anchors[b.anchor]++
	}
	var (
		folded []block
		starts []int // in folded, of the open <details>
	)
	for i, b := range blocks {
		if i > 0 && b.cell != blocks[i-1].cell {
			starts = nil
		}
		folded = append(folded, b)
		for _, tag := range detailsTag.FindAllString(b.markup(), -1) {
			if tag[1] != '/' {
				starts = append(starts, len(folded)-1)
				continue
			}
			if len(starts) == 0 {
				continue
			}
			start := starts[len(starts)-1]
			starts = starts[:len(starts)-1]
			if match := foldStart.FindStringSubmatch(folded[start].markup()); match != nil && (len(starts) == 0 || starts[len(starts)-1] != start) {
				title := strings.Join(strings.Fields(visible(html.UnescapeString(anyTag.ReplaceAllString(match[1], "")))), " ")
				title = cmp.Or(title, "Details")
				folded = append(folded[:start], block{cell: b.cell, anchor: uniqueAnchor(title, anchors), summary: title, inside: slices.Clone(folded[start:])})
			}
		}
	}
	return folded
}

// markup returns the text of a block of HTML, and "" for any other block.
func (b block) markup() string {
	if _, ok := b.node.(*ast.HTMLBlock); !ok {
		return ""
	}
	return rawHTML(b.node, b.source)
}

func (t terminal) fold(b block) string {
	how := " (folded; read it with --section " + b.anchor + ")"
	if hasHangul(b.summary) {
		how = " (접혀 있습니다. 보려면: --section " + b.anchor + ")"
	}
	return "▸ " + b.summary + t.styled(faint, how)
}

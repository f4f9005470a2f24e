// Package width stands in for the little that core uses of golang.org/x/text/width, where that
// cannot be had. Its tables are filled by a file that is written from the real package at each build.
package width

import (
	"cmp"
	"slices"
	"strings"
)

var (
	folds = map[rune]rune{}
	edges []rune // the wide characters are those from edges[0] up to edges[1], from edges[2] up to edges[3], and so on
)

// A Kind says how wide a character is.
type Kind int

// The kinds. Those of one width are not told apart.
const (
	Neutral Kind = iota
	EastAsianWide
	EastAsianFullwidth
)

// LookupRune returns the kind of r.
func LookupRune(r rune) Kind {
	passed, _ := slices.BinarySearch(edges, r+1)
	return Kind(passed % 2)
}

// Kind returns k, where the real package has properties from which to pick it.
func (k Kind) Kind() Kind { return k }

// A Transformer changes the width of characters.
type Transformer struct{}

// Fold gives each character its canonical width.
var Fold Transformer

// String returns s folded.
func (Transformer) String(s string) string {
	return strings.Map(func(r rune) rune { return cmp.Or(folds[r], r) }, s)
}

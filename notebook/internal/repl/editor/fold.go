package editor

import (
	"fmt"
	"strings"
)

// spareRows are kept free around a cell, for its hint and the row below.
const spareRows = 4

// folds stands a short label in for text that is taller than the screen. The
// cursor cannot reach rows that have scrolled off, so such text cannot be edited
// in place, and each key would draw all of it again.
type folds struct {
	labels map[string]string // by text
}

// fit returns text itself if it fits the screen, and else its label.
func (f *folds) fit(text string) string {
	if fits(text) {
		return text
	}
	return f.fold(text)
}

func (f *folds) fold(text string) string {
	if f.labels == nil {
		f.labels = map[string]string{}
	}
	if f.labels[text] == "" {
		trimmed := strings.TrimSpace(text)
		first, _, _ := strings.Cut(trimmed, "\n")
		f.labels[text] = fmt.Sprintf("[text %d: %.20s ... to line %d]", len(f.labels)+1, first, strings.Count(trimmed, "\n")+1)
	}
	return f.labels[text]
}

// open puts the text back in the place of each label.
func (f *folds) open(line string) string {
	var pairs []string
	for text, label := range f.labels {
		pairs = append(pairs, label, text)
	}
	return strings.NewReplacer(pairs...).Replace(line)
}

func fits(text string) bool {
	width, height := screenSize()
	return rows(text, width) <= max(1, height-spareRows)
}

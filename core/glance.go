package core

import (
	"strconv"
	"strings"
)

// A Glance is what a text looks like, for a prompt that must tell a game from other
// input and know when its last line has come. It goes by the counts alone, so that a
// game with a mistake in it is still taken, and refused, as a whole.
//
// A line of data has numbers and single letters with spaces or commas between them,
// perhaps behind # or //. Brackets and quotes, which [Parse] allows, may well be code.
type Glance struct {
	Words      int  // on the lines of data
	OnlyData   bool // every other line is blank
	Turn       bool // the text is one turn and no more
	Unfinished bool // the text is only data, and begins a game whose counts announce more
}

// GlanceAt looks at a text of any number of lines.
func GlanceAt(text string) Glance {
	g := Glance{OnlyData: true}
	var data []string
	for _, raw := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		words, ok := dataWords(plain(raw))
		data, g.OnlyData = append(data, words...), g.OnlyData && ok
	}
	g.Words = len(data)
	g.Turn = g.OnlyData && len(data) == 2 && sideOf(data[1]) != 0
	g.Unfinished = g.OnlyData && announcesMore(data)
	return g
}

// dataWords returns the words of a line, if it is blank or a line of data.
func dataWords(text string) (words []string, ok bool) {
	rest := strings.TrimLeft(text, "#/ ")
	if strings.ContainsFunc(rest, func(r rune) bool { return r != ' ' && r != ',' && strings.ContainsRune(separators, r) }) {
		return nil, false
	}
	for word, after := cutWord(rest); word != ""; word, after = cutWord(rest) {
		words, rest = append(words, word), after
	}
	if len(words) == 0 || !isNumber(words[0]) || strings.Trim(rest, " ,") != "" {
		return nil, strings.TrimSpace(text) == ""
	}
	return words, true
}

// announcesMore reports whether words begin with a board size, and end before K and L say that they should.
func announcesMore(words []string) bool {
	within := func(i int, check func(int) error) (int, bool) {
		n, err := strconv.Atoi(words[i])
		return n, err == nil && check(n) == nil
	}
	if len(words) == 0 {
		return false
	}
	if _, ok := within(0, ourLimits.checkSize); !ok {
		return false
	}
	next := 1
	for _, check := range []func(int) error{ourLimits.checkAppleCount, ourLimits.checkTurnCount} {
		if next >= len(words) {
			return true
		}
		n, ok := within(next, check)
		if !ok {
			return false
		}
		next += 1 + 2*n // an apple is two words, and so is a turn
	}
	return next > len(words)
}

package core

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// This file finds the data in a line.

// A line is cut into three parts, any of which may be empty:
//
//	// 4, D   turns at the apple
//	^^^         lead: comment markers, quotes and bullets
//	   ^^^^     data: numbers and single letters, beginning with a number
//	          ^^^^^^^^^^^^^^^^^^ note
type line struct {
	number           int
	raw              string
	lead, data, note string
	words            int // in data

	fences, fencesAfter fences // that are open at the data, and at the end of the line
}

const (
	separators = " ,;|()[]{}\"'`"
	leadMarks  = separators + "#/*%<>!=~-"
)

// gameLabel matches words that lead up to a game on the same line: the opening of a
// string of several lines, or a label such as "input:" before numbers that run into a turn.
var gameLabel = regexp.MustCompile(`^[^\pL\d]*\pL.*?[:=] *("""|'''|\x60\d+ *$|["']?(?:\d+ +){4,}(?i:[LDR])\b)`)

// longestLabelled is enough for a label and 100 apples, and keeps the pattern off huge lines.
const longestLabelled = 1000

// cutLine cuts a line, given the fences that are open before it.
func cutLine(number int, raw string, open fences) line {
	if words := countBareWords(raw); words > 0 {
		return line{number: number, raw: raw, data: raw, words: words, fences: open, fencesAfter: open}
	}
	whole := plain(raw)
	text := whole
	if start := text[:min(len(text), longestLabelled)]; strings.ContainsAny(start, ":=") {
		if label := gameLabel.FindStringSubmatchIndex(start); label != nil {
			text = text[label[2]:]
		}
	}
	body := strings.TrimLeft(text, leadMarks)
	lead := text[:len(text)-len(body)]
	if strings.HasSuffix(lead, "-") && !strings.HasSuffix(lead, "--") { // a minus sign
		lead = lead[:len(lead)-1]
		body = text[len(lead):]
	}
	l := line{number: number, raw: raw, lead: strings.TrimSpace(lead), note: body}
	l.fences = open.after(whole[:len(whole)-len(body)])
	l.fencesAfter = l.fences.after(body)
	for {
		word, rest := cutWord(l.note)
		if word == "" || l.words == 0 && !isNumber(word) {
			break
		}
		l.words++
		l.note = rest
	}
	l.data = body[:len(body)-len(l.note)]
	if !strings.ContainsFunc(l.note, func(r rune) bool { return r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		l.note = "" // only punctuation, such as the end of a comment
	}
	return l
}

// countBareWords is the short way through cutLine for the usual line: numbers and
// perhaps a last letter, with single spaces between them. For any other it returns 0.
func countBareWords(raw string) int {
	words := 1
	for i := range len(raw) {
		switch c := raw[i]; {
		case isDigit(c):
		case c == ' ' && i > 0 && isDigit(raw[i-1]) && i+1 < len(raw):
			words++
		case !isLetter(c) || i == 0 || raw[i-1] != ' ' || i+1 < len(raw):
			return 0
		}
	}
	return min(words, len(raw))
}

// markup removes what a web page's source has around the lines of a game.
var markup = strings.NewReplacer("<br>", " ", "<br/>", " ", "<br />", " ", "&nbsp;", " ",
	"<p>", " ", "</p>", " ", "<pre>", " ", "</pre>", " ", "<code>", " ", "</code>", " ")

// plain replaces what web pages, word processors and string literals put in place
// of ASCII, and drops what cannot be seen.
func plain(text string) string {
	if strings.ContainsAny(text, "<&") {
		text = markup.Replace(text)
	}
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '\\' }) {
		return text
	}
	text = strings.ReplaceAll(text, `\n`, " ")
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), r == '•', r == '\x1a':
			return ' '
		case '！' <= r && r <= '～':
			return r - '！' + '!'
		case unicode.Is(unicode.Cf, r):
			return -1
		case unicode.Is(unicode.Quotation_Mark, r):
			return '"'
		case unicode.Is(unicode.Dash, r):
			return '-'
		}
		return r
	}, text)
}

// cutWord returns the number or single letter that text begins with, or "".
// A turn's letter may touch its second, as in "4D".
func cutWord(text string) (word, rest string) {
	for text != "" && isSeparator(text[0]) {
		text = text[1:]
	}
	end := 0
	if len(text) > 1 && (text[0] == '-' || text[0] == '+') && isDigit(text[1]) {
		end++
	}
	for end < len(text) && isDigit(text[end]) {
		end++
	}
	switch {
	case end == 0 && text != "" && isLetter(text[0]) && endsWord(text[1:]):
		end = 1
	case end == 0:
	case endsWord(text[end:]), sideOf(text[end:end+1]) != 0 && endsWord(text[end+1:]):
	default:
		end = 0
	}
	return text[:end], text[end:]
}

func endsWord(rest string) bool {
	return rest == "" || isSeparator(rest[0]) || startsComment(rest) || strings.HasPrefix(rest, "*/")
}

func startsComment(text string) bool {
	return strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*")
}

func isSeparator(c byte) bool {
	return c == ' ' || !isDigit(c) && strings.IndexByte(separators, c) >= 0
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isNumber(word string) bool { return word != "" && isDigit(word[len(word)-1]) }

func hasDigit(text string) bool { return strings.ContainsFunc(text, unicode.IsDigit) }

// sideOf reads a turn's letter, and returns 0 for any other word.
func sideOf(word string) Side {
	switch word {
	case "L", "l":
		return Left
	case "D", "d", "R", "r":
		return Right
	}
	return 0
}

// dress returns the punctuation around the line's data. A game's lines are dressed alike, and a title is not.
func (l *line) dress() string {
	return strings.Repeat("-", strings.Count(l.lead, "-")) + strings.Map(func(r rune) rune {
		if strings.ContainsRune(" ,-", r) || unicode.IsDigit(r) || unicode.IsLetter(r) {
			return -1
		}
		return r
	}, plain(l.raw))
}

// excerpt quotes the start of a user's text for a message, with control characters escaped.
func excerpt(text string) string {
	const longest = 40
	text = strings.TrimSpace(text)
	if short := fmt.Sprintf("%.*s", longest, text); len(short) < len(text) {
		text = short + "..."
	}
	return fmt.Sprintf("%q", text)
}

package core

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
)

// A line of input has three parts, any of which may be empty:
//
//	// (4, D)  turns at the apple
//	^^                            lead: comment marks, a bullet or an arrow
//	   ^^^^^^                     data: numbers, and a turn's letter behind a number or alone
//	           ^^^^^^^^^^^^^^^^^^ note
type line struct {
	number           int
	raw              string
	lead, data, note string
	words, letters   int    // in data, whose words are removed as they are taken
	size             int    // the number of words before any was taken
	marks            string // the punctuation among and behind the numbers
	labelled         bool   // it had a label, such as "input:"
	fenced           bool   // an odd number of fences stands before its data
	apart            bool   // a line without data stands right above it
}

const (
	separators = " ,;|()[]{}\"'`"
	gap        = `[ ,;|()\[\]{}"']`
	gameWords  = `(?:\d+` + gap + `+){3,}\d+` + gap + `*[LDRldr]\b` // N, K, L and a turn, at the least
)

var (
	// fence matches what opens or closes a comment or a string of several lines.
	fence = regexp.MustCompile(`/\*|\*/|"""|'''|<!--|--> *$|\x60+|^ *~~~+`)
	// A label is "input:", or any words up to a colon or an equals sign that a string or a whole game follows.
	label = regexp.MustCompile(`^[^\pL\d]*(?:([\pL ]*(?i:input|stdin|입력)[ \d]*[:=])` + gap + `*\d|` +
		`(\pL.*?[:=]) *(?:(?:"""|''') *\d|\x60\d+ *$|` + gap + `*(?:` + gameWords + `|(?:\d+` + gap + `+){2,}0` + gap + `*$)))`)
	gameInNote = regexp.MustCompile(gameWords)
	// markup removes a web page's tags and a string's \n, and makes a separator of a slash between spaces.
	markup = strings.NewReplacer("<br>", " ", "<br/>", " ", "<br />", " ", "&nbsp;", " ", "<p>", " ", "</p>", " ",
		"<pre>", " ", "</pre>", " ", "<code>", " ", "</code>", " ", `\r`, " ", `\n`, " ", " / ", " | ")
)

// cutLine cuts a line into its parts. It is told whether a fence is open above the line, and tells the same for below.
func cutLine(raw string, fenced bool) (l line, fencedBelow bool) {
	l.raw, l.fenced = raw, fenced
	if !strings.ContainsFunc(raw, func(r rune) bool { return (r < '0' || r > '9') && r != ' ' && r != 'L' && r != 'D' }) {
		l.cutData(strings.TrimSpace(raw)) // the usual line, which has no marks to look for
		return l, fenced
	}
	body := l.cutLead()
	_, fencedBelow = withoutFences(body, l.fenced)
	if l.cutData(body); !strings.ContainsFunc(l.note, isWordRune) {
		l.marks, _ = withoutFences(l.note, false)
		l.note = ""
	}
	l.marks = strings.Map(func(r rune) rune {
		if r == ' ' || r == ',' || r == '-' || isWordRune(r) {
			return -1
		}
		return r
	}, l.data) + strings.Trim(l.marks, " ,")
	return l, fencedBelow
}

// cutLead reads the line's label and lead, and returns the rest in plain characters.
func (l *line) cutLead() (body string) {
	s := strings.Map(plainRune, l.raw)
	if strings.ContainsAny(s, `<&\/`) {
		s = markup.Replace(s)
	}
	if strings.ContainsAny(s, ":=") {
		if at := label.FindStringSubmatchIndex(s); at != nil {
			s, l.labelled = s[:max(at[2], at[4])]+s[max(at[3], at[5]):], true
		}
	}
	lead := s[:len(s)-len(strings.TrimLeft(s, separators+"#/*%<>!=~-"))]
	if !strings.HasSuffix(lead, "--") {
		lead = strings.TrimSuffix(lead, "-") // a minus sign
	}
	l.lead, l.fenced = withoutFences(lead, l.fenced)
	if l.lead = strings.Trim(l.lead, " ,|([{\"'"); l.fenced {
		l.lead = strings.TrimPrefix(l.lead, "*") // the edge of a C comment
	}
	return s[len(lead):]
}

// cutData divides what follows the lead into data and note.
func (l *line) cutData(body string) {
	l.note = body
	for word, rest := cutWord(body); word != ""; word, rest = cutWord(rest) {
		if !isNumber(word) {
			if l.words == 0 && strings.TrimLeft(rest, separators) != "" {
				break // as in "L is the number of turns"
			}
			l.letters++
		}
		l.words, l.note = l.words+1, rest
	}
	l.size, l.data = l.words, body[:len(body)-len(l.note)]
}

// withoutFences removes the fences from s, each of which flips whether one is open.
func withoutFences(s string, fenced bool) (string, bool) {
	if strings.ContainsAny(s, "*\"'`~<>") {
		s = fence.ReplaceAllStringFunc(s, func(string) string {
			fenced = !fenced
			return " "
		})
	}
	return s, fenced
}

// plainRune undoes what web pages and word processors put in place of ASCII, and drops what cannot be seen.
func plainRune(r rune) rune {
	switch {
	case ' ' <= r && r <= '~':
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	case unicode.IsSpace(r), r == '•', r == '\x1a':
		return ' '
	case unicode.Is(unicode.Cf, r):
		return -1
	case unicode.Is(unicode.Quotation_Mark, r):
		return '"'
	case unicode.Is(unicode.Dash, r):
		return '-'
	}
	return r
}

// cutWord returns the number or the turn's letter that s begins with, or "". A letter may touch its second, as in "4D".
func cutWord(s string) (word, rest string) {
	for s != "" && endsWord(s) && !isComment(s) {
		s = s[1:]
	}
	end := 0
	if len(s) > 1 && (s[0] == '-' || s[0] == '+') && isNumber(s[1:2]) {
		end++
	}
	for end < len(s) && isNumber(s[end:end+1]) {
		end++
	}
	if end < len(s) && sides[s[end]] != 0 && endsWord(s[end+1:]) {
		end = max(end, 1)
	} else if !endsWord(s[end:]) {
		end = 0
	}
	return s[:end], s[end:]
}

func endsWord(rest string) bool {
	return rest == "" || rest[0] == ' ' || !isNumber(rest[:1]) && strings.IndexByte(separators, rest[0]) >= 0 || isComment(rest)
}

// isComment reports whether s begins with a comment's mark. "#2" is none, but a test's number.
func isComment(s string) bool {
	return len(s) > 1 && (s[0] == '#' && !isNumber(s[1:2]) || s[:2] == "//" || s[:2] == "/*" || s[:2] == "*/" || s[:2] == "<-")
}

func isNumber(word string) bool { return word != "" && word[len(word)-1]-'0' <= 9 }

func isWordRune(r rune) bool {
	return r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// sides holds the side of each letter that is a turn's. A table needs no branch, and the next letter cannot be guessed.
var sides = [256]Side{'L': Left, 'l': Left, 'D': Right, 'd': Right, 'R': Right, 'r': Right}

// sideOf reads a turn's letter, and returns 0 for any other word.
func sideOf(word string) Side {
	if len(word) != 1 {
		return 0
	}
	return sides[word[0]]
}

// excerpt quotes the start of a user's text for a message, with control characters escaped.
func excerpt(s string) string {
	const longest = 40
	s = strings.TrimSpace(s)
	if short := fmt.Sprintf("%.*s", longest, s); len(short) < len(s) {
		s = short + "..."
	}
	return fmt.Sprintf("%q", s)
}

// peek returns the next word of the data, or "".
func (l *line) peek() string {
	word, _ := cutWord(l.data)
	return word
}

// take removes the next word of the data, which must have one.
func (l *line) take() (word string) {
	word, l.data = cutWord(l.data)
	if l.words--; !isNumber(word) {
		l.letters--
	}
	return word
}

// hasWords reports whether words that are no comment follow the data.
func (l *line) hasWords() bool {
	return l.note != "" && !isComment(strings.TrimLeft(l.note, separators))
}

// markedLike reports whether two lines have the same punctuation around their numbers.
func (l *line) markedLike(other *line) bool {
	return l.lead == other.lead && l.marks == other.marks && l.fenced == other.fenced
}

// writtenLike is markedLike, and words may follow l only if they follow the other line too.
func (l *line) writtenLike(other *line) bool {
	return l.markedLike(other) && (!l.hasWords() || other.hasWords())
}

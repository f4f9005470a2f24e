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
	style
	number         int
	raw            string
	data, note     string
	words, letters int  // in data, whose words are removed as they are taken
	size           int  // the number of words before any was taken
	labelled       bool // it had a label, such as "input:"
	apart          bool // a line without data stands right above it
}

// A style is how a line's numbers are written.
type style struct {
	lead   string
	marks  string // the punctuation among and behind the numbers
	fenced bool   // an odd number of fences stands before them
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

// cut cuts the line into its parts. It is told whether a fence is open above the line, and tells the same for below.
func (l *line) cut(fenced bool) (fencedBelow bool) {
	l.fenced = fenced
	if !strings.ContainsFunc(l.raw, func(r rune) bool { return (r < '0' || r > '9') && r != ' ' && r != 'L' && r != 'D' }) {
		l.cutData(strings.TrimSpace(l.raw)) // the usual line, which has no marks to look for
		return fenced
	}
	body := l.cutLead()
	l.cutData(body)
	l.marks = strings.Join(strings.FieldsFunc(l.data, func(r rune) bool { return r == ' ' || r == ',' || r == '-' || isWordRune(r) }), "")
	if !strings.ContainsFunc(l.note, isWordRune) {
		behind, _ := withoutFences(l.note, false)
		l.marks, l.note = l.marks+strings.Trim(behind, " ,"), ""
	}
	_, fencedBelow = withoutFences(body, l.fenced)
	return fencedBelow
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
	l.lead = strings.Trim(l.lead, " ,|([{\"'")
	if l.fenced {
		l.lead = strings.TrimPrefix(l.lead, "*") // the edge of a C comment
	}
	return s[len(lead):]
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

// atLetter reports whether the next word is a turn's letter.
func (l *line) atLetter() bool { return l.letters > 0 && !isNumber(l.peek()) }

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

// writtenLike reports whether two lines have one style, and words follow l only if they follow the other too.
func (l *line) writtenLike(other *line) bool {
	return l.style == other.style && (!l.hasWords() || other.hasWords())
}

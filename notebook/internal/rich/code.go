package rich

import (
	"go/scanner"
	"go/token"
	"iter"
	"strings"
)

// Class is what a piece of source is. Its value serves as a CSS class.
type Class string

// The classes. Names, operators and white space are Plain.
const (
	Plain   Class = ""
	Keyword Class = "keyword"
	String  Class = "string"
	Number  Class = "number"
	Comment Class = "comment"
)

// Span is a piece of source of one class.
type Span struct {
	Text  string
	Class Class
}

// Spans cuts code into pieces that join to give code again, whether or not it is valid Go.
// It rests on go/scanner: a general highlighter registers hundreds of languages at start-up, which would delay every worker.
func Spans(code string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		file := token.NewFileSet().AddFile("", -1, len(code))
		var s scanner.Scanner
		s.Init(file, []byte(code), nil, scanner.ScanComments)
		done := 0
		for pos, tok, literal := s.Scan(); tok != token.EOF; pos, tok, literal = s.Scan() {
			if class := classOf(tok); class != Plain {
				start := file.Offset(pos)
				end := start + sourceLength(code[start:], literal)
				if !yield(Span{code[done:start], Plain}) || !yield(Span{code[start:end], class}) {
					return
				}
				done = end
			}
		}
		yield(Span{code[done:], Plain})
	}
}

// sourceLength is the length of literal as written at the start of code.
// The scanner drops carriage returns from comments and raw strings.
func sourceLength(code, literal string) int {
	n := 0
	for matched := 0; matched < len(literal) && n < len(code); n++ {
		if code[n] == literal[matched] {
			matched++
		}
	}
	return n
}

func classOf(tok token.Token) Class {
	switch {
	case tok.IsKeyword():
		return Keyword
	case tok == token.STRING, tok == token.CHAR:
		return String
	case tok == token.INT, tok == token.FLOAT, tok == token.IMAG:
		return Number
	case tok == token.COMMENT:
		return Comment
	}
	return Plain
}

// colours come from the terminal's own palette, so they suit its theme.
var colours = map[Class]string{Keyword: "35", String: "32", Number: "36", Comment: "2"}

// ColourCode returns code with a terminal's colours. No colour crosses the end of a
// line, so the lines can be indented or given a prompt.
func ColourCode(code string) string {
	var b strings.Builder
	for span := range Spans(code) {
		if span.Class == Plain {
			b.WriteString(span.Text)
			continue
		}
		on, off := "\x1b["+colours[span.Class]+"m", "\x1b[0m"
		b.WriteString(on + strings.ReplaceAll(span.Text, "\n", off+"\n"+on) + off)
	}
	return b.String()
}

package rich

import (
	"go/scanner"
	"go/token"
	"strings"
)

// classes says what a token is, in words that serve as CSS classes. Keywords are "keyword".
var classes = map[token.Token]string{
	token.STRING: "string", token.CHAR: "string", token.INT: "number", token.FLOAT: "number", token.IMAG: "number", token.COMMENT: "comment",
}

// Highlight cuts code into pieces, whether or not it is valid Go, and joins what paint makes of them. Names, operators and white space have no class.
// It rests on go/scanner: a general highlighter registers hundreds of languages at start-up, which would delay every worker.
func Highlight(code string, paint func(class, piece string) string) string {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(strings.ReplaceAll(code, "\r", " ")), nil, scanner.ScanComments) // or a literal would come without them, and be shorter
	var b strings.Builder
	done := 0
	for pos, tok, literal := s.Scan(); tok != token.EOF; pos, tok, literal = s.Scan() {
		class, start := classes[tok], file.Offset(pos)
		if tok.IsKeyword() {
			class = "keyword"
		}
		if class != "" {
			b.WriteString(paint("", code[done:start]) + paint(class, code[start:start+len(literal)]))
			done = start + len(literal)
		}
	}
	return b.String() + paint("", code[done:])
}

// colours come from the terminal's own palette, so they suit its theme.
var colours = map[string]string{"keyword": "35", "string": "32", "number": "36", "comment": "2"}

// ColourCode returns code with a terminal's colours. No colour crosses the end of a
// line, so the lines can be indented or given a prompt.
func ColourCode(code string) string {
	return Highlight(code, func(class, piece string) string {
		if class == "" {
			return piece
		}
		on, off := "\x1b["+colours[class]+"m", "\x1b[0m"
		return on + strings.ReplaceAll(piece, "\n", off+"\n"+on) + off
	})
}

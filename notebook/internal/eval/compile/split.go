package compile

import (
	"fmt"
	"go/scanner"
	"go/token"
	"slices"
	"strings"
)

// A word is one token of a cell.
type word struct {
	token  token.Token
	name   string // or the text of a literal
	offset int
	depth  int // of brackets; a bracket counts as outside itself
}

// scan returns the tokens of code, and whether it ends inside a raw string or a comment.
func scan(code string) (words []word, unterminated bool) {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), func(_ token.Position, message string) {
		unterminated = unterminated || message == "raw string literal not terminated" || message == "comment not terminated"
	}, scanner.ScanComments)
	for depth := 0; ; {
		pos, tok, name := s.Scan()
		for tok == token.COMMENT {
			start := pos
			if pos, tok, name = s.Scan(); tok == token.SEMICOLON {
				pos = start // the scanner puts it at the end of the line, which may be inside the comment
			}
		}
		switch tok {
		case token.EOF:
			return words, unterminated
		case token.RPAREN, token.RBRACK, token.RBRACE:
			depth--
		}
		words = append(words, word{tok, name, file.Offset(pos), depth})
		if _, opens := closers[tok]; opens {
			depth++
		}
	}
}

// A piece is a stretch of a cell: one declaration, or a run of statements.
type piece struct {
	keyword    token.Token // ILLEGAL for statements
	start, end int
}

// split cuts code at the semicolons outside all brackets. Those in the header
// of a for or an if do no harm, since neighbouring statements are joined again.
func split(code string) []piece {
	words, _ := scan(code)
	var pieces []piece
	for first := 0; first < len(words); {
		last := first
		for last < len(words) && (words[last].token != token.SEMICOLON || words[last].depth > 0) {
			last++
		}
		p := piece{declares(words[first:last]), words[first].offset, len(code)}
		if last < len(words) {
			p.end = words[last].offset
		}
		if n := len(pieces) - 1; n >= 0 && p.keyword == token.ILLEGAL && pieces[n].keyword == token.ILLEGAL {
			pieces[n].end = p.end
		} else {
			pieces = append(pieces, p)
		}
		first = last + 1
	}
	return pieces
}

// declares returns the keyword of a declaration that cannot be, or need not stay, among the statements.
func declares(words []word) token.Token {
	if len(words) == 0 {
		return token.ILLEGAL
	}
	switch keyword := words[0].token; keyword {
	case token.PACKAGE, token.IMPORT, token.CONST, token.TYPE:
		return keyword
	case token.FUNC:
		if namesFunction(words) {
			return keyword
		}
	}
	return token.ILLEGAL
}

// namesFunction tells "func f(" and "func (r T) m(" from a function literal.
func namesFunction(words []word) bool {
	if len(words) > 1 && words[1].token == token.IDENT {
		return true
	}
	for i, w := range words {
		if w.token == token.RPAREN && w.depth == 0 {
			return i+2 < len(words) && words[i+1].token == token.IDENT && words[i+2].token == token.LPAREN
		}
	}
	return false
}

// source is a cell's text, from which parts are cut without losing their positions.
type source struct{ name, code string }

// cut returns code[start:end] behind a line directive.
func (s source) cut(start, end int) string {
	before := s.code[:start]
	line, column := 1+strings.Count(before, "\n"), start-strings.LastIndexByte(before, '\n')
	return At(token.Position{Filename: s.name, Line: line, Column: column}) + s.code[start:end]
}

// commentAbove returns the text of the // lines that end just above offset.
func (s source) commentAbove(offset int) string {
	text := ""
	for rest := strings.TrimRight(s.code[:offset], " \t"); strings.HasSuffix(rest, "\n"); {
		start := strings.LastIndexByte(rest[:len(rest)-1], '\n') + 1
		line, ok := strings.CutPrefix(strings.TrimLeft(rest[start:], " \t"), "//")
		if !ok {
			break
		}
		text, rest = strings.TrimPrefix(line, " ")+text, rest[:start]
	}
	return text
}

// At returns the directive that gives the text after it a position. It begins with a newline.
func At(p token.Position) string {
	return fmt.Sprintf("\n//line %s:%d:%d\n", strings.ReplaceAll(p.Filename, "\n", " "), p.Line, max(1, p.Column))
}

// IsComplete reports whether code could be all of a cell. Code that no further
// line could put right is complete, so that its error is shown.
func IsComplete(code string) bool {
	words, unterminated := scan(code)
	if unterminated || len(words) == 0 {
		return !unterminated
	}
	open, matched := unclosed(words)
	last := words[len(words)-1].token
	return !matched || len(open) == 0 && (last == token.SEMICOLON || last == token.ILLEGAL)
}

var closers = map[token.Token]token.Token{token.LPAREN: token.RPAREN, token.LBRACK: token.RBRACK, token.LBRACE: token.RBRACE}

// unclosed returns the brackets that words leave open, outermost first, and whether all others match.
func unclosed(words []word) (open []word, matched bool) {
	for _, w := range words {
		switch w.token {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			open = append(open, w)
		case token.RPAREN, token.RBRACK, token.RBRACE:
			if len(open) == 0 || closers[open[len(open)-1].token] != w.token {
				return nil, false
			}
			open = open[:len(open)-1]
		}
	}
	return open, true
}

// Unclosed returns the offsets of the brackets that code leaves open, and the text that would close them. The innermost comes first.
func Unclosed(code string) (offsets []int, closing string) {
	words, _ := scan(code)
	open, _ := unclosed(words)
	for _, w := range slices.Backward(open) {
		offsets, closing = append(offsets, w.offset), closing+closers[w.token].String()
	}
	return offsets, closing
}

// IsProgram reports whether code opens with a package clause.
func IsProgram(code string) bool {
	words, _ := scan(code)
	return len(words) > 0 && words[0].token == token.PACKAGE
}

// EndsWithName reports whether code ends with an identifier, and not inside a string or a comment.
func EndsWithName(code string) bool {
	words, _ := scan(code)
	n := len(words) // an identifier at the end is followed by the semicolon that the scanner inserts
	return n > 1 && words[n-2].token == token.IDENT && token.IsIdentifier(code[words[n-2].offset:])
}

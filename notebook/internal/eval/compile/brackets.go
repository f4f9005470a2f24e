package compile

import (
	"go/token"
	"slices"
)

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

package compile

import (
	"go/token"
	"slices"
)

// IsComplete reports whether code could be all of a cell. Code that no further
// line could put right is complete, so that its error is shown.
func IsComplete(code string) bool { return !needsMore(code) }

func needsMore(code string) bool {
	words, unterminated := scan(code)
	if unterminated {
		return true
	}
	if len(words) == 0 {
		return false
	}
	open, matched := unclosed(words)
	last := words[len(words)-1].token
	return matched && (len(open) > 0 || last != token.SEMICOLON && last != token.ILLEGAL)
}

var closers = map[token.Token]token.Token{token.LPAREN: token.RPAREN, token.LBRACK: token.RBRACK, token.LBRACE: token.RBRACE}

// unclosed returns the closing brackets that words still owe, outermost first, and whether all others match.
func unclosed(words []word) (owed []token.Token, matched bool) {
	for _, w := range words {
		switch w.token {
		case token.LPAREN, token.LBRACK, token.LBRACE:
			owed = append(owed, closers[w.token])
		case token.RPAREN, token.RBRACK, token.RBRACE:
			if len(owed) == 0 || owed[len(owed)-1] != w.token {
				return nil, false
			}
			owed = owed[:len(owed)-1]
		}
	}
	return owed, true
}

// Closers returns the brackets that would close all that code leaves open.
func Closers(code string) string {
	words, _ := scan(code)
	owed, _ := unclosed(words)
	text := ""
	for _, bracket := range slices.Backward(owed) {
		text += bracket.String()
	}
	return text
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

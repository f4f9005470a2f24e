package core

import (
	"bytes"
	"slices"

	"snakelab/core/internal/leap"
)

// Most games are written by programs, exactly as the problem lays them out. Such a bare game is
// read straight from its bytes, many times as fast as by lines. Any other text, and any game that is
// refused, is left to the parser, which alone words the errors.
//
// Each step returns the offset at which it ends. That of a failure is -1, from which all steps fail.

// bareGame takes a bare game, if one starts on the next line and has been fetched whole.
func (c *cursor) bareGame(limits *limits) (game leap.Game, ok bool) {
	if len(c.text)-c.next < pieceBytes/8 {
		c.fetch()
	}
	at := c.next
	for endLine(c.text, at) >= 0 { // blank lines
		at = endLine(c.text, at)
	}
	n, at := bareNumber(c.text, at, limits.size.least, limits.size.most)
	k, at := bareNumber(c.text, endLine(c.text, at), 0, limits.apples.most)
	apples := slices.Grow(make([]leap.Cell, 0, 100), k)[:k] // on the stack, within the problem's limits
	at = bareApples(c.text, endLine(c.text, at), apples, n)
	l, at := bareNumber(c.text, at, limits.turns.least, limits.turns.most)
	turns := make([]leap.Turn, l)
	if at = bareTurns(c.text, endLine(c.text, at), turns, limits.lastSecond); at < 0 {
		return game, false
	}
	game = leap.Game{N: n, Apples: leap.Sorted(apples, n), Turns: turns}
	if ok = len(game.Apples) == k || limits != &problemLimits; ok {
		c.next, c.passed = at, c.passed+bytes.Count(c.text[c.next:at], []byte("\n"))
	}
	return game, ok
}

func bareApples(text []byte, at int, apples []leap.Cell, n int) (end int) {
	for i := range apples {
		row, space := bareNumber(text, at, 1, n)
		col, end := bareNumber(text, space+1, 1, n)
		if space < 0 || end < 0 || text[space] != ' ' || (Point{row, col}) == start {
			return -1
		}
		apples[i], at = packCell(Point{row, col}), endLine(text, end)
	}
	return at
}

func bareTurns(text []byte, at int, turns []leap.Turn, lastSecond int) (end int) {
	for i, second := 0, 0; i < len(turns); i++ {
		second, at = bareNumber(text, at, second+1, lastSecond)
		if at < 0 || at+1 >= len(text) || text[at] != ' ' || sides[text[at+1]] == 0 {
			return -1
		}
		turns[i], at = packTurn(Turn{second, sides[text[at+1]]}), endLine(text, at+2)
	}
	return at
}

// bareNumber reads the digits of a number from least to most.
func bareNumber(text []byte, at, least, most int) (n, end int) {
	const mostDigits = 18 // more could overflow
	for end = at; uint(end) < uint(len(text)) && text[end]-'0' <= 9; end++ {
		n = 10*n + int(text[end]-'0')
	}
	if uint(end-at-1) >= mostDigits || n < least || n > most {
		return 0, -1
	}
	return n, end
}

// endLine passes over a line break, LF or CRLF, and any spaces before it.
func endLine(text []byte, at int) (end int) {
	for ; uint(at) < uint(len(text)); at++ {
		if c := text[at]; c == '\n' {
			return at + 1
		} else if c != ' ' && (c != '\r' || at+1 < len(text) && text[at+1] != '\n') {
			break
		}
	}
	return -1
}

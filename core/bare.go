package core

import (
	"bytes"
	"slices"

	"snakelab/core/internal/leap"
)

// Most games are written by programs, exactly as the problem lays them out. Such a
// bare game is read straight from its bytes. Any other text, and any game that is
// refused, is left to the parser, which alone words the errors.

// bareGame takes a bare game, if one starts on the next line.
func (c *cursor) bareGame(limits *limits) (leap.Game, bool) {
	game, end, ok := readBare(c.text, c.next, limits)
	if !ok && end == len(c.text) && c.fetch() { // it may lie across the end of what has been fetched
		game, end, ok = readBare(c.text, c.next, limits)
	}
	if ok {
		c.passed += bytes.Count(c.text[c.next:end], []byte("\n"))
		c.next = end
	}
	return game, ok
}

// readBare reads a bare game from an offset. It returns how far it came, which for a
// game is past the line break after its last turn.
func readBare(text []byte, at int, limits *limits) (game leap.Game, end int, ok bool) {
	for blank := true; blank; {
		if end, blank = endLine(text, at); blank {
			at = end
		}
	}
	var k, l int
	if game.N, at, ok = bareCount(text, at, &limits.size); !ok {
		return game, at, false
	}
	if k, at, ok = bareCount(text, at, &limits.apples); !ok {
		return game, at, false
	}
	apples := slices.Grow(make([]leap.Cell, 0, 100), k)[:k] // on the stack, within the problem's limits
	if at, ok = bareApples(text, at, apples, game.N); !ok {
		return game, at, false
	}
	if l, at, ok = bareCount(text, at, &limits.turns); !ok {
		return game, at, false
	}
	game.Apples, game.Turns = leap.Sorted(apples, game.N), make([]leap.Turn, l)
	at, ok = bareTurns(text, at, game.Turns, limits.lastSecond)
	return game, at, ok && (len(game.Apples) == k || limits != &problemLimits)
}

func bareCount(text []byte, at int, b *bounds) (n, end int, ok bool) {
	n, digitsEnd := bareNumber(text, at)
	end, ok = endLine(text, digitsEnd)
	return n, end, ok && digitsEnd > at && b.least <= n && n <= b.most
}

func bareApples(text []byte, at int, apples []leap.Cell, n int) (end int, ok bool) {
	for i := range apples {
		var row, col int
		if row, at = bareNumber(text, at); at >= len(text) || text[at] != ' ' {
			return at, false
		}
		col, at = bareNumber(text, at+1)
		if at, ok = endLine(text, at); !ok || uint(row-1) >= uint(n) || uint(col-1) >= uint(n) || (Point{row, col}) == start {
			return at, false
		}
		apples[i] = leap.Cell{Row: int32(row), Col: int32(col)}
	}
	return at, true
}

func bareTurns(text []byte, at int, turns []leap.Turn, lastSecond int) (end int, ok bool) {
	previous := 0
	for i := range turns {
		var second int
		if second, at = bareNumber(text, at); at+1 >= len(text) {
			return len(text), false
		}
		space, side := text[at], sides[text[at+1]]
		if at, ok = endLine(text, at+2); !ok || space != ' ' || side == 0 || second <= previous || second > lastSecond {
			return at, false
		}
		turns[i], previous = packTurn(Turn{second, side}), second
	}
	return at, true
}

// bareNumber reads digits. With none, or so many that they could overflow, it reads nothing and returns 0.
func bareNumber(text []byte, at int) (n, end int) {
	const mostDigits = 18
	for end = at; uint(end) < uint(len(text)); end++ {
		digit := uint(text[end]) - '0'
		if digit > 9 {
			break
		}
		n = 10*n + int(digit)
	}
	if end-at > mostDigits {
		return 0, at
	}
	return n, end
}

// endLine passes over a line break, LF or CRLF, and any spaces before it.
func endLine(text []byte, at int) (end int, ok bool) {
	for ; uint(at) < uint(len(text)); at++ {
		if c := text[at]; c == '\n' {
			return at + 1, true
		} else if c != ' ' && (c != '\r' || at+1 < len(text) && text[at+1] != '\n') {
			break
		}
	}
	return at, false
}

package core

import "bytes"

// Most games are written by programs, exactly as the problem lays them out. Such a
// bare game has nothing to skip and nothing to doubt, so it is read straight from
// its bytes. Any other text, and any game that is refused, is left to the parser,
// which alone words the errors.

// bareGame takes a bare game, if one comes next.
func (w *words) bareGame(strict bool) (Scenario, bool) {
	if w.left > 0 || w.line.note != "" || !w.has(w.at) {
		return Scenario{}, false
	}
	text := w.text[w.at:]
	s, rest, ok := cutBareGame(bytes.TrimLeft(text, "\r\n"), strict)
	if ok {
		w.at = len(w.text) - len(rest)
		w.count += bytes.Count(text[:len(text)-len(rest)], []byte("\n"))
	}
	return s, ok
}

// cutBareGame reads the bare game that text begins with, up to the line break after
// its last turn, and returns what follows.
func cutBareGame(text []byte, strict bool) (s Scenario, rest []byte, ok bool) {
	b := bareText{text: text}
	apples, turns := make([]Point, 0, 100), make([]Turn, 0, 100) // on the stack, within the problem's limits
	n := b.number('\n')
	for k := b.count(ourLimits.apples); len(apples) < k && !b.failed; {
		apples = append(apples, Point{b.number(' '), b.number('\n')})
	}
	for l := b.count(ourLimits.turns); len(turns) < l && !b.failed; {
		turns = append(turns, Turn{b.number(' '), b.side()})
	}
	if b.failed || len(turns) == 0 {
		return s, text, false
	}
	s = New(n, apples, turns)
	if s.err != nil || strict && (len(s.game.Apples) < len(apples) || s.StrictErr() != nil) {
		return s, text, false
	}
	return s, text[b.at:], true
}

// bareText reads on past a failure, and its results are then worthless but harmless.
type bareText struct {
	text   []byte
	at     int
	failed bool
}

// number reads digits and the byte that must follow them.
func (b *bareText) number(follower byte) (n int) {
	const mostDigits = 18 // more could overflow
	text, end := b.text, b.at
	for ; end < len(text) && isDigit(text[end]); end++ {
		n = 10*n + int(text[end]-'0')
	}
	if end == b.at || end-b.at > mostDigits {
		b.failed = true
	}
	b.at = end
	b.expect(follower)
	return n
}

func (b *bareText) count(limit bounds) int {
	n := b.number('\n')
	if n > limit.most {
		b.failed = true
	}
	return n
}

// side reads a turn's letter and the end of its line.
func (b *bareText) side() Side {
	side := Left
	if !b.skip('L') {
		side = Right
		b.expect('D')
	}
	b.expect('\n')
	return side
}

// expect passes over c, which must come next. CRLF will do for LF.
func (b *bareText) expect(c byte) {
	if !b.skip(c) && (c != '\n' || !b.skip('\r') || !b.skip('\n')) {
		b.failed = true
	}
}

// skip passes over the next byte if it is c.
func (b *bareText) skip(c byte) bool {
	if b.at < len(b.text) && b.text[b.at] == c {
		b.at++
		return true
	}
	return false
}

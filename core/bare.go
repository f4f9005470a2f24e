package core

// Most games are written by programs, exactly as the problem lays them out. Such a
// bare game has nothing to skip and nothing to doubt, so it is read straight from
// its bytes. Any other text, and any game that is refused, is left to the parser,
// which alone words the errors.

// cutBareGame reads the bare game that text begins with, up to the line break after
// its last turn, and returns what follows.
func cutBareGame(text []byte, strict bool) (s Scenario, rest []byte, ok bool) {
	b := bareText{text: text}
	n := b.number()
	b.endLine()
	apples := make([]Point, b.count(ourLimits.apples))
	for i := range apples {
		apples[i].Row = b.number()
		b.space()
		apples[i].Col = b.number()
		b.endLine()
	}
	turns := make([]Turn, b.count(ourLimits.turns))
	for i := range turns {
		turns[i].Second = b.number()
		b.space()
		turns[i].Side = b.side()
		b.endLine()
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

// skip passes over the next byte if it is c.
func (b *bareText) skip(c byte) bool {
	if b.at < len(b.text) && b.text[b.at] == c {
		b.at++
		return true
	}
	return false
}

func (b *bareText) number() (n int) {
	const mostDigits = 18 // more could overflow
	end := b.at
	for ; end < len(b.text) && isDigit(b.text[end]); end++ {
		n = 10*n + int(b.text[end]-'0')
	}
	if end == b.at || end-b.at > mostDigits {
		b.failed = true
	}
	b.at = end
	return n
}

// count reads K or L. It is 0 unless the limit allows it and the text has room for so many lines.
func (b *bareText) count(limit bounds) int {
	n := b.number()
	b.endLine()
	if b.failed || n > min(limit.most, (len(b.text)-b.at)/len("1 D\n")) {
		b.failed = true
		return 0
	}
	return n
}

func (b *bareText) side() Side {
	switch {
	case b.skip('D'):
		return Right
	case b.skip('L'):
		return Left
	}
	b.failed = true
	return 0
}

func (b *bareText) space() {
	if !b.skip(' ') {
		b.failed = true
	}
}

func (b *bareText) endLine() {
	b.skip('\r')
	if !b.skip('\n') {
		b.failed = true
	}
}

package leap

// On a small board a row or a column is a 128-bit mask. Each leg marks its cells in
// one mask, whatever its length, and each apple is looked up in two, so nothing
// branches on the data. That count, over the whole path, is the longest that the
// snake gets, and most legs are then cleared by one comparison: they close no loop
// that short. Only at a crossing that is left are the apples counted again.

const (
	smallBoard = 127 // a mask has a bit for each place
	smallTurns = 125 // with three more places, 512 bytes of stack
)

func playSmall(g *Game) End {
	var room [smallTurns + 3]int32
	p := trace(g, room[:])
	var size sizer
	size.marks.add(p.places, 0)
	longest := 1 + size.marks.count(g.Apples, bits)

	for i := p.nextCloser(p.firstCloser(), longest); i < p.legs(); i = p.nextCloser(i+1, longest) {
		l, death, length := p.leg(i), 0, 0
		gone := l.start - size.atMost(l.end(), longest)
		low, high := l.span()
		for j := i - 3; j >= 0 && p.turns[j].Second > gone; j -= 2 {
			if uint32(p.places[j+1]-low) > uint32(high-low) || !p.leg(j).reaches(l.line) {
				continue
			}
			second, seconds := l.loop(p.leg(j))
			if death != 0 && death < second || seconds > size.atMost(second, longest) {
				continue
			}
			if now := size.exactly(&p, i, second, g.Apples); seconds <= now {
				death, length = second, now
			}
		}
		if death != 0 {
			return p.hitBody(i, death, length)
		}
	}
	return p.hitWall(longest)
}

// A sizer tells the snake's length at the few seconds where it matters.
type sizer struct {
	marks          marks
	legs           int // marked, once exactly has been called
	counted, eaten int // the last second counted, and the apples eaten by then
}

// atMost bounds the length after the given second: the snake grows by at most one a second.
func (s *sizer) atMost(second, longest int) int {
	return min(longest, 1+s.eaten+max(0, second-s.counted))
}

// exactly returns the length after a second on leg i. From call to call, i must not fall.
func (s *sizer) exactly(p *path, i, second int, apples []Cell) int {
	if s.legs == 0 {
		s.marks = marks{} // they held the whole path
	}
	s.marks.add(p.places[s.legs:i+2], s.legs)
	s.legs = i

	// Leg i is marked only as far as the head has come, and only for this count.
	l := p.leg(i)
	low, high := &s.marks[i&1].low[l.line], &s.marks[i&1].high[l.line]
	savedLow, savedHigh := *low, *high
	s.marks.add([]int32{l.from, l.line, l.placeAt(second)}, i)
	s.counted, s.eaten = second, s.marks.count(apples, bits)
	*low, *high = savedLow, savedHigh
	return 1 + s.eaten
}

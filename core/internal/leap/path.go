package leap

// A path is the head's way up to the last cell before the wall, with no notice taken
// of the body. Every turn is a quarter turn, so the even legs run along rows and the
// odd ones along columns, and each leg ends on the line that the next runs along.
// One number a leg therefore says it all:
//
//	places  1  1  4  3  2      leg i runs along line places[i+1],
//	leg 0   └──┼──┘  │  │      from places[i] to places[i+2]
//	leg 1      └──┼──┘  │
//	leg 2         └──┴──┘
type path struct {
	places    []int32
	turns     []Turn // those that the head lives to take, if it meets no body
	direction int    // of the last leg: 1 is right or down, -1 left or up
}

// trace returns the path of g. The room must have a place for each turn, and three more.
func trace(g *Game, room []int32) path {
	room[0], room[1] = 1, 1
	taken, direction := follow(g.Turns, room[2:], uint(g.N))
	room[taken+2] = 1
	if direction > 0 {
		room[taken+2] = int32(g.N)
	}
	return path{room[:taken+3], g.Turns[:taken], direction}
}

// follow writes where each leg ends, until one would end in the wall. It is a function
// of its own so that its loop has the registers to itself.
//
//go:noinline
func follow(turns []Turn, ends []int32, n uint) (taken, direction int) {
	ends = ends[:len(turns)]
	row, col, second, direction := 1, 1, 0, 1
	for i := 0; i < len(turns); i++ {
		if col += (turns[i].Second - second) * direction; uint(col-1) >= n {
			return i, direction
		}
		ends[i], second = int32(col), turns[i].Second
		direction *= turns[i].Side // from heading right, a right turn heads down

		if i++; i >= len(turns) {
			break
		}
		if row += (turns[i].Second - second) * direction; uint(row-1) >= n {
			return i, direction
		}
		ends[i], second = int32(row), turns[i].Second
		direction *= -turns[i].Side // from heading down, it heads left
	}
	return len(turns), direction
}

func (p *path) legs() int { return len(p.turns) + 1 }

// start returns the second at which the head stands on the first corner of leg i.
func (p *path) start(i int) int {
	if i == 0 {
		return 0
	}
	return p.turns[i-1].Second
}

func (p *path) leg(i int) leg { return leg{p.start(i), p.places[i], p.places[i+1], p.places[i+2]} }

// firstCloser returns the first leg that could close a loop, or a number past the last leg.
// To come back to a cell, the head must have moved both left and up.
func firstCloser(turns []Turn) int { return max(firstBackward(turns, 2), firstBackward(turns, 3)) }

// firstBackward returns the first leg that runs left or up, of leg i and every second one after it.
// The first two legs run right and down, and it takes two turns to one side to reverse that.
func firstBackward(turns []Turn, i int) int {
	if len(turns) < i {
		return i
	}
	latter := turns[i-1:]
	former, k := turns[i-2:][:len(latter)], uint(0)
	for k < uint(len(latter)) && former[k].Side != latter[k].Side {
		k += 2
	}
	return i + int(k)
}

// nextCloser returns the first leg from i on that could close a loop of at most the
// given seconds, or a number past the last leg. Such a loop holds the two legs before it,
// and must undo both. i is no less than firstCloser.
func (p *path) nextCloser(i, seconds int) int {
	turns, half := p.turns, seconds/2
	for i -= 3; i < len(turns)-2; i++ {
		if turns[i+2].Second-turns[i].Second <= half {
			break
		}
	}
	return i + 3
}

// hitWall returns the end of a snake that follows the whole path.
func (p *path) hitWall(length int) End {
	i := p.legs() - 1
	l := p.leg(i)
	hit := RightWall + Hit(i&1+1-p.direction)
	return End{l.end() + 1, length, cellOn(i, l.line, l.to+int32(p.direction)), hit}
}

// hitBody returns the end of a snake that meets itself on leg i.
func (p *path) hitBody(i, second, length int) End {
	l := p.leg(i)
	return End{second, length, cellOn(i, l.line, l.placeAt(second)), Body}
}

func cellOn(leg int, line, place int32) Cell {
	if leg&1 == 0 {
		return Cell{line, place}
	}
	return Cell{place, line}
}

// A leg is a straight part of a path, with the corners at both its ends.
//
// Only legs of different parity need to be compared. Where the head joins an older
// leg lengthwise, it first meets a corner of that leg or stands on a corner of its own,
// and the cells that follow are no worse: they hold no apple, and are no more recent.
type leg struct {
	start          int // the second at which the head is at from
	from, line, to int32
}

// span returns the leg's lowest and highest place.
func (l leg) span() (low, high int32) { return min(l.from, l.to), max(l.from, l.to) }

// end returns the second at which the head is at l.to.
func (l leg) end() int { return l.secondAt(l.to) }

func (l leg) secondAt(place int32) int { return l.start + int(max(place-l.from, l.from-place)) }

func (l leg) placeAt(second int) int32 {
	if l.to < l.from {
		return l.from - int32(second-l.start)
	}
	return l.from + int32(second-l.start)
}

// beyond is positive if the place is not on l: its distances to the ends then have the same sign.
func (l leg) beyond(place int32) int { return int(place-l.from) * int(place-l.to) }

// crosses reports whether l shares a cell with a leg of the other parity.
func (l leg) crosses(other leg) bool { return max(l.beyond(other.line), other.beyond(l.line)) <= 0 }

// loop returns the second at which l enters the cell where it crosses an older leg,
// and how many seconds earlier the head was there. A snake that long dies there.
func (l leg) loop(older leg) (second, seconds int) {
	second = l.secondAt(older.line)
	return second, second - older.secondAt(l.line)
}

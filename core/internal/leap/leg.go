package leap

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

package leap

import "math"

// A leg is a straight part of the head's path, with the corners at both its ends.
// Every turn is a quarter turn, so the even legs run along rows and the odd ones along columns.
//
// Only legs of different parity need to be compared. Where the head joins an older
// leg lengthwise, it first meets a corner of that leg or stands on a corner of its own,
// and the cells that follow are no worse: they hold no apple, and are no more recent.
type leg struct {
	start    int   // the second at which the head is at from
	line     int32 // the row, or the column, that the leg runs along
	from, to int32 // its first and last place on that line
	heading  int32
}

// trace fills room, which has a place for each turn and one more, with the path up
// to the last cell before the wall. It takes no notice of the body.
func trace(g *Game, room []leg) []leg {
	var second, heading int
	line, from := 1, 1
	turns, n := g.Turns, g.N
	room = room[:len(turns)+1]
	i := 0
	for ; i < len(turns); i++ {
		to := from + (turns[i].Second-second)*(1-heading&2) // headings 2 and 3 run backwards
		if uint(to-1) >= uint(n) {
			break
		}
		room[i].set(second, line, from, to, heading)
		line, from = to, line
		second, heading = turns[i].Second, (heading+turns[i].Quarters)&3
	}
	edge := n
	if heading&2 != 0 {
		edge = 1
	}
	room[i].set(second, line, from, edge, heading)
	return room[:i+1]
}

// set stores field by field. A literal would be built on the stack and then copied,
// and wide loads after narrow stores stall the processor.
func (l *leg) set(start, line, from, to, heading int) {
	l.start, l.line, l.from, l.to, l.heading = start, int32(line), int32(from), int32(to), int32(heading)
}

// end returns the second at which the head is at l.to.
func (l *leg) end() int { return l.secondAt(l.to) }

func (l *leg) secondAt(place int32) int {
	return l.start + int((place-l.from)*l.direction())
}

func (l *leg) placeAt(second int) int32 { return l.from + int32(second-l.start)*l.direction() }

// direction is 1 for a leg that runs right or down, and -1 otherwise.
func (l *leg) direction() int32 { return 1 - l.heading&2 }

// crosses reports whether l shares a cell with a leg of the other parity.
func (l *leg) crosses(other *leg) bool {
	// A place lies between two ends if its distances to them do not have the same sign.
	return max(int(other.line-l.from)*int(other.line-l.to), int(l.line-other.from)*int(l.line-other.to)) <= 0
}

// loop returns the second at which l enters the cell where it crosses an older leg,
// and how many seconds earlier the head was there. A snake that long dies there.
func (l *leg) loop(older *leg) (second, seconds int) {
	second = l.secondAt(older.line)
	return second, second - older.secondAt(l.line)
}

// fatal returns the move of the given second, on l or just past it.
func (l *leg) fatal(second, length int) End {
	cell := Cell{l.line, l.placeAt(second)}
	if l.heading&1 == 1 {
		cell = Cell{cell.Col, cell.Row}
	}
	return End{second, cell, length, second > l.end(), int(l.heading)}
}

// never is a second after the end of every game.
const never = math.MaxInt / 2

// A compass remembers, for each heading, the last second in which the head moved that way.
type compass [4]int

// firstCloser is the first leg that can close a loop.
const firstCloser = 3

// newCompass returns the compass as shortestLoop needs it for firstCloser.
func newCompass(path []leg) compass {
	c := compass{-never, -never, -never, -never}
	for i := range min(firstCloser, len(path)) - 1 {
		c[path[i].heading] = path[i+1].start
	}
	return c
}

// shortestLoop returns a lower bound on the seconds of any loop that closes on z, the
// third of three legs in a row. It must be told of every leg in turn. Such a loop
// holds x and y and must undo both, and it has a move in each of the four headings.
func (c *compass) shortestLoop(x, y, z *leg) int {
	c[y.heading&3] = z.start
	return max(2*(z.start-x.start), z.start-min(c[(y.heading^2)&3], c[(z.heading^2)&3]))
}

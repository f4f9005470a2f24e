package leap

// On a small board a row or a column is a 128-bit mask. Each leg marks its cells in
// one mask, whatever its length, and each apple is looked up in two, so nothing
// branches on the data. That count, over the whole path, is the longest that the
// snake gets, and nearly every leg is then cleared by one comparison: it closes
// no loop that short. Only at a crossing that is left are the apples counted again.

const (
	smallBoard = 126 // a mask has a bit for each place from 0 to N+1
	smallLegs  = 104 // the problem's 100 turns make 101
)

func playSmall(g *Game) End {
	var (
		room    [smallLegs]leg
		visited marks
	)
	path := trace(g, room[:])
	visited.add(path)
	longest := 1 + visited.count(g.Apples)

	compass := newCompass(path)
	for i := firstCloser; i < len(path); i++ {
		if compass.shortestLoop(&path[i-2], &path[i-1], &path[i]) <= longest && closesLoop(path[:i+1], longest) {
			return playCrossed(g, path, i, longest)
		}
	}
	return hitWall(path, longest)
}

func hitWall(path []leg, length int) End {
	last := &path[len(path)-1]
	return last.fatal(last.end()+1, length)
}

// closesLoop reports whether the last leg of the path closes a loop of at most the given seconds.
func closesLoop(path []leg, most int) bool {
	l := &path[len(path)-1]
	for j := len(path) - 4; j >= 0 && l.start-path[j+1].start < most; j -= 2 {
		if l.crosses(&path[j]) {
			if _, seconds := l.loop(&path[j]); seconds <= most {
				return true
			}
		}
	}
	return false
}

// playCrossed plays on from leg first, the first to close a loop that the snake fills at
// its longest. From here on it matters when the apples were eaten.
func playCrossed(g *Game, path []leg, first, longest int) End {
	var (
		visited marks // the legs before marked
		marked  int
		// The snake had this length after this second, and grows by at most one a second.
		counted, length = 0, 1
	)
	for i := first; i < len(path); i++ {
		l := &path[i]
		end := End{Second: never}
		reach := min(longest, length+l.end()-counted)
		for j := i - 3; j >= 0 && l.start-path[j+1].start < reach; j -= 2 {
			if !l.crosses(&path[j]) {
				continue
			}
			second, seconds := l.loop(&path[j])
			if second >= end.Second || seconds > min(longest, length+max(0, second-counted)) {
				continue
			}
			visited.add(path[marked:i])
			marked = i
			counted, length = second, 1+visited.countWith(l, second, g.Apples)
			if seconds <= length {
				end = l.fatal(second, length)
			}
		}
		if end.Second != never {
			return end
		}
	}
	return hitWall(path, longest)
}

// A mask has a bit for each place on a line.
type mask [2]uint64

// below[i] has the bits below i.
var below = func() (table [smallBoard + 2]mask) {
	for i := range smallBoard + 1 {
		table[i+1] = table[i]
		table[i+1][i/64] |= 1 << (i % 64)
	}
	return table
}()

// marks holds the cells that the head has entered: [0] by row, for the legs along rows,
// and [1] by column. Indexes are cut to 7 bits only to spare the bounds checks.
type marks [2][smallBoard + 2]mask

func (m *marks) add(path []leg) {
	for i := range path {
		l := &path[i]
		// The head enters the cells after from, up to and with to.
		shift := 1 - l.heading>>1
		from, to := &below[(l.from+shift)&127], &below[(l.to+shift)&127]
		line := &m[l.heading&1][l.line&127]
		line[0] |= from[0] ^ to[0]
		line[1] |= from[1] ^ to[1]
	}
}

// count returns how many of the apples lie on marked cells.
func (m *marks) count(apples []Cell) int {
	var eaten uint64
	for _, apple := range apples {
		row, col := uint(apple.Row)&127, uint(apple.Col)&127
		eaten += (m[0][row][col/64]>>(col%64) | m[1][col][row/64]>>(row%64)) & 1
	}
	return int(eaten)
}

// countWith is count with l marked up to the given second. It leaves m as it was.
func (m *marks) countWith(l *leg, second int, apples []Cell) int {
	line := &m[l.heading&1][l.line]
	saved, part := *line, *l
	part.to = l.placeAt(second)
	m.add([]leg{part})
	eaten := m.count(apples)
	*line = saved
	return eaten
}

package leap

// Where a long snake winds in a small space, nearly every leg closes a loop. It is then
// cheaper to walk, second by second, than to ask about each crossing. A cell remembers
// the second at which the head last entered it, so the body needs no list:
//
//	. 3 4 5      after second 7, a snake of length 5
//	. 2 . 6      is on the cells stamped 3 to 7,
//	0 1 . 7      and those stamped 0 to 2 are free again
//
// A processor cannot guess when the next turn or apple comes, so neither is a branch.
// Turns are written out beforehand, a number for each second, and an apple is one bit.

// A board lies row after row, and each row begins with a cell of wall, which also ends the
// row before. A cell holds zero, a stamp, which is a second plus 1, or one of these.
const (
	wall  = 1 << 14 // later than any stamp: 126 legs last at most 126 seconds each
	apple = 1 << 15 // as an int16, earlier than any
)

// A walker is a game in progress. Steps up and to the left wrap round, as unsigned numbers do.
type walker struct {
	game           *Game
	width          uint32
	apples, turns  int         // how many are on the board, and how many are listed
	second, length uint32      // the second to play next, and the length before it
	cell, step     uint32      // where the head is, and what a move adds to that
	heading        int         // quarter turns to the right, after the last turn listed
	stepChanges    [256]uint32 // what a turn adds to step, at its second modulo 256
	listedTo       uint32      // the first second that the stepChanges do not cover
}

// walk plays a small game second by second.
//
// To clear a whole board can take longer than the game. So it starts on as many rows as
// fit a small array, and moves to a large one only if the head leaves them.
func walk(g *Game) End {
	var w walker
	w.game, w.width = g, uint32(g.N+1)
	w.second, w.length, w.cell, w.step = 1, 1, 1, 1
	w.listTurns()

	var board []uint16
	if g.N < 16 {
		board = make([]uint16, 16*16)
	} else {
		board = make([]uint16, 2048)
	}
	board[w.cell] = 1
	board = w.play(board, 0)
	if end := w.end(board); end.Hit != BottomWall || int(end.Cell.Row) > g.N {
		return end
	}
	return w.finish(board)
}

// finish moves the game to a whole board. It is a function of its own to keep that off the usual stack.
//
//go:noinline
func (w *walker) finish(top []uint16) End {
	board := make([]uint16, (smallBoard+1)*(smallBoard+1))
	w.cell -= w.step
	return w.end(w.play(board, copy(board, top)))
}

// play cuts the room to whole rows, and gives those from a cell on their walls and apples.
// It goes on until the head meets a wall or the body, or leaves these rows, and returns them.
func (w *walker) play(room []uint16, from int) (board []uint16) {
	width := int(w.width)
	for last := min(len(room), w.game.N*width) - width; from <= last; from += width {
		room[from] = wall
	}
	board = room[:from]
	w.apples += scatter(board, w.game.Apples[w.apples:], w.width)
	for w.move(board) {
		clear(w.stepChanges[:])
		w.listTurns()
	}
	return board
}

// scatter puts apples on the board until one lies below it, and returns how many it placed.
//
//go:noinline
func scatter(board []uint16, apples []Cell, width uint32) int {
	for i, a := range apples {
		cell := uint(uint32(a.Row-1)*width + uint32(a.Col))
		if cell >= uint(len(board)) {
			return i
		}
		board[cell] = apple
	}
	return len(apples)
}

// listTurns writes the stepChanges of the next 256 seconds.
func (w *walker) listTurns() {
	w.listedTo += uint32(len(w.stepChanges))
	steps := [4]uint32{1, w.width, ^uint32(0), -w.width}
	heading, step, end, taken := w.heading, w.step, int(w.listedTo), 0
	for _, t := range w.game.Turns[w.turns:] {
		if t.Second >= end {
			break
		}
		heading += t.Side
		next := steps[heading&3]
		w.stepChanges[uint8(t.Second)], step = next-step, next
		taken++
	}
	w.heading, w.turns = heading, w.turns+taken
}

// move plays the seconds that have been listed, and reports whether the head came through them.
func (w *walker) move(board []uint16) bool {
	second, length, cell, step, end := w.second, w.length, w.cell, w.step, w.listedTo
	for second < end {
		if cell += step; uint(cell) >= uint(len(board)) {
			break
		}
		found := uint32(board[cell])
		if int16(found+length) > int16(second) {
			break
		}
		length += found / apple
		step += w.stepChanges[uint8(second)]
		second++
		board[cell] = uint16(second)
	}
	w.second, w.length, w.cell, w.step = second, length, cell, step
	return second == end
}

// end describes the last move, which failed.
func (w *walker) end(board []uint16) End {
	from := w.cell - w.step
	cell, hit := Cell{int32(1 + from/w.width), int32(from % w.width)}, TopWall
	switch w.step {
	case 1:
		cell.Col, hit = cell.Col+1, RightWall
	case w.width:
		cell.Row, hit = cell.Row+1, BottomWall
	case -w.width:
		cell.Row--
	default:
		cell.Col, hit = cell.Col-1, LeftWall
	}
	if uint(w.cell) < uint(len(board)) && board[w.cell] != wall {
		hit = Body
	}
	return End{int(w.second), int(w.length), cell, hit}
}

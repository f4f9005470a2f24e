package engine

// An orchard holds the apples of deque, mapset and bitset. They share it, as they share
// the ring, so that they differ in nothing but how they tell whether a cell is snake.
//
// It is one bit a cell. On a board too large for that, cells share the bits, and a map
// settles which of them has the apple.
type orchard struct {
	bits  bitmap
	exact map[int]struct{} // nil if each cell has a bit of its own
	board *[]uint64
}

// orchardBits is enough for a bit a cell up to N=4,094, in 2 MB.
const orchardBits = 1 << 24

var orchardBoards shelf[uint64]

func newOrchard(g *game) orchard {
	board := orchardBoards.take(bitmapWords(min(g.area(), orchardBits)))
	o := orchard{bits: *board, board: board}
	if g.area() > orchardBits {
		o.exact = make(map[int]struct{}, len(g.apples))
	}
	for _, p := range g.apples {
		o.bits.add(g.cell(p) & (orchardBits - 1))
		if o.exact != nil {
			o.exact[g.cell(p)] = struct{}{}
		}
	}
	return o
}

// mayHave is the test of every move. It stands apart from take, so that it is inlined.
func (o *orchard) mayHave(cell int) bool { return o.bits.has(cell & (orchardBits - 1)) }

// take removes the apple from a cell that may have one, and reports whether it had.
func (o *orchard) take(cell int) bool {
	if o.exact == nil {
		o.bits.remove(cell)
		return true
	}
	_, had := o.exact[cell]
	delete(o.exact, cell)
	return had
}

func (o *orchard) giveBack() { orchardBoards.giveBack(o.board) }

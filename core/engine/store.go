package engine

import (
	"math/bits"
	"slices"
	"sync"
)

// A ring is the deque of body cells. The head enters one cell a second, so the
// second serves as the index, and the ring needs no counters of its own: after
// second t, the body is the cells of seconds t-length+1 to t.
type ring []int

// newRing returns the body at second 0, with room for the longest snake of g
// and its next head. The size is a power of two, so that wrapping is a mask.
func newRing(g *game) ring {
	r := make(ring, 1<<bits.Len(uint(len(g.apples)+1)))
	r[0] = g.cell(start)
	return r
}

func (r ring) at(second int) int    { return r[second&(len(r)-1)] }
func (r ring) put(second, cell int) { r[second&(len(r)-1)] = cell }

// A bitmap is a set of cells.
type bitmap []uint64

func bitmapWords(cells int) int { return (cells + 63) / 64 }

func (b bitmap) has(cell int) bool { return b[cell>>6]&(1<<(cell&63)) != 0 }
func (b bitmap) add(cell int)      { b[cell>>6] |= 1 << (cell & 63) }
func (b bitmap) remove(cell int)   { b[cell>>6] &^= 1 << (cell & 63) }

// A boardPool keeps boards between games, as a C++ answer's global array does.
// Without it, short games would measure the garbage collector.
type boardPool[T uint8 | int32 | uint64] struct{ pool sync.Pool }

// take returns a board of n zeros, to be given back when the game is over.
func (s *boardPool[T]) take(n int) *[]T {
	board, ok := s.pool.Get().(*[]T)
	if !ok {
		board = new([]T)
	}
	*board = slices.Grow((*board)[:0], n)[:n]
	clear(*board)
	return board
}

func (s *boardPool[T]) giveBack(board *[]T) { s.pool.Put(board) }

// An appleSet holds the apples of deque, mapset and bitset. They share it, as they share
// the ring, so that they differ in nothing but how they tell whether a cell is snake.
//
// It is one bit a cell. On a board too large for that, cells share the bits, and a map
// settles which of them has the apple.
type appleSet struct {
	bits  bitmap
	exact map[int]struct{} // nil if each cell has a bit of its own
	board *[]uint64
}

// appleBits is enough for a bit a cell up to N=4,094, in 2 MB.
const appleBits = 1 << 24

var appleBoards boardPool[uint64]

func newAppleSet(g *game) appleSet {
	board := appleBoards.take(bitmapWords(min(g.area(), appleBits)))
	o := appleSet{bits: *board, board: board}
	if g.area() > appleBits {
		o.exact = make(map[int]struct{}, len(g.apples))
	}
	for _, p := range g.apples {
		o.bits.add(g.cell(p) & (appleBits - 1))
		if o.exact != nil {
			o.exact[g.cell(p)] = struct{}{}
		}
	}
	return o
}

// mayHave is the test of every move. It stands apart from take, so that it is inlined.
func (o *appleSet) mayHave(cell int) bool { return o.bits.has(cell & (appleBits - 1)) }

// take removes the apple from a cell that may have one, and reports whether it had.
func (o *appleSet) take(cell int) bool {
	if o.exact == nil {
		o.bits.remove(cell)
		return true
	}
	_, had := o.exact[cell]
	delete(o.exact, cell)
	return had
}

func (o *appleSet) giveBack() { appleBoards.giveBack(o.board) }

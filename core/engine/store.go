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

// A shelf keeps boards between games, as a C++ answer's global array does.
// Without it, short games would measure the garbage collector.
type shelf[T uint8 | int32 | uint64] struct{ pool sync.Pool }

// take returns a board of n zeros, to be given back when the game is over.
func (s *shelf[T]) take(n int) *[]T {
	board, ok := s.pool.Get().(*[]T)
	if !ok {
		board = new([]T)
	}
	*board = slices.Grow((*board)[:0], n)[:n]
	clear(*board)
	return board
}

func (s *shelf[T]) giveBack(board *[]T) { s.pool.Put(board) }

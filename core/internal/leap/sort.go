package leap

import (
	"cmp"
	"math/bits"
	"slices"
)

// Sorted returns a copy of cells on an n x n board, in the order that a [Game] needs and each only once.
func Sorted(cells []Cell, n int) []Cell {
	if n > smallBoard {
		sorted := slices.Clone(cells)
		slices.SortFunc(sorted, func(a, b Cell) int { return cmp.Compare(keyOf(0, a.Row, a.Col), keyOf(0, b.Row, b.Col)) })
		return slices.Compact(sorted)
	}

	// A small board is a bitmap, and a cell's rank is the number of bits before its own.
	// That takes no comparison, whose outcome a processor would guess wrong half the time.
	const words = 256 // of 64 bits, numbered by a byte
	var bitmap [words]uint64
	var before [words]uint16
	index := func(c Cell) uint { return uint(c.Row)*uint(n) + uint(c.Col) }
	for _, c := range cells {
		i := index(c)
		bitmap[uint8(i/64)] |= 1 << (i % 64)
	}
	total := 0
	for w, word := range bitmap[:(n*n+n)/64+1] {
		before[w] = uint16(total)
		total += bits.OnesCount64(word)
	}
	sorted := make([]Cell, total)
	for _, c := range cells {
		i := index(c)
		w := uint8(i / 64)
		sorted[int(before[w])+bits.OnesCount64(bitmap[w]&(1<<(i%64)-1))] = c
	}
	return sorted
}

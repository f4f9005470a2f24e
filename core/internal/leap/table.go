package leap

import "math/bits"

// An appleTable follows up to 64 apples, each as a bit, along the path of a small game.
//
// For each column and each row it holds the apples that lie before it. Those between two places
// are then in one of their sets and not in the other, so a leg takes a few steps, however long it is:
//
//	on row r, in columns a to b  =  (rows[r] ^ rows[r+1]) & (cols[a] ^ cols[b+1])
//
// Places are cut to 7 bits only to spare the bounds checks. The loops are functions
// of their own, so that each has the registers to itself.
type appleTable struct {
	before [2][smallBoard + 2]uint64 // by column, and by row
	eaten  [smallTurns + 1]uint64    // by the end of each leg
}

// fill takes the apples of an n x n board.
//
//go:noinline
func (b *appleTable) fill(apples []Cell, n int) {
	cols, rows, bit, soFar := &b.before[0], &b.before[1], uint64(1), uint64(1)
	_ = cols[0] // one check for nil, not one an apple
	for _, a := range apples {
		cols[int(a.Col&127)+1] |= bit
		rows[int(a.Row&127)+1] = soFar // they come row by row
		bit, soFar = 2*bit, 2*soFar+1
	}
	var col, row uint64
	for i, last := uint(1), uint(n+1); i <= last && i < smallBoard-1; i += 4 {
		col, row = accumulate((*[4]uint64)(cols[i:]), col), accumulate((*[4]uint64)(rows[i:]), row)
	}
}

// accumulate adds to each of four sets those before it, and returns the last.
func accumulate(sets *[4]uint64, before uint64) uint64 {
	sets[0] |= before
	sets[1] |= sets[0]
	sets[2] |= sets[1]
	sets[3] |= sets[2]
	return sets[3]
}

// eat follows the path, a leg along a row and then one along a column.
//
//go:noinline
func (b *appleTable) eat(places *[smallTurns + 3]int32, legs int) {
	cols, rows := &b.before[0], &b.before[1]
	toCol, toRow := cols[2], rows[2] // the apples up to the head's column, and up to its row
	onRow, eaten := toRow, uint64(0)
	_ = places[0]
	for i := uint(0); i < uint(legs) && i < smallTurns; i += 2 {
		col, row := int(places[i+2]&127), int(places[i+3]&127)
		nextCol, nextRow := cols[col+1], rows[row+1]
		onCol := nextCol ^ cols[col]
		eaten |= onRow & (toCol ^ nextCol | onCol)
		b.eaten[i] = eaten
		onRow = nextRow ^ rows[row]
		eaten |= onCol & (toRow ^ nextRow | onRow)
		b.eaten[i+1] = eaten
		toCol, toRow = nextCol, nextRow
	}
}

// eatenAt returns how many apples are gone when the head, on leg i, has come to a place. It is not the first leg.
func (b *appleTable) eatenAt(i int, l leg, place int32) int {
	along, across := &b.before[i&1], &b.before[1-i&1]
	passed := (along[min(l.from, place)] ^ along[max(l.from, place)+1]) & (across[l.line] ^ across[l.line+1])
	return bits.OnesCount64(b.eaten[i-1] | passed)
}

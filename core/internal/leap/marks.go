package leap

import (
	"math"
	"math/bits"
)

// masks holds a 128-bit mask for each line or place, as its low and its high word.
// Bit k stands for the move between places k and k+1, so a leg is the bits that lie
// below one of its ends and not below the other. Indexes are cut to 7 bits only to
// spare the bounds checks.
type masks struct{ low, high [smallBoard + 1]uint64 }

// A ruler has two masks for each place: the moves below it, and the two that touch it.
// It is passed as an argument to the loops below, which keeps it in a register.
type ruler struct{ below, beside masks }

var theRuler = func() *ruler {
	var r ruler
	for place := 1; place <= smallBoard; place++ {
		r.below.low[place], r.below.high[place] = 1<<place-1, 1<<max(0, place-64)-1
		r.beside.low[place] = 1<<(place-1) | 1<<place
		r.beside.high[place] = 1<<uint(place-65) | 1<<uint(place-64)
	}
	return &r
}()

// marks holds the head's moves: by row for the legs along rows, and by column for the others.
type marks struct{ rows, cols masks }

// countApples returns how many of the apples lie on the path through the given places.
// Where no loop can kill, that is all that matters of them, and this is quicker than an appleTable.
func countApples(places []int32, apples []Cell) int {
	var m marks
	m.rows.add(places, theRuler)
	m.cols.add(places[1:], theRuler)
	return m.count(apples, theRuler)
}

// add marks the first leg of places, and every second one after it.
//
//go:noinline
func (m *masks) add(places []int32, r *ruler) {
	_ = m.low[0] // one check for nil, not one a leg
	fromLow, fromHigh := r.below.low[places[0]&127], r.below.high[places[0]&127]
	for i, last := 1, len(places)-1; i < last; i += 2 {
		line, to := places[i]&127, places[i+1]&127
		toLow, toHigh := r.below.low[to], r.below.high[to]
		m.low[line] |= fromLow ^ toLow
		m.high[line] |= fromHigh ^ toHigh
		fromLow, fromHigh = toLow, toHigh
	}
}

// count returns how many apples lie beside a marked move.
//
//go:noinline
func (m *marks) count(apples []Cell, r *ruler) int {
	var found uint64
	rows, cols, beside := &m.rows, &m.cols, &r.beside
	for _, apple := range apples {
		row, col := apple.Row&127, apple.Col&127
		inRow := rows.low[row]&beside.low[col] | rows.high[row]&beside.high[col]
		inCol := cols.low[col]&beside.low[row] | cols.high[col]&beside.high[row]
		_, carry := bits.Add64(inRow|inCol, math.MaxUint64, 0) // 1 unless both are zero
		found, _ = bits.Add64(found, 0, carry)
	}
	return int(found)
}

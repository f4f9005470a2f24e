package leap

// masks holds a 128-bit mask for each line or place, as its low and its high word.
// Indexes are cut to 7 bits only to spare the bounds checks.
type masks struct{ low, high [smallBoard + 1]uint64 }

// A ruler has two masks for each place: its own bit, and the bits before it.
// It is passed as an argument to the loops below, which keeps it in a register.
type ruler struct{ only, below masks }

var bits = func() *ruler {
	var r ruler
	for place := range smallBoard + 1 {
		r.only.low[place], r.only.high[place] = 1<<place, 1<<uint(place-64)
		if place > 0 {
			r.below.low[place] = r.below.low[place-1] | r.only.low[place-1]
			r.below.high[place] = r.below.high[place-1] | r.only.high[place-1]
		}
	}
	return &r
}()

// marks holds the cells that the head has entered: by row for the legs along rows,
// and by column for the others.
type marks [2]masks

// add marks the legs in a part of a path's places, which begins with leg first.
func (m *marks) add(places []int32, first int) {
	m[first&1].add(places, bits)
	m[^first&1].add(places[1:], bits)
}

// add marks the first leg of places, and every second one after it. The bits below
// one end and not below the other are the whole leg but for its higher end. That is
// added if the leg ends there; if it starts there, the leg before has marked it.
//
//go:noinline
func (m *masks) add(places []int32, r *ruler) {
	_ = m.low[0] // one check for nil, not one a leg
	fromLow, fromHigh := r.below.low[places[0]&127], r.below.high[places[0]&127]
	for i, last := 1, len(places)-1; i < last; i += 2 {
		line, to := places[i]&127, places[i+1]&127
		toLow, toHigh := r.below.low[to], r.below.high[to]
		m.low[line] |= fromLow ^ toLow | r.only.low[to]
		m.high[line] |= fromHigh ^ toHigh | r.only.high[to]
		fromLow, fromHigh = toLow, toHigh
	}
}

// count returns how many of the apples lie on marked cells.
//
//go:noinline
func (m *marks) count(apples []Cell, r *ruler) (eaten int) {
	rows, cols, only := &m[0], &m[1], &r.only
	for _, apple := range apples {
		row, col := apple.Row&127, apple.Col&127
		inRow := rows.low[row]&only.low[col] | rows.high[row]&only.high[col]
		inCol := cols.low[col]&only.low[row] | cols.high[col]&only.high[row]
		if inRow|inCol != 0 {
			eaten++
		}
	}
	return eaten
}

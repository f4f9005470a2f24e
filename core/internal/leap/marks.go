package leap

// masks holds a 128-bit mask for each line or place, as its low and its high word.
// Indexes are cut to 7 bits only to spare the bounds checks.
type masks struct{ low, high [128]uint64 }

// For each place, only has its bit and below has the bits before it.
var only, below = func() (only, below masks) {
	for place := range 128 {
		only.low[place], only.high[place] = 1<<place, 1<<uint(place-64)
		if place > 0 {
			below.low[place] = below.low[place-1] | only.low[place-1]
			below.high[place] = below.high[place-1] | only.high[place-1]
		}
	}
	return only, below
}()

// marks holds the cells that the head has entered: by row for the legs along rows,
// and by column for the others.
type marks [2]masks

// add marks the legs in a part of a path's places, which begins with leg first.
func (m *marks) add(places []int32, first int) {
	m[first&1].add(places, &below)
	m[^first&1].add(places[1:], &below)
}

// add marks the first leg of places, and every second one after it.
// Here and in count, a table that comes as an argument stays in a register.
//
//go:noinline
func (m *masks) add(places []int32, below *masks) {
	from := places[0]
	for i := 1; i < len(places)-1; i += 2 {
		line, to := places[i]&127, places[i+1]
		// The head enters the places after from, up to and with to. Going up, that is one further on.
		up := int32(uint32(from-to) >> 31)
		a, b := (from+up)&127, (to+up)&127
		m.low[line] |= below.low[a] ^ below.low[b]
		m.high[line] |= below.high[a] ^ below.high[b]
		from = to
	}
}

// count returns how many of the apples lie on marked cells.
//
//go:noinline
func (m *marks) count(apples []Cell, only *masks) (eaten int) {
	rows, cols := &m[0], &m[1]
	for _, apple := range apples {
		row, col := apple.Row&127, apple.Col&127
		if rows.low[row]&only.low[col]|rows.high[row]&only.high[col]|cols.low[col]&only.low[row]|cols.high[col]&only.high[row] != 0 {
			eaten++
		}
	}
	return eaten
}

package leap

import "math/bits"

// On a small board the apples are bits, and table.go finds the snake's length after each leg.
// A leg can only kill if a loop that it closes is no longer than that. Any loop through an
// older leg holds the path from that leg's end to this one's start, and a way back:
//
//	. . E 1 2 3      From the older leg's end E to this leg's start S is 7 seconds,
//	. . . . . 4      and the way back is at least 3. So a snake shorter than 10 is
//	. . . S 6 5      safe from that leg, and from all the legs before it.
//
// So each leg looks back only a few legs, and most at none. A processor cannot guess how many,
// so all the legs look back together: a list of those in doubt is sifted until it is empty.

const (
	smallBoard  = 127 // a place is 7 bits
	smallApples = 128 // two tables
	smallTurns  = 125 // with three more places, an index is 7 bits
)

// What leaping costs, in seconds that could be walked in the same time.
const (
	setUpCost = 32
	legCost   = 8 // where a long snake winds, and most legs may close a loop
)

// A game of few and long legs seldom has a loop that the snake could fill, so its apples are first only counted.
const fewLegs, longLeg = 64, 14

func playSmall(g *Game) End {
	turns, seconds, closer := len(g.Turns), 0, firstCloser(g.Turns)
	if turns > 0 {
		seconds = g.Turns[turns-1].Second
	}
	if len(g.Apples) > smallApples || seconds+g.N < setUpCost || closer <= turns && seconds < legCost*turns {
		return walk(g)
	}
	var places [smallTurns + 3]int32
	p := trace(g, places[:])
	if closer = p.nextCloser(closer, 1+len(g.Apples)); closer >= p.legs() || turns <= fewLegs && seconds >= longLeg*turns {
		if longest := 1 + countApples(p.places, g.Apples); !p.hasLoop(closer, longest) {
			return p.hitWall(longest)
		}
	}
	return leapLoops(g, &p, &places)
}

// hasLoop reports whether any leg from i on closes a loop of at most the longest length.
func (p *path) hasLoop(i, longest int) bool {
	for i = p.nextCloser(i, longest); i < p.legs(); i = p.nextCloser(i+1, longest) {
		l := p.leg(i)
		for j := i - 3; j >= 0 && p.turns[j].Second > l.start-longest; j -= 2 {
			if _, seconds := l.loop(p.leg(j)); seconds <= longest && l.crosses(p.leg(j)) {
				return true
			}
		}
	}
	return false
}

// appleTables holds the apples of a small game.
type appleTables [smallApples / 64]appleTable

// leapLoops plays a small game whose path may have a loop that the snake could fill.
func leapLoops(g *Game, p *path, places *[smallTurns + 3]int32) End {
	var b appleTables
	for i := 0; 64*i < len(g.Apples); i++ {
		b[i].fill(g.Apples[64*i:min(64*i+64, len(g.Apples))], g.N)
		b[i].eat(places, p.legs())
	}
	longest := b.length(p.legs() - 1)
	var d candidates
	legs := d.list(&b, p.turns, longest)
	for back := 3; len(legs) > 0; back += 2 { // a loop takes four legs, and only legs at right angles cross
		legs = d.sift(places, legs, back)
	}
	for half, suspects := range d.suspects {
		for ; suspects != 0; suspects &= suspects - 1 {
			i := 64*half + bits.TrailingZeros64(suspects)
			lengthAt := func(second int) int {
				l := p.leg(i)
				return 1 + b[0].eatenAt(i, l, l.placeAt(second)) + b[1].eatenAt(i, l, l.placeAt(second))
			}
			oldest := i - 3
			for oldest > 1 && p.start(oldest-1) > p.start(i)-longest {
				oldest -= 2
			}
			if hit, dies := firstHit(p, i, oldest, i, lengthAt); dies {
				return hit
			}
		}
	}
	return p.hitWall(longest)
}

// length returns the snake's length at the end of leg i.
func (b *appleTables) length(i int) int {
	return 1 + bits.OnesCount64(b[0].eaten[i]) + bits.OnesCount64(b[1].eaten[i])
}

// candidates finds the legs on which the snake may die. Its loops do not branch on the data:
// a leg is always written to the list, and the sign of a difference says whether the list grows.
type candidates struct {
	legs          [smallTurns + 3]uint8
	ends, lengths [smallTurns + 3]int32 // the second and the snake's length at the end of a leg
	suspects      [2]uint64             // the legs that close a loop no longer than that
}

// list returns the legs that are in doubt at first. The shortest loop holds the two legs before, and must undo both.
//
//go:noinline
func (d *candidates) list(b *appleTables, turns []Turn, longest int) []uint8 {
	d.ends[0], d.ends[1] = int32(turns[0].Second), int32(turns[1].Second)
	n, earlier := 0, turns[:len(turns)-2]
	for i, t := range turns[2:] {
		d.ends[(i+2)&127], d.legs[n&127] = int32(t.Second), uint8(i+3)
		n += int(uint(2*(t.Second-earlier[i].Second)-longest-1) >> 63)
	}
	kept := 0
	for _, i := range d.legs[:n] {
		length := int32(b.length(int(i)))
		d.lengths[i&127], d.legs[kept&127] = length, i
		kept += int(uint32(2*(d.ends[(i-1)&127]-d.ends[(i-3)&127])-length-1) >> 31)
	}
	return d.legs[:kept]
}

// sift compares each leg with the one so far back, and returns those that must look further.
//
//go:noinline
func (d *candidates) sift(places *[smallTurns + 3]int32, legs []uint8, back int) []uint8 {
	kept := 0
	_, _ = d.ends[0], places[0]
	for _, leg := range legs {
		i, j := int(leg), int(leg)-back
		if j < 0 || j > smallTurns || i < 1 || i > smallTurns { // only the first can be true; the rest spare bounds checks
			continue
		}
		line, olderLine := places[i+1], places[j+1]
		along, across := olderLine-places[i], places[j+2]-line
		// Each is negative if: the loop is short enough, this leg reaches the older one's line, and the older reaches this one's.
		short := d.ends[i-1] - d.ends[j] + max(along, -along) + max(across, -across) - d.lengths[i] - 1
		reaches, isReached := along*(olderLine-places[i+2])-1, across*(places[j]-line)-1
		if short&reaches&isReached < 0 {
			d.suspects[i/64] |= 1 << (i % 64)
		}
		d.legs[kept&127] = leg
		kept += int(uint32(short) >> 31)
	}
	return d.legs[:kept]
}

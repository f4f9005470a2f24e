package leap

import (
	"math"
	"math/bits"
	"slices"
)

// On a large board a path of L legs can cross itself L² times, so its pairs of legs cannot
// be listed. While the head runs along one leg, each older leg is of one of three kinds:
//
//	legs    0  1  2    3  4      5  6  7  8    9
//	        gone       leaving   solid         the head's
//
// The tail only moves forwards, so a whole game has O(L) pairs with a leaving leg, and each is tried.
// Any crossing with a solid leg kills, and a legTree tells in O(log N log L) steps whether there is one.

// fewSolid is the most solid legs that are quicker to try one by one than to look up.
const fewSolid = 128

func playLarge(g *Game) End {
	p := trace(g, make([]int32, len(g.Turns)+3))
	meals := eat(g.Apples, &p)
	longest, solid := 1+len(meals), 0
	solidAt := func(second int) int { // the first leg that is all body then
		for left := second - meals.length(second); solid < len(p.turns) && p.start(solid) < left; {
			solid++
		}
		return solid
	}
	trees := [2]legTree{{path: &p}, {path: &p}} // for the head's legs along rows, and along columns
	for i := p.nextCloser(firstCloser(p.turns), longest); i < p.legs(); i = p.nextCloser(i+1, longest) {
		first, end := max(0, solidAt(p.start(i))-1), solidAt(p.leg(i).end())
		if i-solid <= fewSolid || trees[i&1].crosses(i, solid) {
			end = i
		}
		if hit, dies := firstHit(&p, i, first, end, meals.length); dies {
			return hit
		}
	}
	return p.hitWall(longest)
}

// A legTree holds the solid legs of one direction. They are sorted by their pivot, which is their place with
// the most trailing zero bits, and then by line. Legs with one pivot overlap, so the box around a run of them has
// no gap to mislead a search, and a place can lie only on legs with one of log N pivots.
type legTree struct {
	*path
	boxes      []box // node k holds the nodes 2k and 2k+1, and a leaf holds a leg while that is solid
	leaves     []int // by leg
	first, end int   // the legs that it holds
}

// A box is a range of places on a range of lines.
type box struct{ low, high, firstLine, lastLine int32 }

var emptyBox = box{low: math.MaxInt32, firstLine: math.MaxInt32}

// crosses reports whether leg i crosses an older one, from the first on. Neither number may ever fall.
func (t *legTree) crosses(i, first int) bool {
	if t.boxes == nil {
		t.prepare(1 - i&1)
	}
	for ; t.first < first; t.first += 2 {
		t.set(t.first, emptyBox)
	}
	for t.end = max(t.end, t.first); t.end < i-2; t.end += 2 {
		l := t.leg(t.end)
		t.set(t.end, box{min(l.from, l.to), max(l.from, l.to), l.line, l.line})
	}
	low, high := t.leg(i).span()
	return t.meets(1, t.leg(i).line, low, high)
}

// prepare gives a leaf to every second leg, from the first on.
func (t *legTree) prepare(first int) {
	keys := make([]int64, 0, t.legs()/2+1)
	for j := first; j < t.legs(); j += 2 {
		low, high := t.leg(j).span()
		zeros := bits.Len32(uint32(low^high) >> 1)
		keys = append(keys, keyOf(0, high>>zeros<<zeros, t.leg(j).line)|int64(j))
	}
	slices.Sort(keys)
	t.first, t.leaves, t.boxes = first, make([]int, t.legs()), slices.Repeat([]box{emptyBox}, 2<<bits.Len(uint(len(keys))))
	for rank, key := range keys {
		t.leaves[key&keyMask] = len(t.boxes)/2 + rank
	}
}

func (t *legTree) set(leg int, b box) {
	for k := t.leaves[leg]; k > 0 && t.boxes[k] != b; k /= 2 {
		other := t.boxes[k^1]
		t.boxes[k] = b
		b = box{min(b.low, other.low), max(b.high, other.high), min(b.firstLine, other.firstLine), max(b.lastLine, other.lastLine)}
	}
}

// meets reports whether a leg under node k has the place, on one of the lines from first to last.
func (t *legTree) meets(k int, place, first, last int32) bool {
	if b := &t.boxes[k]; place < b.low || place > b.high || last < b.firstLine || first > b.lastLine {
		return false
	}
	return 2*k >= len(t.boxes) || t.meets(2*k, place, first, last) || t.meets(2*k+1, place, first, last)
}

// firstHit returns the earliest death on leg i against the legs from first up to end.
func firstHit(p *path, i, first, end int, lengthAt func(second int) int) (hit End, dies bool) {
	l := p.leg(i)
	if first%2 == i%2 { // only legs at right angles cross
		first++
	}
	for j := first; j < min(end, i-2); j += 2 { // a loop takes four legs
		if !l.crosses(p.leg(j)) {
			continue
		}
		second, seconds := l.loop(p.leg(j))
		if length := lengthAt(second); seconds <= length && (!dies || second < hit.Second) {
			hit, dies = p.hitBody(i, second, length), true
		}
	}
	return hit, dies
}

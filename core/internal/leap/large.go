package leap

// On a large board a path of L legs can cross itself L² times, and the body can lie
// on all of them, so neither crossings nor pairs of legs can be listed. While the
// head runs along one leg, an older leg is of one of three kinds:
//
//	gone      the tail has left it
//	leaving   the tail is on it for a part of that time
//	solid     it is body throughout, and to cross it is to die
//
// The tail only moves forwards, so there are O(L) pairs with a leaving leg, and each
// is tried. For solid legs it is enough to know whether any is crossed, which a
// sweep tells. It all takes O((K+L) log(K+L)) time.

func playLarge(g *Game) End {
	p := trace(g, make([]int32, len(g.Turns)+3))
	meals := eat(g.Apples, &p)

	// Each leg's window is found first, down to the first death on a leaving leg.
	windows := make([]window, 0, p.legs())
	longest, solid := 1+len(meals), 0
	closer := p.nextCloser(firstCloser(g.Turns), longest)
	for i := range p.legs() {
		end, leaving := p.leg(i).end(), max(0, solid-1)
		for tail := end - meals.length(end); p.start(solid) < tail && solid < i; {
			solid++
		}
		windows = append(windows, window{solid, i == closer})
		if i != closer {
			continue
		}
		if _, dies := firstHit(&p, i, leaving, solid, meals); dies {
			break
		}
		closer = p.nextCloser(i+1, longest)
	}

	// That leg is the last, unless an earlier one crosses a solid leg. Only there is the exact cell sought.
	last := firstSolidCrossing(&p, windows)
	if hit, dies := firstHit(&p, last, 0, last, meals); dies {
		return hit
	}
	return p.hitWall(longest)
}

// A window is what a leg can run into.
type window struct {
	solid    int  // the first leg that is solid for it
	mayCross bool // false if it closes no loop that the snake could fill
}

// firstHit returns the earliest death on leg i against the legs from first up to end.
func firstHit(p *path, i, first, end int, meals meals) (hit End, dies bool) {
	l := p.leg(i)
	for j := first + (i-first+1)&1; j < min(end, i-2); j += 2 {
		if !l.crosses(p.leg(j)) {
			continue
		}
		second, seconds := l.loop(p.leg(j))
		if length := meals.length(second); seconds <= length && (!dies || second < hit.Second) {
			hit, dies = p.hitBody(i, second, length), true
		}
	}
	return hit, dies
}

// firstSolidCrossing returns the first leg that crosses one that is solid for it, or else the last leg with a window.
//
// It cuts the path into blocks, so that for each leg the earlier legs of its own block
// are all solid, and the other solid ones are the newest of the block before. So the
// question is the oldest leg crossed in the one block, and the newest in the other.
func firstSolidCrossing(p *path, windows []window) int {
	s := sweeper{path: p}
	first := len(windows) - 1
	for before, begin, end := 0, 0, 0; end <= first; before, begin = begin, end {
		for end++; end < len(windows) && windows[end].solid <= begin; {
			end++
		}
		for parity := range 2 {
			s.asking = s.asking[:0]
			for i := begin + 1; i < end; i++ {
				if i&1 == parity && windows[i].mayCross {
					s.asking = append(s.asking, i)
				}
			}
			for i, j := range s.crossed(begin, end, oldest) {
				if j < i-1 {
					first = min(first, i)
				}
			}
			for i, j := range s.crossed(before, begin, newest) {
				if j >= windows[i].solid {
					first = min(first, i)
				}
			}
		}
		// A block's first leg touches the block before at its own corner, which would hide a crossing.
		for j := begin - 3; j >= windows[begin].solid; j -= 2 {
			if p.leg(begin).crosses(p.leg(j)) {
				return begin
			}
		}
	}
	return first
}

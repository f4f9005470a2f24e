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
	path := trace(g, make([]leg, len(g.Turns)+1))
	meals := eat(g.Apples, path)

	// Each leg's window is found first, down to the first death on a leaving leg.
	windows := make([]window, 0, len(path))
	compass, solid := newCompass(path), 0
	end := hitWall(path, 1+len(meals))
	for i := range path {
		l := &path[i]
		length := meals.length(l.end())
		leaving := max(0, solid-1)
		for path[solid].start < l.end()-length && solid < i {
			solid++
		}
		mayCross := i >= firstCloser && compass.shortestLoop(&path[i-2], &path[i-1], l) <= length
		windows = append(windows, window{solid, mayCross})
		if hit, ok := firstHit(path, i, leaving, solid, meals); ok {
			end = hit
			break
		}
	}

	// That leg, or an earlier one that crosses a solid leg, is the last: only there is the exact cell sought.
	last := firstSolidCrossing(path, windows)
	if hit, ok := firstHit(path, last, 0, last, meals); ok {
		return hit
	}
	return end
}

// A window is what a leg can run into.
type window struct {
	solid    int  // the first leg that is solid for it
	mayCross bool // false if it closes no loop that the snake could fill
}

// firstHit returns the earliest death on path[i] against the legs of path[first:end].
func firstHit(path []leg, i, first, end int, meals meals) (hit End, ok bool) {
	l := &path[i]
	for j := first + (i-first+1)&1; j < min(end, i-2); j += 2 {
		if !l.crosses(&path[j]) {
			continue
		}
		second, seconds := l.loop(&path[j])
		if length := meals.length(second); seconds <= length && (!ok || second < hit.Second) {
			hit, ok = l.fatal(second, length), true
		}
	}
	return hit, ok
}

// firstSolidCrossing returns the first leg that crosses one that is solid for it, or else the last leg with a window.
//
// It cuts the path into blocks, so that for each leg the earlier legs of its own block
// are all solid, and the other solid ones are the newest of the block before. So the
// question is the oldest leg crossed in the one block, and the newest in the other.
func firstSolidCrossing(path []leg, windows []window) int {
	s := sweeper{path: path}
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
			if path[begin].crosses(&path[j]) {
				return begin
			}
		}
	}
	return first
}

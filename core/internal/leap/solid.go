package leap

// A sweep can say, for many legs at once, which is the oldest or the newest leg that
// each crosses within one range of legs. But every leg has a range of solid legs of its own.
// So the path is cut into blocks, each as long as its first leg stays solid:
//
//	legs     3  4  5  6 | 7  8  9  10
//	            └──solid for 9──┘
//
// The solid legs of leg 9 are then all the earlier ones of its own block, and the newest
// few of the block before. It crosses one if the oldest leg that it crosses in its own block
// is older than itself, or if the newest that it crosses in the block before is new enough.

// A block is the legs from begin up to end.
type block struct{ begin, end int }

// firstSolidCrossing returns the first leg that crosses one that is solid for it, or else the last leg with a window.
func firstSolidCrossing(p *path, windows []window) int {
	s := sweeper{path: p}
	var before block
	for before.end < len(windows) {
		own := blockAt(before.end, windows)
		if first := s.firstCrossing(before, own, windows); first < own.end {
			return first
		}
		before = own
	}
	return len(windows) - 1
}

// blockAt returns the block that begins with a leg.
func blockAt(begin int, windows []window) block {
	end := begin + 1
	for end < len(windows) && windows[end].solid <= begin {
		end++
	}
	return block{begin, end}
}

// firstCrossing returns the first leg of a block that crosses a solid leg, or else the block's end.
func (s *sweeper) firstCrossing(before, own block, windows []window) int {
	// The block's first leg is tried pair by pair. It touches the newest leg of
	// the block before at its own corner, which in a sweep would hide a crossing.
	for j := own.begin - 3; j >= windows[own.begin].solid; j -= 2 {
		if s.path.leg(own.begin).crosses(s.path.leg(j)) {
			return own.begin
		}
	}

	first := own.end
	for _, from := range []int{own.begin + 1, own.begin + 2} { // the legs that run one way, then the others
		s.asking = s.asking[:0]
		for i := from; i < own.end; i += 2 {
			if windows[i].mayCross {
				s.asking = append(s.asking, i)
			}
		}
		for i, j := range s.crossed(own, oldest) {
			if j < i-1 { // leg i-1 only shares a corner with it
				first = min(first, i)
			}
		}
		for i, j := range s.crossed(before, newest) {
			if j >= windows[i].solid {
				first = min(first, i)
			}
		}
	}
	return first
}

package leap

import (
	"iter"
	"math"
	"slices"
)

// A sweeper finds crossings between legs along columns, say, and legs along rows.
// A line moves across the columns. A leg along a row is open while the line is on
// it, and when the line reaches a leg along a column, a tree gives the best open leg
// within its rows. The slices are kept from one sweep to the next.
type sweeper struct {
	path   *path
	asking []int // legs of one parity

	leaves []int64 // the other legs: the line in the high half and the leg in the low
	events []int64
	tree   []int32 // node k holds the least rank of nodes 2k and 2k+1
}

// A preference is the sign that makes the wanted leg's index the least rank.
type preference int32

const (
	oldest preference = 1
	newest preference = -1
)

const closed = math.MaxInt32

// At one place, legs open before a leg asks and close after it, so that corners count.
const (
	opens = iota
	asks
	closes
)

// An event sorts by place, then by kind. Its subject is a leaf, or a leg that asks.
func event(place int32, kind, subject int) int64 { return keyOf(place<<2|int32(kind), int32(subject)) }

// crossed yields each asking leg that crosses any leg of a block, with the preferred one of those.
func (s *sweeper) crossed(b block, prefer preference) iter.Seq2[int, int] {
	return func(yield func(asker, other int) bool) {
		if len(s.asking) == 0 {
			return
		}
		s.prepare(firstAcross(s.asking[0], b.begin), b.end)
		for _, e := range s.events {
			switch subject := int(int32(e)); e >> 32 & 3 {
			case opens:
				s.set(subject, int32(s.leaves[subject])*int32(prefer))
			case closes:
				s.set(subject, closed)
			case asks:
				if rank := s.least(s.path.leg(subject)); rank != closed && !yield(subject, int(rank*int32(prefer))) {
					return
				}
			}
		}
	}
}

// prepare sets up a sweep over every second leg from begin up to end, with all of them closed.
func (s *sweeper) prepare(begin, end int) {
	s.leaves, s.events, s.tree = s.leaves[:0], s.events[:0], s.tree[:0]
	for j := begin; j < end; j += 2 {
		s.leaves = append(s.leaves, keyOf(s.path.leg(j).line, int32(j)))
		s.tree = append(s.tree, closed, closed)
	}
	slices.Sort(s.leaves)
	for leaf, key := range s.leaves {
		low, high := s.path.leg(int(int32(key))).span()
		s.events = append(s.events, event(low, opens, leaf), event(high, closes, leaf))
	}
	for _, i := range s.asking {
		s.events = append(s.events, event(s.path.leg(i).line, asks, i))
	}
	slices.Sort(s.events)
}

func (s *sweeper) set(leaf int, rank int32) {
	for k := leaf + len(s.leaves); k > 0 && s.tree[k] != rank; k /= 2 {
		s.tree[k] = rank
		rank = min(rank, s.tree[k^1])
	}
}

// least returns the least rank among the open legs that l reaches.
func (s *sweeper) least(l leg) int32 {
	low, high := l.span()
	lo, _ := slices.BinarySearch(s.leaves, keyOf(low, 0))
	hi, _ := slices.BinarySearch(s.leaves, keyOf(high+1, 0))
	rank := int32(closed)
	for lo, hi = lo+len(s.leaves), hi+len(s.leaves); lo < hi; lo, hi = (lo+1)/2, hi/2 {
		if lo&1 == 1 {
			rank = min(rank, s.tree[lo])
		}
		if hi&1 == 1 {
			rank = min(rank, s.tree[hi-1])
		}
	}
	return rank
}

package leap

import (
	"cmp"
	"slices"
)

// meals holds the seconds at which apples are eaten, in order.
type meals []int

// length returns the snake's length after the given second.
func (m meals) length(second int) int {
	eaten, _ := slices.BinarySearch(m, second+1)
	return 1 + eaten
}

// eat follows the path past the apples. It looks at each apple at most twice, once
// from its row and once from its column, however often the path comes back.
func eat(apples []Cell, p *path) meals {
	lists := [2]appleList{newAppleList(apples, false), newAppleList(apples, true)}
	eaten := make([]bool, len(apples))
	all := make(meals, 0, len(apples))
	for i := range p.legs() {
		l, s, before := p.leg(i), lists[i&1], len(all)
		low, high := l.span()
		first, _ := slices.BinarySearchFunc(s, keyOf(l.line, low), byKey)
		last := keyOf(l.line, high)
		for k := s.unseen(first); k < len(s) && s[k].key <= last; k = s.unseen(k) {
			s[k].skip = 1
			if apple := s[k].apple; !eaten[apple] {
				eaten[apple] = true
				all = append(all, l.secondAt(int32(s[k].key)))
			}
		}
		if l.to < l.from {
			slices.Reverse(all[before:])
		}
	}
	return all
}

// An appleList lists the apples by line and then place.
type appleList []listedApple

type listedApple struct {
	key   int64 // the line in the high half and the place in the low
	apple int32 // its index in the game
	skip  int32 // so many apples from here on have been seen
}

func keyOf(line, place int32) int64 { return int64(line)<<32 | int64(place) }

func byKey(s listedApple, key int64) int { return cmp.Compare(s.key, key) }

func newAppleList(apples []Cell, byColumn bool) appleList {
	s := make(appleList, len(apples))
	for i, c := range apples {
		if byColumn {
			c = Cell{c.Col, c.Row}
		}
		s[i] = listedApple{key: keyOf(c.Row, c.Col), apple: int32(i)}
	}
	if byColumn {
		slices.SortFunc(s, func(a, b listedApple) int { return byKey(a, b.key) })
	}
	return s
}

// unseen returns the first apple from k on that no leg has seen, and shortens the way there.
func (s appleList) unseen(k int) int {
	for k < len(s) && s[k].skip > 0 {
		if next := k + int(s[k].skip); next < len(s) {
			s[k].skip += s[next].skip
		}
		k += int(s[k].skip)
	}
	return k
}

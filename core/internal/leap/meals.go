package leap

import "slices"

// meals holds the seconds at which apples are eaten, in order.
type meals []int

// length returns the snake's length after the given second.
func (m meals) length(second int) int {
	eaten, _ := slices.BinarySearch(m, second+1)
	return 1 + eaten
}

// A key has 20 bits each for a line, a place and an apple's index.
const keyBits, keyMask = 20, 1<<20 - 1

// keyOf sorts the cells along rows before those along columns, and then by line and place.
func keyOf(leg int, line, place int32) int64 {
	return ((int64(leg&1)<<keyBits|int64(line))<<keyBits | int64(place)) << keyBits
}

// eat follows the path past the apples. It looks at each apple at most twice, once
// from its row and once from its column, however often the path comes back.
func eat(apples []Cell, p *path) meals {
	keys := make([]int64, 2*len(apples))
	for i, c := range apples {
		keys[i], keys[len(apples)+i] = keyOf(0, c.Row, c.Col)|int64(i), keyOf(1, c.Col, c.Row)|int64(i)
	}
	slices.Sort(keys[len(apples):])

	seen, eaten, all := make(skips, len(keys)+1), make([]bool, len(apples)), make(meals, 0, len(apples))
	for i := range p.legs() {
		l, before := p.leg(i), len(all)
		low, high := l.span()
		first, _ := slices.BinarySearch(keys, keyOf(i, l.line, low))
		for k := seen.next(first); k < len(keys) && keys[k] < keyOf(i, l.line, high+1); k = seen.next(k) {
			seen[k] = 1
			if apple := keys[k] & keyMask; !eaten[apple] {
				eaten[apple] = true
				all = append(all, l.secondAt(int32(keys[k]>>keyBits&keyMask)))
			}
		}
		if l.to < l.from {
			slices.Reverse(all[before:])
		}
	}
	return all
}

// skips says for each key that so many keys from it on have been seen.
type skips []int32

// next returns the first key from k on that no leg has seen, and shortens the way there.
func (s skips) next(k int) int {
	for ; s[k] > 0; k += int(s[k]) {
		s[k] += s[k+int(s[k])]
	}
	return k
}

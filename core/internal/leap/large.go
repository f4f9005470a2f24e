package leap

// On a large board a path of L legs can cross itself L² times, so its pairs of legs cannot be
// listed. They are tried in groups, which are halved until each has only two legs:
//
//	[           legs 0 to 7           ]      Each group has the smallest box that holds it.
//	[    0 to 3     ] [    4 to 7     ]      Two groups are passed over if their boxes do not
//	[ 0 1 ]  [ 2 3 ]  [ 4 5 ]  [ 6 7 ]       meet, or if one is gone before the other begins.
//
// A living snake does not cross itself, so a box can meet only about as many others of
// its kind as it is wide. That leaves some L pairs at each of the log L levels.

func playLarge(g *Game) End {
	p := trace(g, make([]int32, len(g.Turns)+3))
	meals := eat(g.Apples, &p)
	s := search{path: &p, meals: meals, end: p.hitWall(1 + len(meals))}
	if p.nextCloser(firstCloser(p.turns), s.end.Length) < p.legs() {
		s.prepare()
		s.try(len(s.boxes)-1, 0, 0)
	}
	return s.end
}

// A search looks for the first time that the snake bites itself.
type search struct {
	*path
	meals meals
	end   End     // the earliest that is known
	tails []int   // the oldest leg that the tail has not left as the head begins each leg
	boxes [][]box // by level: boxes[level][k] holds the legs from k<<level on
}

// A box is the cells from its top left corner to its bottom right one.
type box struct{ low, high Cell }

func (b box) meets(other box) bool {
	return max(b.low.Row, other.low.Row) <= min(b.high.Row, other.high.Row) && max(b.low.Col, other.low.Col) <= min(b.high.Col, other.high.Col)
}

func (s *search) prepare() {
	boxes, tail := make([]box, s.legs()), 0
	s.tails = make([]int, s.legs())
	for i := range boxes {
		l := s.leg(i)
		for left := l.start - s.meals.length(l.start); tail < i && s.start(tail+1) < left; {
			tail++
		}
		low, high := l.span()
		s.tails[i], boxes[i] = tail, box{cellOn(i, l.line, low), cellOn(i, l.line, high)}
	}
	for s.boxes = append(s.boxes, boxes); len(boxes) > 1; s.boxes = append(s.boxes, boxes) {
		halves := boxes
		boxes = make([]box, (len(halves)+1)/2)
		for k := range boxes {
			a, b := halves[2*k], halves[min(2*k+1, len(halves)-1)]
			boxes[k].low = Cell{min(a.low.Row, b.low.Row), min(a.low.Col, b.low.Col)}
			boxes[k].high = Cell{max(a.high.Row, b.high.Row), max(a.high.Col, b.high.Col)}
		}
	}
}

// try looks for an earlier end, in which a leg of the newer group runs into one of the older.
func (s *search) try(level, older, newer int) {
	boxes, first := s.boxes[level], newer<<level
	switch {
	case newer >= len(boxes), older > newer: // no such pair
	case !boxes[older].meets(boxes[newer]), (older+1)<<level <= s.tails[first]: // apart, or gone
	case s.start(first) >= s.end.Second: // too late to matter
	case level > 1:
		for half := range 4 {
			s.try(level-1, 2*older+half%2, 2*newer+half/2)
		}
	default:
		for i := first; i < min(first+2, s.legs()); i++ {
			if hit, dies := firstHit(s.path, i, 2*older, 2*older+2, s.meals.length); dies && hit.Second < s.end.Second {
				s.end = hit
			}
		}
	}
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

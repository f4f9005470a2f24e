package leap

// On a large board a path of L legs can cross itself L² times, so neither its crossings
// nor its pairs of legs can be listed. Two facts help. The first is that while the head
// runs along one leg, each older leg is of one of three kinds:
//
//	legs    0  1  2    3  4      5  6  7  8    9
//	        gone       leaving   solid         the head's
//
//	gone      the tail left it before the head began this leg: it is harmless
//	leaving   the tail is on it for a part of that time: a crossing may or may not kill
//	solid     it is body all that time: any crossing kills
//
// The second is that the tail only moves forwards. So over the whole game there are
// only O(L) pairs with a leaving leg, and each can be tried. For the solid legs it is
// enough to know whether any is crossed, which solid.go tells for all the legs at once.
// It all takes O((K+L) log(K+L)) time.

func playLarge(g *Game) End {
	p := trace(g, make([]int32, len(g.Turns)+3))
	meals := eat(g.Apples, &p)

	// The snake dies on the last leg that has a window, unless it crosses a solid leg before.
	last := firstSolidCrossing(&p, findWindows(&p, meals))

	// Only on that one leg is the exact cell sought, among all the older legs.
	if hit, dies := firstHit(&p, last, 0, last, meals.length); dies {
		return hit
	}
	return p.hitWall(1 + len(meals))
}

// A window is what a leg can run into.
type window struct {
	solid    int  // the legs from this one on are solid for it
	mayCross bool // false if it closes no loop that the snake could fill
}

// findWindows returns a window for each leg, down to the first that dies on a leaving leg.
func findWindows(p *path, meals meals) []window {
	windows := make([]window, 0, p.legs())
	longest, solid := 1+len(meals), 0
	closer := p.nextCloser(firstCloser(p.turns), longest)
	for i := range p.legs() {
		leaving := max(0, solid-1) // the leg that the tail is on as the head begins leg i

		end := p.leg(i).end()
		left := end - meals.length(end) // by the leg's end, the tail has left the cells up to this second
		for solid < i && p.start(solid) < left {
			solid++
		}
		windows = append(windows, window{solid, i == closer})

		if i == closer {
			if _, dies := firstHit(p, i, leaving, solid, meals.length); dies {
				break
			}
			closer = p.nextCloser(i+1, longest)
		}
	}
	return windows
}

// firstHit returns the earliest death on leg i against the legs from first up to end.
func firstHit(p *path, i, first, end int, lengthAt func(second int) int) (hit End, dies bool) {
	l := p.leg(i)
	end = min(end, i-2) // a loop takes four legs
	for j := firstAcross(i, first); j < end; j += 2 {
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

// firstAcross returns the first leg, from a given one on, that lies at right angles to leg i.
func firstAcross(i, from int) int {
	if from%2 == i%2 {
		return from + 1
	}
	return from
}

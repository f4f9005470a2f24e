package route

import (
	"math/rand/v2"
	"slices"

	"snakelab/core"
)

// Tight generates a game whose answer hangs on the snake's exact length.
//
// In a plain random game most apples change nothing. Here the route comes first.
// Then one place where it crosses itself is chosen, and the apples before it make
// the snake just long enough to bite there, or one cell too short. So one apple
// lost or gained anywhere, or one misplaced cell of the tail, changes the answer.
func Tight(rng *rand.Rand, n int) core.Scenario {
	w := wanderer{plan: on(n), rng: rng, visits: make([]int32, n*n)}
	w.wander()
	w.feedToACrossing()
	w.addDecoys()
	for second := w.now(); len(w.turns) == 0 || len(w.turns) < MaxTurns && rng.IntN(3) == 0; {
		second += 1 + rng.IntN(Pick(rng, 2, n, 5*n))
		if second > MaxSecond {
			break
		}
		w.list(Pick(rng, core.Left, core.Right), second)
	}
	return w.scenario()
}

// Pick returns one of the choices.
func Pick[T any](rng *rand.Rand, choices ...T) T { return choices[rng.IntN(len(choices))] }

type wanderer struct {
	*plan
	rng       *rand.Rand
	visits    []int32 // for each cell, the last second at which the head entered it
	fresh     []int   // the seconds at which it came to a new cell
	crossings []crossing
}

func (w *wanderer) index(p core.Point) int { return (p.Row-1)*w.n + p.Col - 1 }

func (w *wanderer) visited(p core.Point) (second int, seen bool) {
	second = int(w.visits[w.index(p)])
	return second, second > 0 || p == w.cells[0]
}

// A crossing is a return to a cell. A snake at least ring cells long dies there.
type crossing struct{ second, ring int }

// wander lays out the route: an opening in one style, and a few short legs to cross itself.
func (w *wanderer) wander() {
	turns := Pick(w.rng, 5+w.rng.IntN(10), 10+w.rng.IntN(50), MaxTurns)
	ending := min(turns, 4+w.rng.IntN(8))
	clearance := Pick(w.rng, 0, 8, 30, MaxApples) // room for a snake to grow
	length := w.style()
	w.walk(min(length(), w.n-1))
	for range turns - ending {
		if !w.leg(length(), clearance) {
			break
		}
	}
	reach := Pick(w.rng, 1, 2, 4, 12, 30)
	side := Pick(w.rng, core.Left, core.Right)
	for range ending {
		if w.room(side, 0) == 0 {
			side = Opposite(side)
		}
		room := w.room(side, 0)
		w.turn(side, 0)
		w.walk(min(room, 1+w.rng.IntN(reach)))
	}
}

// style chooses how long the legs want to be.
func (w *wanderer) style() func() int {
	upTo := func(limit int) int { return 1 + w.rng.IntN(limit) }
	growing := 0
	return Pick(w.rng,
		func() int { return upTo(3) },
		func() int { return upTo(10) },
		func() int { return upTo(w.n) },
		func() int { return Pick(w.rng, 1, 1, 2, w.n) },
		func() int { return Pick(w.rng, upTo(w.n), w.n, w.n) },
		func() int { growing += upTo(2); return growing },
	)
}

// leg turns to a side that has room and walks on, unless neither has.
func (w *wanderer) leg(length, clearance int) bool {
	side := Pick(w.rng, core.Left, core.Right)
	room := w.room(side, clearance)
	if other := w.room(Opposite(side), clearance); room < min(length, other) {
		side, room = Opposite(side), other
	}
	if room == 0 {
		return false
	}
	w.turn(side, 0)
	w.walk(min(length, room))
	return true
}

// room is how far the head can go after a turn, short of the wall and of any ring up to clearance.
func (w *wanderer) room(side core.Side, clearance int) int {
	heading, p := Turned(w.heading, side), w.head()
	for room := 0; ; room++ {
		p = Ahead(p, heading, 1)
		if !w.holds(p) {
			return room
		}
		if second, seen := w.visited(p); seen && w.now()+room+1-second <= clearance {
			return room
		}
	}
}

func (w *wanderer) walk(seconds int) {
	for range seconds {
		w.move(1)
		second, seen := w.visited(w.head())
		if !seen {
			w.fresh = append(w.fresh, w.now())
		} else if ring := w.now() - second; ring <= MaxApples+2 {
			w.crossings = append(w.crossings, crossing{w.now(), ring})
		}
		w.visits[w.index(w.head())] = int32(w.now())
	}
}

// feedToACrossing makes a crossing, as late as it can find one, a matter of one cell.
func (w *wanderer) feedToACrossing() {
	short, stride := w.rng.IntN(2), len(w.crossings)/8+1
	for i := len(w.crossings) - 1 - w.rng.IntN(stride); i >= 0; i -= 1 + w.rng.IntN(stride) {
		if meals, ok := w.meals(i, w.crossings[i].ring-1-short); ok {
			for _, second := range meals {
				w.eat(second, 1)
			}
			return
		}
	}
	for _, second := range w.fresh {
		if w.rng.IntN(3) == 0 {
			w.eat(second, 1)
		}
	}
}

// meals chooses count seconds at which to eat before a crossing, so that the snake survives all earlier ones.
func (w *wanderer) meals(target, count int) ([]int, bool) {
	earlier := w.crossings[:target]
	spare := make([]int, len(earlier)) // how many more apples the snake may eat before each
	for i, c := range earlier {
		spare[i] = c.ring - 2
	}
	before, _ := slices.BinarySearch(w.fresh, w.crossings[target].second)
	var meals []int
	tooEarly := 0
	for _, choice := range w.rng.Perm(before) {
		second := w.fresh[choice]
		if len(meals) == count || second < tooEarly {
			continue
		}
		meals = append(meals, second)
		for i, c := range earlier {
			if c.second > second {
				if spare[i]--; spare[i] == 0 {
					tooEarly = c.second
				}
			}
		}
	}
	return meals, len(meals) == count && count <= MaxApples
}

// addDecoys adds apples off the route, which a right program never eats. Half lie right beside it.
func (w *wanderer) addDecoys() {
	for range Pick(w.rng, 0, 5, 4*MaxApples, 4*MaxApples) {
		p := core.Point{Row: 1 + w.rng.IntN(w.n), Col: 1 + w.rng.IntN(w.n)}
		if w.rng.IntN(2) == 0 {
			p = Ahead(Pick(w.rng, w.cells...), core.Heading(w.rng.IntN(4)), 1)
		}
		if !w.holds(p) {
			continue
		}
		if _, seen := w.visited(p); !seen {
			w.apple(p)
		}
	}
}

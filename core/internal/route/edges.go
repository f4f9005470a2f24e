package route

import (
	"slices"

	"snakelab/core"
)

// Edges are designed from the rule and the limits. Wherever it can be, a limit
// is reached in a way that changes the answer, and from both sides: a snake that
// just bites itself has a twin, one apple shorter, that just gets by.
func Edges() []core.Scenario {
	return scenarios(slices.Concat(
		walls(), rings(), returns(), fullBoards(), longestSnakes(), diamonds(),
		coincidences(), busiest(), longestGames(), growing(), unreached(),
	))
}

// Witnesses returns, smallest first, a smallest game for each misreading: one whose answer it changes.
func Witnesses() []core.Scenario {
	return scenarios([]*plan{
		on(2).move(1).right(0),                                 // any mistake of timing, or of side
		on(2).move(1).right(1, 0),                              // turn-gaps
		on(2).move(1).right(1, 1, 1).eat(1, 3),                 // the tail, the start, zero-based
		on(2).move(1).right(1, 1, 1, 1, 1).eat(1, 1).eat(3, 1), // apples-stay
		on(3).move(2).right(1, 1, 1).eat(1, 2).eat(4, 1),       // swap-row-col
	})
}

// walls hits each wall at its two ends, on the smallest and the largest boards.
func walls() (routes []*plan) {
	for _, n := range []int{2, 3, MaxSize} {
		for count := 1; count <= 4; count++ {
			routes = append(routes, on(n).move(n-1).legs(core.Right, count, n-1))
		}
		for count := range 4 {
			routes = append(routes, on(n).move(n-1).legs(core.Right, count, n-1).left(0))
		}
		routes = append(routes,
			on(n).move(1).right(0),
			on(n).list(core.Right, n), // one second too late to save it
		)
	}
	return routes
}

// rings go twice around a rectangle, with the head just behind the tail, on the
// tail, and on the body next to it. Clockwise they pass through the start.
func rings() (routes []*plan) {
	for _, sides := range [][2]int{{1, 1}, {1, 2}, {2, 2}, {3, 5}, {8, 8}, {16, 16}, {25, 25}, {1, 49}} {
		h, w := sides[0], sides[1]
		around, n := 2*(h+w), max(h, w)+1
		for length := around - 1; length <= around+1; length++ {
			routes = append(routes, on(n+1).move(1).right(h+1).legs(core.Left, 8, w, h).eat(around+3-length, length-1))
			if length <= around {
				routes = append(routes, on(n).move(w).legs(core.Right, 8, h, w).eat(1, length-1))
			}
		}
	}
	for length := 6; length <= 8; length++ { // further and further from the tail
		routes = append(routes, on(7).move(length-2).right(1, 1, 1).eat(1, length-1))
	}
	return routes
}

// returns come back to cells that the snake has left, where a mark or an apple may have been left behind.
func returns() []*plan {
	const far = MaxSize - 1
	routes := []*plan{
		on(3).move(1).right(1, 1, 1, 2, 1, 1, 1).eat(1, 1).eat(6, 2), // a bite on a cell's third visit
		on(65).move(64).legs(core.Right, 4, 64).eat(1, 2),            // a lap that a byte counts as no time
	}
	for corner := 2; corner <= 3; corner++ { // twice over apples in the last row and the first column, then a near miss
		routes = append(routes, on(MaxSize).move(far).legs(core.Right, 7, far).right(3, 1, 1, 1).eat(corner*far, 2))
	}
	return routes
}

// fullBoards tour every cell and come home, with every apple or with all but one.
func fullBoards() (routes []*plan) {
	for _, n := range []int{4, 10} {
		for _, spare := range []int{1, 2} {
			routes = append(routes, ringThrough(n).right(n-1, n-1, 1).eat(1, n*n-spare))
		}
	}
	return routes
}

// longestSnakes eat every apple, or eat along the far walls, before they bite or just fail to.
func longestSnakes() []*plan {
	const far = MaxSize - 1
	routes := []*plan{
		on(MaxSize).move(far).right(9, 1, 1, 1).eat(1, MaxApples),                    // the neck
		on(MaxSize).move(far).right(30, 10, 10, 10).eat(1, MaxApples),                // the middle
		on(MaxSize).move(far).right(20, 20, 20).eat(1, 79),                           // the tail, on a leg that began long ago
		on(MaxSize).move(far).right(60, 25, 26, 25).eat(1, MaxApples),                // a ring of 102 is too long
		on(MaxSize).move(far).right(far, far, far, far).eat(150, MaxApples),          // along the walls
		on(MaxSize).move(2).right(2).left(far-2).right(9, 1, 1, 1).eat(4, MaxApples), // clear of the first row and column
	}
	for _, legs := range [][]int{{far - 1}, {far - 1, far}} { // the tail again, going anticlockwise
		r := on(MaxSize).move(1).right(far).left(legs...).left(20, 20, 20)
		routes = append(routes, r.eat(1, 79))
	}
	// A ring is even, so no bite needs all 100 apples. This one needs all but one, among
	// them the first that the judge's input lists, and the last, which it eats before any other.
	routes = append(routes, on(MaxSize).move(far).right(60, 25, 25, 25).eat(5, MaxApples-1).apple(core.Point{Row: 80, Col: 9}))
	for corner := 1; corner <= 3; corner++ {
		for _, apples := range []int{2, 3} {
			r := on(MaxSize).move(far).legs(core.Right, corner-1, far).right(3, 1, 1, 1)
			routes = append(routes, r.eat(corner*far-1, apples))
		}
	}
	return routes
}

// diamonds are rings with a turn in every cell, so that the body has as many bends as its length allows.
func diamonds() (routes []*plan) {
	for _, steps := range []int{1, 12} {
		around := 8*steps + 4
		for length := around - 1; length <= around; length++ {
			r := on(8 * steps).move(5 * steps).right(3*steps + 1)
			for side := range 4 {
				for range steps {
					r.right(1).left(1)
				}
				if side < 3 {
					r.right(1)
				}
			}
			routes = append(routes, r.eat(1, length-1))
		}
	}
	return routes
}

// coincidences put events in one second, or in consecutive ones.
func coincidences() []*plan {
	return []*plan{
		on(2).move(1).right(1).eat(1, 2),                                // an apple, then the wall
		on(3).move(1).left(0).eat(1, 1),                                 // an apple and a turn into the wall
		on(4).move(2).right(1, 1, 1).left(1).eat(1, 3),                  // a turn in the second of the bite
		on(4).move(2).right(1, 1, 1).eat(2, 3),                          // the last apple a second before the bite
		on(5).move(2).right(2, 1, 1, 2).eat(1, 3),                       // the bite in the middle of the last leg
		on(5).move(2).right(2, 1, 1, 2).eat(1, 2).eat(8, 1),             // an apple a second after a near miss
		on(5).move(3).right(1, 1, 1, 1, 1, 1, 1).eat(1, 2),              // apples, then laps with a cell to spare
		on(3).move(1).right(1, 1, 1, 2, 2, 1, 1, 1).eat(1, 2).eat(6, 1), // over an eaten apple, then to a new one
		on(4).move(1).right(1, 1, 1, 2, 1, 2, 1, 1).eat(1, 2).eat(6, 3), // growing after a return to the start
	}
}

// busiest use every turn, in consecutive seconds or all to one side, and the last one decides.
func busiest() []*plan {
	stairs := on(MaxSize).move(1)
	for range MaxTurns / 2 {
		stairs.right(1).left(1)
	}
	return []*plan{
		stairs.eat(1, MaxApples),
		on(2).move(1).legs(core.Right, MaxTurns, 1).eat(1, 2),
		on(5).move(2).right(2).legs(core.Left, MaxTurns-1, 1).eat(1, 2),
		on(9).move(4).right(4).legs(core.Right, 49, 1).legs(core.Left, 50, 1),
	}
}

// longestGames last as long as a game can, and keep their decisive events for the end.
func longestGames() []*plan {
	const far = MaxSize - 1
	laps := func(turns int) *plan { return on(MaxSize).move(far).legs(core.Right, turns, far) }
	routes := []*plan{
		laps(MaxTurns),
		laps(MaxTurns).eat(1, MaxApples),
		laps(MaxTurns - 1).left(0),
		laps(MaxTurns-1).list(core.Left, MaxSecond),
		on(MaxSize).move(1).right(far).legs(core.Left, MaxTurns-1, far-1, far),
	}
	for _, apples := range []int{2, 3} {
		late := laps(MaxTurns-4).right(far, 1, 1, 1)
		routes = append(routes, late.eat(far, apples))
		inside := laps(MaxTurns-7).right(50, 50, 5, 1, 1, 1)
		routes = append(routes, inside.eat(inside.now()-apples, apples))
	}
	return routes
}

// growing make each leg longer than the last. The listed seconds must increase, so
// no other games can be retold for a program that takes them for gaps.
func growing() []*plan {
	spiral := on(MaxSize).move(1)
	for leg := 2; leg < 14; leg += 2 {
		spiral.right(leg).left(leg + 1)
	}
	for leg := 14; leg <= 86; leg++ { // the next one reaches the wall
		spiral.right(leg)
	}
	opening := func() *plan { return on(40).move(2).right(4).left(5).right(6).left(7) }
	// This one crosses itself in second 43, on a ring of 34, and in second 103, on a ring of 54.
	knot := func() *plan { return opening().left(8, 9, 10, 11).right(12, 13, 14, 15) }
	return []*plan{
		spiral.right(0).eat(3000, MaxApples),
		opening().right(8, 14, 18).eat(1, 63), // home to the tail
		knot().eat(9, 32),
		knot().eat(9, 33),
		knot().eat(9, 34),
		knot().eat(9, 20).eat(50, 32),
		knot().eat(9, 20).eat(50, 33),
	}
}

// unreached list turns after the end and apples off the route, which must not act however they are stored.
func unreached() []*plan {
	decoys := on(MaxSize).move(MaxSize-1).right(60, 1, 1, 1).eat(1, 2)
	for i := 2; i <= 50; i++ {
		decoys.apple(core.Point{Row: i, Col: 1}).apple(core.Point{Row: MaxSize, Col: i})
	}
	last := on(MaxSize)
	for i := range MaxTurns {
		last.list(core.Left, MaxSecond-MaxTurns+1+i)
	}
	return []*plan{
		decoys,
		last,
		on(2).list(core.Right, MaxSecond),
		on(4).list(core.Left, 5, 6),
		on(3).list(core.Right, 8193), // second 1, in any number of bits that is too small
		on(3).list(core.Right, 9001), // and in any number of last digits
		on(MaxSize).move(MaxSize-1).legs(core.Right, 10, MaxSize-1).list(core.Left, MaxSecond), // due in second 1000, without its last digit
		on(5).move(1).right(0).list(core.Right, 102, 130, 258, 514, 1002, 1026, 4098, 8194, MaxSecond),
	}
}

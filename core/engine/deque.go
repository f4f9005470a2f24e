package engine

import (
	"slices"

	"snakelab/core"
	"snakelab/internal/text"
)

// maxSearch bounds seconds times length, which is about a second of searching.
const maxSearch = 2_000_000_000

var errTooMuchSearch = text.Errorf("the game's seconds times the snake's length passes %d", maxSearch)

// playDeque keeps the body in a deque and nowhere else. To learn whether a cell
// is snake, it compares the cell with every cell of the body:
//
//	tail  (1,2) (1,3) (1,4) (2,4)  head      is (2,3) among them?
//
// A move costs as many comparisons as the snake is long.
func playDeque(g *game) (core.Outcome, error) {
	apples, body := newAppleSet(g), newRing(g)
	defer apples.giveBack()

	head, second, length := g.cell(start), 0, 1
	for heading, last := range g.legs() {
		if second*length > maxSearch {
			return core.Outcome{}, errTooMuchSearch
		}
		move, wallAt := g.cell(moves[heading]), second+g.room(head, heading)+1
		for second < last {
			second++
			head += move
			if second == wallAt || body.holds(head, second-length, second) {
				return g.ending(second, head, length), nil
			}
			body.put(second, head)
			if apples.mayHave(head) && apples.take(head) {
				length++
			}
		}
	}
	return core.Outcome{}, errTooLong
}

// holds reports whether the head entered cell in a second t with from <= t < to.
func (r ring) holds(cell, from, to int) bool {
	from, to = from&(len(r)-1), to&(len(r)-1)
	if from < to {
		return contains(r[from:to], cell)
	}
	return contains(r[from:], cell) || contains(r[:to], cell)
}

// contains looks at four cells a trip. With one, the loop's own branch costs as
// much as the comparison.
func contains(cells []int, cell int) bool {
	for ; len(cells) > 4; cells = cells[4:] {
		if cells[0] == cell || cells[1] == cell || cells[2] == cell || cells[3] == cell {
			return true
		}
	}
	return slices.Contains(cells, cell)
}

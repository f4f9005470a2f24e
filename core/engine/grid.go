package engine

import "snakelab/core"

// What a cell of the grid holds.
const (
	emptyCell uint8 = iota
	appleCell
	wallCell
	snakeCell
)

var gridBoards boardPool[uint8]

// playGrid is the classic answer: a byte a cell, and a border of wall, so that
// one look at the next cell says all that can happen there:
//
//	# # # # # #
//	# . s s s #      s snake, a apple, # wall;
//	# . a . s #      a deque remembers where the tail is
//	# # # # # #
//
// A move costs one look at the board and two stores to it.
func playGrid(g *game) (core.Outcome, error) {
	board := gridBoards.take(g.area())
	defer gridBoards.giveBack(board)
	cells, body := *board, newRing(g)
	layOutGrid(g, cells)

	head, second, length := g.cell(start), 0, 1
	for heading, last := range g.legs() {
		move := g.cell(moves[heading])
		for second < last {
			second++
			head += move
			switch cells[head] {
			case emptyCell:
				cells[body.at(second-length)] = emptyCell
			case appleCell:
				length++
			default:
				return g.ending(second, head, length), nil
			}
			cells[head] = snakeCell
			body.put(second, head)
		}
	}
	return core.Outcome{}, errTooLong
}

func layOutGrid(g *game, cells []uint8) {
	width := g.n + 2
	for i := range width {
		cells[i], cells[len(cells)-1-i] = wallCell, wallCell
		cells[i*width], cells[i*width+width-1] = wallCell, wallCell
	}
	for _, p := range g.apples {
		cells[g.cell(p)] = appleCell
	}
	cells[g.cell(start)] = snakeCell
}

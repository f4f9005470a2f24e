package engine

import "snakelab/core"

// A stamp is one more than its second, which leaves 0 for a cell never entered.
const appleStamp = -1

var stampBoards boardPool[int32]

// playStamp keeps no body at all. A cell is stamped when the head enters it,
// and the snake is the cells with the latest stamps, as many as it is long:
//
//	1 2 3 4      a snake of length 4 at stamp 7:
//	. 7 6 5      4 to 7 are snake, and 1 to 3
//	. . . .      became free without being touched
//
// The wall is settled once a leg, so a move costs one load and one store.
// The price is four bytes a cell to clear before each game.
func playStamp(g *game) (core.Outcome, error) {
	board := stampBoards.take(g.area())
	defer stampBoards.giveBack(board)
	stamps := *board
	for _, p := range g.apples {
		stamps[g.cell(p)] = appleStamp
	}
	stamps[g.cell(start)] = 1

	head, second, length := g.cell(start), 0, 1
	for heading, last := range g.legs() {
		move, stop := g.cell(moves[heading]), min(last, second+g.room(head, heading))
		for second < stop {
			second++
			head += move
			switch stamp := int(stamps[head]); {
			case stamp > second-length:
				return g.ending(second, head, length), nil
			case stamp == appleStamp:
				length++
			}
			stamps[head] = int32(second + 1)
		}
		if stop < last {
			return g.ending(second+1, head+move, length), nil
		}
	}
	return core.Outcome{}, errTooLong
}

package engine

import "snakelab/core"

var bitsetBoards boardPool[uint64]

// playBitset keeps one bit a cell for the snake:
//
//	0 1 1 1      the head sets a bit,
//	0 0 0 1      and the tail, which a deque
//	0 0 0 0      remembers, clears one
//
// A move tests one bit and changes two. At N=100 the set takes 1.3 KB, so there
// is little to clear before a game.
func playBitset(g *game) (core.Outcome, error) {
	apples, body := newAppleSet(g), newRing(g)
	defer apples.giveBack()
	board := bitsetBoards.take(bitmapWords(g.area()))
	defer bitsetBoards.giveBack(board)
	snake := bitmap(*board)
	snake.add(g.cell(start))

	head, second, length := g.cell(start), 0, 1
	for heading, last := range g.legs() {
		move, wallAt := g.cell(moves[heading]), second+g.room(head, heading)+1
		for second < last {
			second++
			head += move
			if second == wallAt || snake.has(head) {
				return g.ending(second, head, length), nil
			}
			snake.add(head)
			body.put(second, head)
			if apples.mayHave(head) && apples.take(head) {
				length++
			} else {
				snake.remove(body.at(second - length))
			}
		}
	}
	return core.Outcome{}, errTooLong
}

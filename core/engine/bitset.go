package engine

import "snakelab/core"

var bitsetBoards shelf[uint64]

// playBitset keeps one bit a cell for the snake, and one for the apples:
//
//	0 1 1 1      the head sets a bit,
//	0 0 0 1      and the tail, which a deque
//	0 0 0 0      remembers, clears one
//
// A move costs two bit tests and two bit changes. At N=100 the two sets take
// 2.6 KB, so there is little to clear before a game.
func playBitset(g *game) (core.Outcome, error) {
	words := bitmapWords(g)
	board := bitsetBoards.take(2 * words)
	defer bitsetBoards.giveBack(board)
	snake, apples, body := bitmap((*board)[:words]), bitmap((*board)[words:]), newRing(g)
	for _, p := range g.apples {
		apples.add(g.cell(p))
	}
	snake.add(g.cell(start))

	head, second, length := g.cell(start), 0, 1
	for heading, last := range g.legs() {
		move, wallAt := g.cell(moves[heading]), second+g.room(head, heading)+1
		for second < last {
			second++
			head += move
			if second == wallAt || snake.has(head) {
				return g.crash(second, head, length), nil
			}
			snake.add(head)
			body.put(second, head)
			if apples.has(head) {
				apples.remove(head)
				length++
			} else {
				snake.remove(body.at(second - length))
			}
		}
	}
	return core.Outcome{}, errTooLong
}

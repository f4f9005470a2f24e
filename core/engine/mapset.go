package engine

import "snakelab/core"

// playMapset keeps the snake's cells, and the apples, in Go maps used as sets.
// A move costs three hashed operations, whatever the snake's length:
//
//	insert the head     if the set does not grow, the cell was snake
//	look for an apple
//	delete the tail     which a deque remembers
//
// Nothing here follows the board's area, so it holds a board of any size.
func playMapset(g *game) (core.Outcome, error) {
	apples := make(map[int]struct{}, len(g.apples))
	for _, p := range g.apples {
		apples[g.cell(p)] = struct{}{}
	}
	// Spare room keeps probes short, and spares the map from sweeping out deleted keys.
	snake, body := make(map[int]struct{}, 2*(len(g.apples)+1)), newRing(g)
	snake[g.cell(start)] = struct{}{}

	head, second, length := g.cell(start), 0, 1
	for heading, last := range g.legs() {
		move, wallAt := g.cell(moves[heading]), second+g.room(head, heading)+1
		for second < last {
			second++
			head += move
			snake[head] = struct{}{}
			if second == wallAt || len(snake) == length {
				return g.crash(second, head, length), nil
			}
			body.put(second, head)
			if _, ok := apples[head]; ok {
				delete(apples, head)
				length++
			} else {
				delete(snake, body.at(second-length))
			}
		}
	}
	return core.Outcome{}, errTooLong
}

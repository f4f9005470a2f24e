package engine

import (
	"math/bits"
	"sync"

	"snakelab/core"
)

// snakeMaps keeps maps between games, as a boardPool does boards. There is a pool for each
// size of ring, since a map never shrinks, and clearing it takes as long as it is large.
var snakeMaps [bits.UintSize]sync.Pool

// playMapset keeps the snake's cells in a Go map used as a set.
// A move costs two hashed operations, whatever the snake's length:
//
//	insert the head     if the set does not grow, the cell was snake
//	delete the tail     which a deque remembers
//
// The set does not follow the board's area, so it holds a board of any size.
func playMapset(g *game) (core.Outcome, error) {
	apples, body := newAppleSet(g), newRing(g)
	defer apples.giveBack()
	pool := &snakeMaps[bits.Len(uint(len(body)))]
	snake, ok := pool.Get().(map[int]struct{})
	if !ok {
		// Spare room keeps probes short, and spares the map from sweeping out deleted keys.
		snake = make(map[int]struct{}, 2*len(body))
	}
	defer pool.Put(snake)
	clear(snake)
	snake[g.cell(start)] = struct{}{}

	head, second, length := g.cell(start), 0, 1
	for heading, last := range g.legs() {
		move, wallAt := g.cell(moves[heading]), second+g.room(head, heading)+1
		for second < last {
			second++
			head += move
			snake[head] = struct{}{}
			if second == wallAt || len(snake) == length {
				return g.ending(second, head, length), nil
			}
			body.put(second, head)
			if apples.mayHave(head) && apples.take(head) {
				length++
			} else {
				delete(snake, body.at(second-length))
			}
		}
	}
	return core.Outcome{}, errTooLong
}

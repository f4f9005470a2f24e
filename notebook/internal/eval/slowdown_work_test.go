package eval

import . "snakelab/core" //nolint:revive // as in a cell

// BenchmarkSlowdown enters all that is below this comment as a cell.

var lapsGame = func() Scenario {
	s := Board(100)
	for i := 1; i <= 100; i++ {
		s = s.Turn(99*i, Right).Apple(100, i)
	}
	return s
}()

func gameWork() int {
	n, turns := lapsGame.Size(), lapsGame.Turns()
	const apple, snake = 1, 2
	board := make([]byte, n*n)
	for _, p := range lapsGame.Apples() {
		board[(p.Row-1)*n+p.Col-1] = apple
	}
	board[0] = snake
	body := make([]int, 1, 10_001)
	row, col, down, right := 0, 0, 0, 1
	for second := 1; ; second++ {
		row, col = row+down, col+right
		head := row*n + col
		if row < 0 || row >= n || col < 0 || col >= n || board[head] == snake {
			return second
		}
		if board[head] != apple {
			board[body[0]], body = 0, body[1:]
		}
		board[head], body = snake, append(body, head)
		if len(turns) > 0 && turns[0].Second == second {
			down, right, turns = right, -down, turns[1:] // they are all to the right
		}
	}
}

func countWalks(seen []bool, cell, left int) int {
	if seen[cell] {
		return 0
	}
	if left == 0 {
		return 1
	}
	seen[cell] = true
	n := countWalks(seen, cell+1, left-1) + countWalks(seen, cell-1, left-1) + countWalks(seen, cell+20, left-1) + countWalks(seen, cell-20, left-1)
	seen[cell] = false
	return n
}

func searchWork() int { return countWalks(make([]bool, 400), 210, 8) }

func sieveWork() (primes int) {
	struck := make([]bool, 30_000)
	for i := 2; i < len(struck); i++ {
		if !struck[i] {
			primes++
			for j := i; j < len(struck); j += i {
				struck[j] = true
			}
		}
	}
	return primes
}

func mapWork() int {
	counts := map[int]int{}
	for i := range 30_000 {
		counts[i*i%4099]++
	}
	return len(counts)
}

type vector struct{ x, y int }

func (v vector) plus(w vector) vector { return vector{v.x + w.x, v.y + w.y} }
func (v vector) turned() vector       { return vector{v.y, -v.x} }

func methodsWork() int {
	at, step := vector{}, vector{0, 1}
	for i := range 10_000 {
		step = step.turned()
		at = at.plus(step).plus(vector{i, 0})
	}
	return at.x + at.y
}

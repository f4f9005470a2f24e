package lab

import (
	"snakelab/core"
	"snakelab/internal/progress"
	"snakelab/internal/text"
)

// maxEvery is some minutes of work in a cell.
const maxEvery = 100_000_000

// Every calls visit with each game on an n x n board that has so many apples, and so many
// turns, all of which the snake lives to take. It takes up to 100 apples and 100 turns, and
// panics at once if there could be more than 100,000,000 games.
func Every(n, apples, turns int, visit func(core.Scenario)) {
	board := valid(core.Board(n))
	switch {
	case min(apples, turns) < 0 || max(apples, turns) > most:
		panic(text.Errorf("the numbers of apples and turns must be from 0 to %d, not %d and %d", most, apples, turns))
	case apples >= n*n:
		panic(text.Errorf("a %d x %[1]d board has room for %d apples, not %d", n, n*n-1, apples))
	}
	games := float64(countPaths(n, turns))
	for i := range min(apples, n*n-1-apples) { // times the ways to choose the apples' cells
		games = games * float64(n*n-1-i) / float64(i+1)
	}
	if games > maxEvery {
		panic(text.Errorf("there could be more than %d games of this kind, too many to try: "+
			"take a smaller board, or fewer apples or turns, or let Find search", maxEvery))
	}
	task := progress.Start("Every", int(games+0.5))
	defer task.End()
	withApples(board, 0, apples, turns, func(s core.Scenario) {
		visit(s)
		task.Step()
	})
}

// countPaths returns how many ways there are to take so many turns inside the wall,
// or some number past maxEvery. Apples can only cut paths short.
func countPaths(n, turns int) int {
	type state struct {
		pose
		turns int
	}
	known := map[state]int{}
	var count func(p pose, turns int) int
	count = func(p pose, turns int) int {
		p.second = 0 // the count does not depend on it
		switch turns {
		case 0:
			return 1
		case 1:
			return 2 * (p.wall(n) - 1)
		}
		paths, ok := known[state{p, turns}]
		for second := p.wall(n) - 1; !ok && second > 0 && paths <= maxEvery; second-- {
			for _, side := range sides {
				paths = min(paths+count(p.after(n, core.Turn{Second: second, Side: side}), turns-1), maxEvery+1)
			}
		}
		known[state{p, turns}] = paths
		return paths
	}
	return count(pose{at: start}, turns)
}

var sides = [...]core.Side{core.Left, core.Right}

// withApples visits s with each choice of more apples, behind the last cell, and then of turns.
// The cells are numbered row by row, and the start is 0.
func withApples(s core.Scenario, last, apples, turns int, visit func(core.Scenario)) {
	if apples == 0 {
		withTurns(s, 0, turns, visit)
		return
	}
	for cell, n := last+1, s.Size(); cell+apples <= n*n; cell++ {
		withApples(s.Apple(1+cell/n, 1+cell%n), cell, apples-1, turns, visit)
	}
}

// withTurns visits s with each choice of more turns, after the last second, that the snake lives to take.
func withTurns(s core.Scenario, last, turns int, visit func(core.Scenario)) {
	if turns == 0 {
		visit(s)
		return
	}
	for second, death := last+1, s.Run().Seconds; second < death; second++ {
		withTurns(s.Turn(second, core.Left), second, turns-1, visit)
		withTurns(s.Turn(second, core.Right), second, turns-1, visit)
	}
}

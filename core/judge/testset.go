package judge

import (
	"slices"

	"snakelab/core/internal/trait"
)

// A Test is one game for another judge.
type Test struct {
	Input   string // within the problem's limits
	Answer  int
	Catches []string // the mistakes with which a program is sure to fail it
}

// Tests chooses count distinct games, shortest first, that between them catch as many mistakes as they
// can. It also names every mistake that it aims at; a dozen games catch them all. The seed varies the games.
func Tests(count, seed int) (tests []Test, mistakes []string) {
	pool := candidates(standardGames+2*max(count, 0), seed)
	caught := map[string]int{}
	for len(tests) < count && len(pool) > 0 {
		best := 0
		for i := range pool {
			if pool[i].worth(caught) > pool[best].worth(caught) {
				best = i
			}
		}
		for _, name := range pool[best].Catches {
			caught[name]++
		}
		tests = append(tests, pool[best])
		pool = slices.Delete(pool, best, best+1)
	}
	slices.SortStableFunc(tests, func(a, b Test) int { return len(a.Input) - len(b.Input) })
	return tests, trait.Mistakes()
}

func candidates(count, seed int) (pool []Test) {
	seen := map[string]bool{}
	for _, g := range suiteOf(count, seed, nil) {
		if key := g.Input(); !seen[key] {
			seen[key] = true
			pool = append(pool, Test{g.input, g.Run().Seconds, trait.Catches(g.Scenario)})
		}
	}
	return pool
}

// worth puts a first catch above all else. A second and a third still count, since
// programs have their own variants of a mistake, and so does an input that can be read.
func (t Test) worth(caught map[string]int) (worth int) {
	for _, name := range t.Catches {
		if times := caught[name]; times == 0 {
			worth += 1_000_000
		} else {
			worth += 10_000 / (times * times)
		}
	}
	if len(t.Input) < 100 {
		worth += worth / 4
	}
	return worth
}

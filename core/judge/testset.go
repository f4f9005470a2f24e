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
	var candidates []Test
	seen, caught := map[string]bool{}, map[string]int{}
	for _, g := range suiteOf(standardGames+2*max(count, 0), seed, nil) {
		if key := g.Input(); !seen[key] {
			seen[key] = true
			test := Test{Input: g.input, Answer: g.Run().Seconds}
			test.Catches, mistakes = trait.Catches(g.Scenario)
			candidates = append(candidates, test)
		}
	}
	for range min(count, len(candidates)) {
		best := slices.MaxFunc(candidates, func(a, b Test) int { return a.worth(caught) - b.worth(caught) })
		for _, name := range best.Catches {
			caught[name]++
		}
		tests, candidates = append(tests, best), slices.DeleteFunc(candidates, func(t Test) bool { return t.Input == best.Input })
	}
	slices.SortStableFunc(tests, func(a, b Test) int { return len(a.Input) - len(b.Input) })
	return tests, mistakes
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

package judge

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"

	"snakelab/cmd/snakelab/internal/judge/suite"
)

// A question is a game with its input and its answer worked out once, for thousands of mutants.
type question struct{ input, answer string }

func questions(games []suite.Game) (all []question) {
	for _, g := range games {
		all = append(all, question{g.Input(), strconv.Itoa(g.Run().Seconds)})
	}
	return all
}

// firstMiss is the index of the first question that the solution gets wrong, or -1.
func firstMiss(s solution, all []question) int {
	return slices.IndexFunc(all, func(q question) bool {
		run, _ := s.Run(context.Background(), q.input, 0)
		return strings.TrimSpace(run.Stdout) != q.answer
	})
}

func TestNoMutantSurvives(t *testing.T) {
	t.Parallel()
	seeds := 1
	if exhaustive() {
		seeds = 3
	}
	for seed := 1; seed <= seeds; seed++ {
		hunt(t, seed)
	}
}

func hunt(t *testing.T, seed int) {
	standard := questions(suite.Games(suite.Standard, seed, nil))
	all, latest := mutants(), 0
	for _, m := range all {
		miss := firstMiss(m, standard)
		if miss < 0 {
			t.Errorf("survived seed %d: %v", seed, m)
		}
		latest = max(latest, miss+1)
	}
	t.Logf("seed %d: the last of %d mutants fell at game %d of %d", seed, len(all), latest, len(standard))
}

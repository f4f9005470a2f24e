package judge

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"

	"snakelab/core"
)

// A question is a game with its input and its answer worked out once, for thousands of mutants.
type question struct{ input, answer string }

func questions(games []game, rules core.Rules) (all []question) {
	for _, g := range games {
		all = append(all, question{g.input, strconv.Itoa(g.Under(rules).Run().Seconds)})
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

// A mutant may be a misreading under another name. Then it must play like that misreading on games that no check tried.
func TestNoMutantGetsAWrongDiagnosis(t *testing.T) {
	t.Parallel()
	standard, fresh := suiteOf(standardGames, 1, nil), suiteOf(standardGames, 7, nil)
	stored := slices.DeleteFunc(standard, func(g game) bool { return g.origin == fromGenerator || g.Size() > 10 })
	all, named := mutants(), 0
	if !exhaustive() {
		all = slices.DeleteFunc(all, func(s solution) bool { return s.byLegs })
	}
	for _, rules := range filter(suspects(), func(r core.Rules) bool { return len(each(r)) < 3 }) {
		predictions := questions(stored, rules)
		for _, m := range all {
			if firstMiss(m, predictions) >= 0 || diagnosis(t, m) != rules {
				continue
			}
			named++
			if miss := firstMiss(m, questions(fresh, rules)); miss >= 0 {
				t.Errorf("%v is taken for %v, but differs from it on %v", m, rules, fresh[miss].Scenario)
			}
		}
	}
	if t.Logf("%d of %d mutants are misreadings", named, len(all)); named == 0 {
		t.Error("no mutant was named, not even an answer that is one too small")
	}
}

func hunt(t *testing.T, seed int) {
	standard := questions(suiteOf(standardGames, seed, nil), core.Official)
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

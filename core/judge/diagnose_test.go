package judge

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"snakelab/core"
)

func exhaustive() bool { return os.Getenv("SNAKELAB_RELEASE") == "1" }

// compareSizes orders games by their boards, then by their lines of input.
func compareSizes(a, b core.Scenario) int {
	return cmp.Or(a.Size()-b.Size(), len(a.Apples())+len(a.Turns())-len(b.Apples())-len(b.Turns()))
}

// visible drops start-unmarked where it can change no answer. It needs a tail that has never left (1,1):
// tail-is-free frees that cell anyway, and zero-based leaves no apple for the first move.
func visible(rules core.Rules) core.Rules {
	if rules&(core.TailIsFree|core.ZeroBased) != 0 {
		return rules &^ core.StartUnmarked
	}
	return rules
}

var standardSuite = sync.OnceValue(func() []game { return suiteOf(standardGames, 1, nil) })

// diagnosis skips the shrinking and the clues, which take most of a check's time.
func diagnosis(t *testing.T, s solution) core.Rules {
	t.Helper()
	p := Program{Run: s.Run}
	c := &checker{Options: Options{}.withDefaults(p), program: p, standard: standardSuite(), known: map[string]*trial{}}
	c.Progress = func(string) {}
	var r Report
	if c.findFailure(t.Context(), c.standard, &r); r.first == nil {
		t.Errorf("%v passes", s)
	}
	return c.diagnose(t.Context())
}

func TestExaminationTellsEachSuspectFromEveryOtherReading(t *testing.T) {
	t.Parallel()
	stored := slices.DeleteFunc(suiteOf(standardGames, 1, nil), func(g game) bool { return g.origin == fromGenerator })
	for i, suspect := range suspects() {
		if len(each(suspect)) == 3 && i%16 != 0 && !exhaustive() {
			continue
		}
		var rivals []core.Rules
		for rules := range core.Rules(1 << len(core.AllMisreadings())) {
			if rules.Err() == nil && visible(rules) != visible(suspect) {
				rivals = append(rivals, rules)
			}
		}
		games := slices.Concat(stored, retold(stored, suspect, len(stored)))
		slices.SortStableFunc(games, func(a, b game) int { return compareSizes(a.Scenario, b.Scenario) })
		for _, g := range games {
			if len(rivals) == 0 {
				break
			}
			answer := g.Under(suspect).Run().Seconds
			rivals = slices.DeleteFunc(rivals, func(r core.Rules) bool { return g.Under(r).Run().Seconds != answer })
		}
		if len(rivals) > 0 {
			t.Errorf("no stored game tells %v from %v", suspect, rivals)
		}
	}
}

func TestMisreadingsAreNamedUpToThree(t *testing.T) {
	t.Parallel()
	for i, rules := range suspects() {
		// One in so many sets of each size is tried.
		if stride := map[bool][]int{false: {1, 16, 64}, true: {1, 1, 16}}[exhaustive()]; i%stride[len(each(rules))-1] != 0 {
			continue
		}
		r := check(t, solution{byLegs: i%2 == 0 && rules&core.StopAtLastTurn == 0, rules: rules}.Run, 2)
		want := visible(rules)
		masks := visible(want|core.StartUnmarked) == want && want&core.StartUnmarked == 0
		if d := r.Diagnosis; r.Verdict != Wrong || d != want || strings.Contains(r.String(), "would hide start-unmarked") != masks {
			t.Errorf("%v: %s, %+v", rules, r.Verdict, d)
		} else if n := r.failure.game.Size(); n > 4 {
			t.Errorf("%v: shrunk only to a board of %d", rules, n)
		}
	}
}

func TestNearMissesGetNoDiagnosis(t *testing.T) {
	t.Parallel()
	rare := []mutation{
		{"answer", numeric("at most %d", 1000, func(v int) int { return min(v, 1000) })},
		{"bottom wall", replace(100, 99)},
		{"length", numeric("at most %d", 30, func(v int) int { return min(v, 30) })},
		{"second", array(1000)[4]},
		{site: "no turn on an apple"},
	}
	for i, rules := range core.AllMisreadings() {
		for j, m := range rare {
			if (i+j)%len(rare) != 0 && !exhaustive() {
				continue
			}
			s := solution{rules: rules, mutation: m}
			if named := diagnosis(t, s); named != core.Official {
				t.Errorf("%v is taken for %v", s, named)
			}
		}
	}
	if named := diagnosis(t, solution{rules: core.TurnGaps | core.ApplesStay | core.OneShort | core.SwapRowCol}); named != core.Official {
		t.Errorf("four misreadings are taken for %v", named)
	}
}

func TestZeroBasedMayCrashOnlyOnAnAppleOffTheBoard(t *testing.T) {
	t.Parallel()
	crashingIf := func(crashes func(core.Scenario) bool) runFunc {
		return func(ctx context.Context, input string, limit time.Duration) (Result, error) {
			if crashes(parse(input)) {
				return Result{End: Failed}, nil
			}
			return solution{rules: core.ZeroBased}.Run(ctx, input, limit)
		}
	}
	offBoard := func(s core.Scenario) bool {
		return slices.ContainsFunc(s.Apples(), func(p core.Point) bool { return p.Row == s.Size() || p.Col == s.Size() })
	}
	if d := check(t, crashingIf(offBoard), 2); d.Diagnosis != core.ZeroBased || d.crashes == 0 {
		t.Errorf("with an array of N by N: %+v", d)
	}
	if d := check(t, crashingIf(func(s core.Scenario) bool { return s.Size() == 100 }), 2).Diagnosis; d != core.Official {
		t.Errorf("with a crash of its own: %+v", d)
	}
}

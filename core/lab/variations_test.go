package lab_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

// varied gives the low bits of the seed a variation or a misreading each.
func varied(seed int) core.Scenario {
	s := lab.Unbiased(seed)
	for bit, change := range []func() core.Scenario{
		s.Wrap,
		func() core.Scenario { return s.StartAt(3, 3, core.Heading(seed/16%4)) },
		func() core.Scenario { return s.Rock(2, 4) },
		func() core.Scenario { return s.Under(core.AllMisreadings()[seed%11]) },
	} {
		if changed := change(); seed>>bit&1 == 1 && changed.Err() == nil {
			s = changed
		}
	}
	return s
}

func TestDivergeAgreesWithTheFrames(t *testing.T) {
	for seed := range 150 {
		a := varied(seed)
		for _, b := range []core.Scenario{a, a.Wrap(), a.Resize(13), a.Turn(40, core.Left), a.Rock(1, 5), a.StartAt(1, 2, core.West), a.Under(core.TailIsFree)} {
			if b.Err() != nil {
				continue
			}
			want := 0
			for second := 1; second < 200 && want == 0; second++ {
				fa, fb := a.At(second), b.At(second)
				if a.Start() != b.Start() || !slices.Equal(fa.Body, fb.Body) || (fa.Over || fb.Over) && fa.Outcome != fb.Outcome {
					want = second
				} else if fa.Over {
					break
				}
			}
			if d := lab.Diverge(a, b); d.Second != want || strings.Contains(d.String(), "-1") {
				t.Fatalf("%v\nwant second %d of\n%v\n%v", d, want, a, b)
			}
		}
	}
}

func life(s core.Scenario) int {
	if o := s.Run(); o.Cause != core.Endless {
		return o.Seconds
	}
	return math.MaxInt
}

// Changes passes over most options unplayed, so here each is played, up to long after the end.
func TestChangesAgainstBruteForce(t *testing.T) {
	t.Parallel()
	for seed := range 176 {
		for _, s := range []core.Scenario{varied(seed), lab.Random(seed), core.Sample(1 + seed%3).Under(core.AllMisreadings()[seed%11])} {
			if s.Parts().Wrap && s.Rules() == core.StopAtLastTurn {
				continue // the later the turn, the longer the life, without end
			}
			rows, turns := lab.Changes(s).Rows, s.Turns()
			longest := 0
			// check plays each of the games, and looks for the earliest of the best among the rows.
			check := func(except []core.Turn, change func(second int) core.Scenario) {
				var best core.Scenario
				for second := 1; second <= turns[len(turns)-1].Second+10*s.Size(); second++ {
					skip := slices.ContainsFunc(except, func(t core.Turn) bool { return t.Second == second })
					if !skip && (best.Err() != nil || life(change(second)) > life(best)) {
						best = change(second)
					}
				}
				longest = max(longest, life(best))
				if best.Run() != s.Run() && life(best) != math.MaxInt && !slices.ContainsFunc(rows, func(r lab.Row) bool { return slices.Equal(r.Scenario.Turns(), best.Turns()) }) {
					t.Fatalf("no row has %v\nfor %v", best.Turns(), s)
				}
			}
			for _, side := range []core.Side{core.Left, core.Right} {
				check(turns, func(second int) core.Scenario { return s.Turn(second, side) })
			}
			for i, turn := range turns {
				check(turns[i:i+1], func(to int) core.Scenario { return s.MoveTurn(turn.Second, to) })
			}
			if life(rows[0].Scenario) < longest {
				t.Fatalf("%v is first, but a change lives %d seconds in %v", rows[0], longest, s)
			}
			for i, r := range rows {
				if !slices.Equal(r.Scenario.Variations(), s.Variations()) || r.Scenario.Rules() != s.Rules() || i > 0 && life(r.Scenario) > life(rows[i-1].Scenario) {
					t.Fatalf("row %d, %v, is out of order or another kind of game than %v", i, r, s)
				}
			}
		}
	}
}

func TestShrinkKeepsEachKindOfVariation(t *testing.T) {
	for seed := range 32 {
		s := varied(seed).Resize(40).Rock(30, 30).Rock(40, 2)
		cause := s.Run().Cause
		small := lab.Shrink(s, func(other core.Scenario) bool {
			if other.Parts().Wrap != s.Parts().Wrap || len(other.Variations()) != len(s.Variations()) || other.Rules() != s.Rules() {
				t.Fatalf("asked about %v\nfor %v", other, s)
			}
			return other.Run().Cause == cause
		})
		if small.Run().Cause != cause || small.Size() > 4 || len(small.Parts().Rocks) != 1 {
			t.Errorf("%v: shrank only to %v", cause, small)
		}
	}
}

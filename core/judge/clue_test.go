package judge

import (
	"context"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"snakelab/core"
	"snakelab/core/internal/trait"
	"snakelab/core/lab"
)

func planted(site string, op func(int) int) solution {
	return solution{mutation: mutation{site, operator{op: op}}}
}

func fixed(value int) func(int) int { return func(int) int { return value } }

// A realCase is a mistake that people make, and what its author must be told.
type realCase struct {
	solution
	told string
}

// realCases begins with one of each kind, and goes on to other numbers and headings.
func realCases() (cases []realCase, kinds int) {
	cases = []realCase{
		{planted("last second, or the last turn", fixed(150)), "only when the game goes on after its last listed turn, and also the game lasts more than 150 seconds"},
		{planted("last second, beside N²", fixed(0)), "only when the game lasts more than N² seconds"},
		{planted("first heading", fixed(3)), "- The snake starts heading left or up."},
		{planted("first heading", fixed(1)), "starts heading down"},
		{planted("no bite", nil), "never hits its own body"},
		{planted("an apple's cell is not marked", nil), "on a cell that it entered by eating"},
		{planted("turn table", replace(3*8+0, 2).op), "turns on D while heading up, and ends up heading left instead of heading right"},
	}
	kinds = len(cases)
	cases = append(cases,
		realCase{planted("first heading", fixed(2)), "starts heading left or up"},
		realCase{planted("last second, beside N²", fixed(-1)), "lasts more than N²-1 seconds"},
		realCase{planted("last second", fixed(100)), "only when the game lasts more than 100 seconds."},
		realCase{planted("last second", fixed(777)), "only when the game lasts more than 777 seconds."},
		realCase{planted("last second", fixed(9999)), "only when the game lasts more than 9999 seconds."},
		realCase{solution{byLegs: true, mutation: planted("last leg", fixed(37)).mutation}, "the last leg lasts more than 37 seconds"},
		realCase{solution{mutation: mutation{"apple column", array(100)[1]}}, "crashes only when an apple's column is more than 49"},
		realCase{solution{mutation: mutation{"apple row", array(100)[2]}}, "crashes only when an apple's row is more than 99"},
		realCase{planted("X", func(v int) int { return v % 10 }), "only when a turn is listed after second 9."},
		realCase{solution{mutation: mutation{"X", array(10)[0]}}, "crashes only when a turn is listed after second 9."},
		realCase{planted("answer", plus(1).op), "off by +1"},
		realCase{planted("N", plus(1).op), "a board of N+1"},
		realCase{solution{rules: core.SwapRowCol}, "Swapped step tables"},
	)
	for h := range 4 {
		for i, letter := range []string{"D", "L"} {
			wrong := planted("turn table", replace(h*8+(h+1+2*i)%4, (h+2*i)%4).op)
			cases = append(cases, realCase{wrong, fmt.Sprintf("turns on %s while heading %v", letter, core.Heading(h))})
		}
	}
	return cases, kinds
}

// explained checks a program, and holds the report to its budget and its inputs to what they are said to do.
func explained(t *testing.T, run runFunc) Report {
	t.Helper()
	return explainedUnder(t, run, 1)
}

func explainedUnder(t *testing.T, run runFunc, seed int) Report {
	t.Helper()
	var runs atomic.Int64
	r := checkWith(t, func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		runs.Add(1)
		return run(ctx, input, limit)
	}, Options{Seed: seed, Workers: 1})
	if runs.Load() > 3*standardGames {
		t.Errorf("%d runs", runs.Load())
	}
	fails := func(input string) bool {
		result, _ := run(t.Context(), input, testLimit)
		return result.End != Finished || strings.TrimSpace(result.Stdout) != fmt.Sprint(parse(input).Run().Seconds)
	}
	for _, c := range r.allClues() {
		if !fails(c.failing.game.input) || c.passing != nil && fails(c.passing.game.input) {
			t.Errorf("the inputs of a clue do not do as it says:\n%v", r)
		}
	}
	return r
}

func TestRealMistakesAreExplained(t *testing.T) {
	t.Parallel()
	cases, kinds := realCases()
	if !exhaustive() {
		cases = cases[:kinds]
	}
	for _, c := range cases {
		r := explained(t, c.Run)
		if len(r.allClues()) != 1 || !strings.Contains(r.sayLines(r.allClues()[0].lines...), c.told) || r.nearest != core.Official {
			t.Errorf("%v must be told %q:\n%v", c.solution, c.told, r)
		} else if why := falsehood(c.solution, r); why != "" {
			t.Errorf("%v: %s", c.solution, why)
		}
	}
}

func TestASecondFaultIsFoundBesideTheNearestMisreading(t *testing.T) {
	t.Parallel()
	cases := []realCase{
		{solution{rules: core.StartUnmarked, mutation: mutation{"N", array(100)[1]}}, "crashes only when N is more than 49"},
		{solution{rules: core.SwapLeftRight, mutation: planted("no bite", nil).mutation}, "never hits its own body"},
		{solution{rules: core.TailIsFree, mutation: planted("last second", fixed(100)).mutation}, "more than 100 seconds"},
		{solution{rules: core.SwapRowCol | core.SwapLeftRight, mutation: planted("last second", fixed(100)).mutation}, "starts heading down"},
		{solution{rules: core.TurnEarly | core.ApplesStay, mutation: mutation{"N", array(100)[2]}}, "crashes only when N is 100"},
	}
	if !exhaustive() {
		cases = cases[:2]
	}
	for _, c := range cases {
		if r := explained(t, c.Run); r.Diagnosis != core.Official || r.nearest != c.rules || !strings.Contains(r.String(), c.told) {
			t.Errorf("%v must be told %q:\n%v", c.solution, c.told, r)
		}
	}
}

func TestALostAppleIsNotTakenForAFreeTail(t *testing.T) {
	t.Parallel()
	if r := explained(t, planted("no apple just after a turn", nil).Run); r.nearest != core.Official {
		t.Error(r)
	}
}

func TestOneMistakeWithTwoFacesGetsNoFalseClue(t *testing.T) {
	t.Parallel()
	for _, s := range []solution{
		{mutation: mutation{"left turns as +3", array(10)[0]}},              // a flag and a count nearly cover its crashes
		planted("second looked up", func(v int) int { return min(v, 500) }), // just below its threshold it mostly crashes
	} {
		if why := falsehood(s, explained(t, s.Run)); why != "" {
			t.Errorf("%v: %s", s, why)
		}
	}
}

func TestTwoFaultsGetAClueEach(t *testing.T) {
	t.Parallel()
	r := Check(func(s core.Scenario) int { return min(core.New(s.Size(), nil, s.Turns()).Run().Seconds, 200) })
	want := []string{"wrong when the snake should hit its own body", "wrong when the game lasts more than 200 seconds"}
	if !slices.Equal(r.Mistakes(), want) {
		t.Error(r)
	}
}

func TestRunawaysAreFew(t *testing.T) {
	t.Parallel()
	for _, end := range []End{Flooded, OutOfMemory, TimedOut, Failed} {
		var runs atomic.Int64
		r := check(t, func(context.Context, string, time.Duration) (Result, error) {
			runs.Add(1)
			return Result{End: end, CPU: testLimit, Stderr: "fatal error: stack overflow"}, nil
		}, 1)
		if runs.Load() > 32 || len(r.clues) != 1 || r.clues[0].passing != nil {
			t.Errorf("after %d runs:\n%v", runs.Load(), r)
		}
	}
}

func TestAHangIsExplained(t *testing.T) {
	t.Parallel()
	r := explained(t, slow(new(atomic.Int64), func(s core.Scenario) time.Duration {
		if s.Run().Cause == core.LeftWall {
			return time.Hour
		}
		return 0
	}))
	if !strings.Contains(r.String(), "runs out of time only when the snake should hit the left wall") {
		t.Error(r)
	}
}

type profile struct {
	game
	facts trait.Facts
}

// strangers are games that no check under seeds 1 to 6 has seen, some of shapes that it hardly has.
var strangers = sync.OnceValue(func() []profile {
	var scenarios []core.Scenario
	for _, g := range suiteOf(700, 7, nil) {
		if g.origin == fromGenerator {
			scenarios = append(scenarios, g.Scenario)
		}
	}
	for i := range 200 {
		scenarios = append(scenarios, lab.Random(i), lab.Generate(lab.Shapes()[i%4], 2+i/4, i))
	}
	return mapped(from(fromGenerator, scenarios), func(g game) profile { return profile{g, trait.Of(g.Scenario, g.listedApples())} })
})

// falsehood says why the explanation of a program that has no misreading is false, if it is.
func falsehood(s solution, r Report) string {
	for _, c := range r.clues {
		if c.condition == nil || r.nearest != core.Official {
			continue
		}
		lacks := func(g profile) bool { return c.condition.Lacks(g.facts) && (c.aside == nil || c.aside.Lacks(g.facts)) }
		for _, g := range filter(strangers(), lacks) {
			run, _ := s.Run(context.Background(), g.input, 0)
			if newTrial(g.game, run, 0).fault == c.failing.fault {
				return fmt.Sprintf("%q is false on %.200q", c.name, g.input)
			}
		}
	}
	if r.nearest != core.Official {
		return fmt.Sprint("it is taken for ", r.nearest, " with a second fault")
	}
	return ""
}

// chosenMutants has one of each family of planted mistakes, with the seed under which it is explained.
var chosenMutants = map[string]int{
	"legs=false official no turn just after a turn ":              1,
	"legs=true official last leg modulo 64":                       2,
	"legs=false official second looked up at most 200":            3,
	"legs=false official second looked up first 3 digits":         3,
	"legs=true official left turns as +3 indexes an array of 100": 2,
	"legs=true official apple key row times 64":                   1,
	"legs=true official cells from the head at most 8":            2,
	"legs=false official length at a bite at most 20":             3,
	"legs=true official X at most 2000":                           1,
	"legs=true official turns kept from the end at most 32":       2,
	"legs=false official apples kept at most 10":                  3,
	"legs=true official head column at most 32":                   1,
	"legs=false official N at most 99":                            2,
	"legs=true official 40 is added before the remainder ":        3,
}

func TestChosenMutantsGetNoFalseClue(t *testing.T) {
	t.Parallel()
	chosen := filter(mutants(), func(m solution) bool { return chosenMutants[m.String()] != 0 })
	if len(chosen) != len(chosenMutants) {
		t.Errorf("%d of the %d chosen mutants exist", len(chosen), len(chosenMutants))
	}
	for _, m := range chosen {
		t.Run(m.String(), func(t *testing.T) {
			t.Parallel()
			if why := falsehood(m, explainedUnder(t, m.Run, chosenMutants[m.String()])); why != "" {
				t.Error(why)
			}
		})
	}
}

var (
	seeds  = flag.String("seeds", "1", "the seeds under which each planted mistake is explained, such as 1,2,3")
	stride = flag.Int("stride", 1, "explain one planted mistake in every `N`")
)

func TestNoMutantGetsAFalseClue(t *testing.T) {
	t.Parallel()
	if !exhaustive() {
		t.Skip("set SNAKELAB_RELEASE=1 to explain every planted mistake")
	}
	for word := range strings.SplitSeq(*seeds, ",") {
		seed, err := strconv.Atoi(word)
		if err != nil {
			t.Fatal(err)
		}
		t.Run(word, func(t *testing.T) {
			var tried, told atomic.Int64
			t.Cleanup(func() {
				if t.Logf("%d of %d get a diagnosis or a clue", told.Load(), tried.Load()); 2*told.Load() < tried.Load() {
					t.Error("that is less than half")
				}
			})
			for i, m := range mutants() {
				if i%*stride != seed%*stride {
					continue
				}
				t.Run(fmt.Sprint(i), func(t *testing.T) {
					t.Parallel()
					r := explainedUnder(t, m.Run, seed)
					if tried.Add(1); len(r.clues) > 0 || r.Diagnosis != core.Official {
						told.Add(1)
					}
					t.Logf("%v: %d lines: %s", m, r.failure.lines, r.Summary())
					if why := falsehood(m, r); why != "" {
						t.Errorf("%v: %s", m, why)
					}
				})
			}
		})
	}
}

func TestATestSetCatchesWhatItSays(t *testing.T) {
	t.Parallel()
	programs := map[string][]solution{
		"starts heading down":           {planted("first heading", fixed(1))},
		"starts heading left or up":     {planted("first heading", fixed(2)), planted("first heading", fixed(3))},
		"never hits its body":           {planted("no bite", nil)},
		"an apple's cell is not marked": {planted("an apple's cell is not marked", nil)},
		"loop ends at second 100":       {planted("last second", fixed(100)), planted("last second, or the last turn", fixed(100))},
		"loop ends at second N²":        {planted("last second, beside N²", fixed(0))},
		"no room for X = 10,000":        {planted("X", array(10000)[6].op)},
		"left wall is a cell too far":   {planted("left wall", plus(-1).op)},
	}
	for _, m := range core.AllMisreadings() {
		programs[m.String()] = []solution{{rules: m}}
	}
	for h := range 4 {
		for i, letter := range []string{"D", "L"} {
			name, right := fmt.Sprintf("wrong turn on %s heading %v", letter, core.Heading(h)), (h+1+2*i)%4
			for off := 1; off < 4; off++ {
				programs[name] = append(programs[name], planted("turn table", replace(h*8+right, (right+off)%4).op))
			}
		}
	}
	for _, count := range []int{12, 20} {
		tests, mistakes := Tests(count, count)
		inputs := map[string]bool{}
		for _, test := range tests {
			if s := parse(test.Input); s.StrictErr() == nil && s.Run().Seconds == test.Answer {
				inputs[s.Input()] = true
			}
			for _, name := range test.Catches {
				mistakes = slices.DeleteFunc(mistakes, func(m string) bool { return m == name })
				for _, p := range programs[name] {
					if firstMiss(p, []question{{test.Input, fmt.Sprint(test.Answer)}}) < 0 {
						t.Errorf("%s is not caught by %q", name, test.Input)
					}
				}
			}
		}
		if len(inputs) != count || len(mistakes) > 0 {
			t.Errorf("%d good tests of %d, and none catches %q", len(inputs), count, mistakes)
		}
	}
}

package core_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

func TestMisreadings(t *testing.T) {
	const ring = "2 3 1 2 2 2 2 1 3 1 D 2 D 3 D"
	for _, c := range []struct {
		rules        core.Rules
		name         string
		samples      [3]int
		witness      string
		right, wrong int
	}{
		{core.Official, "official", [3]int{9, 21, 13}, ring, 4, 4},
		{core.TurnEarly, "turn-early", [3]int{8, 19, 12}, "2 0 1 1 L", 2, 1},
		{core.TurnLate, "turn-late", [3]int{10, 23, 14}, "2 0 1 1 D", 3, 2},
		{core.TurnGaps, "turn-gaps", [3]int{9, 18, 18}, "3 0 2 1 D 2 L", 4, 5},
		{core.StopAtLastTurn, "stop-at-last-turn", [3]int{9, 14, 13}, "2 0 1 1 D", 3, 2},
		{core.TailIsFree, "tail-is-free", [3]int{9, 21, 21}, ring, 4, 5},
		{core.ApplesStay, "apples-stay", [3]int{9, 21, 13}, "2 2 2 1 1 2 5 1 D 2 D 3 D 4 D 5 D", 7, 6},
		{core.StartUnmarked, "start-unmarked", [3]int{9, 21, 13}, ring, 4, 5},
		{core.ZeroBased, "zero-based", [3]int{9, 21, 21}, ring, 4, 5},
		{core.SwapRowCol, "swap-row-col", [3]int{9, 21, 21}, "3 3 1 2 1 3 2 3 3 2 D 3 D 4 D", 5, 6},
		{core.SwapLeftRight, "swap-left-right", [3]int{4, 9, 9}, "2 0 1 1 D", 3, 2},
		{core.OneShort, "one-short", [3]int{8, 20, 12}, "2 0 1 1 D", 3, 2},
	} {
		if parsed, err := core.ParseRules(c.name); err != nil || parsed != c.rules || c.rules.String() != c.name {
			t.Errorf("%s is named %v, and parses to %v, %v", c.name, c.rules, parsed, err)
		}
		for i, want := range c.samples {
			if got := core.Sample(i + 1).Under(c.rules).Run().Seconds; got != want {
				t.Errorf("%s on sample %d: %d, want %d", c.name, i+1, got, want)
			}
		}
		s, _ := core.Parse(c.witness)
		if right, wrong := s.Run().Seconds, s.Under(c.rules).Run().Seconds; right != c.right || wrong != c.wrong {
			t.Errorf("%s on %s: %d and %d, want %d and %d", c.name, c.witness, right, wrong, c.right, c.wrong)
		}
	}
}

// Under any rules, the ways to look at a game tell one story.
func TestStepsFramesAndTraceAgree(t *testing.T) {
	for rules := range core.OneShort << 1 {
		if rules.Err() != nil {
			continue
		}
		s := lab.Generate(lab.Crowded, 3+int(rules)%3, int(rules)%7).Under(rules)
		steps, err := s.Steps()
		if err != nil {
			t.Fatal(err)
		}
		last, middle, trace := steps[len(steps)-1], len(steps)/2-1, s.Trace()
		var body []core.Point
		for _, step := range steps[middle+1-steps[middle].Length : middle+1] {
			body = append(body, step.Head)
		}
		meals := slices.DeleteFunc(slices.Clone(trace), func(e core.Event) bool { return e.Kind != core.Ate })
		if o := s.Run(); o.Cell != last.Head || o.Length != 1+len(meals) || trace[len(trace)-1].Second != last.Second ||
			s.At(last.Second).Outcome != o || !slices.Equal(s.At(middle).Body, body) {
			t.Fatalf("under %v: %v\n%v\n%v", rules, o, trace, s.Input())
		}
	}
}

func TestInvalidScenarioYieldsNoNumber(t *testing.T) {
	board := core.Board(6).Turn(2, core.Right)
	for want, s := range map[string]core.Scenario{
		"it has no board":                 {},
		"the board size N is 0":           core.Board(0).Apple(2, 2),
		"past the limit of 1000000":       core.Board(1 << 40),
		"there is no sample 4":            core.Sample(4),
		"apple (9,9) is outside the 6 x":  board.Apple(9, 9).Resize(10).Turn(1, core.Left).Under(core.TurnEarly),
		"apple (4294967298,2) is outside": board.Apple(1<<32+2, 2),
		"apple (6,6) is outside the 5 x":  board.Apple(6, 6).Resize(5),
		"the snake starts there":          board.Apple(1, 1),
		"second 0 is too early":           board.MoveTurn(2, 0),
		"neither Left nor Right":          board.Turn(3, 0),
		"times must increase":             core.New(6, nil, []core.Turn{{Second: 3, Side: core.Left}, {Second: 2, Side: core.Left}}),
		"there is no apple on (2,2)":      board.WithoutApple(2, 2),
		"there is no turn at second 3":    board.MoveTurn(3, 4),
		"contradict each other":           board.Under(core.TurnEarly | core.TurnLate).Under(core.Official),
		"no misreading":                   board.Under(1 << 15),
		"rock (7,1) is outside":           board.Rock(7, 1).Wrap(),
		"rock (6,6) is outside the 5 x":   board.Rock(6, 6).Resize(5),
		"no rock may lie on (2,2)":        board.Rock(2, 2).StartAt(2, 2, core.East),
		"no apple may lie on (3,3)":       board.StartAt(3, 3, core.East).Apple(1, 1).Apple(3, 3),
		"cannot share (2,2)":              board.Rock(2, 2).Apple(2, 2),
		"cannot share (2,3)":              board.Apple(2, 3).Rock(2, 3),
		"the start (0,0) is outside":      board.StartAt(0, 0, core.East),
		"Heading(4) is none of":           board.StartAt(2, 2, 4),
		"the first move must be >":        core.Route(4, "v"),
		"move 3 turns back":               core.Route(4, ">><"),
		"move 2 is 'D'":                   core.Route(4, "> D"),
	} {
		_, tryErr := s.Try()
		_, stepsErr := s.Steps()
		_, jsonErr := json.Marshal(s)
		for i, got := range []any{
			s, s.Err(), s.StrictErr(), tryErr, stepsErr, jsonErr, panicOf(func() { s.Parts() }),
			panicOf(func() { s.Run() }), panicOf(func() { s.At(1) }), panicOf(func() { s.Trace() }), panicOf(func() { s.Input() }),
		} {
			if !strings.Contains(fmt.Sprint(got), want) {
				t.Errorf("way %d: %v, want %s", i, got, want)
			}
		}
	}
}

func panicOf(f func()) (err error) {
	defer func() { err, _ = recover().(error) }()
	f()
	return nil
}

func TestSteppingIsBounded(t *testing.T) {
	longest := core.Board(core.MaxSteps).Under(core.OneShort)
	if o, err := longest.Try(); err != nil || o.Seconds != core.MaxSteps-1 {
		t.Errorf("at the bound: %v, %v", o, err)
	}
	tooLong := longest.Turn(5, core.Right)
	if _, err := tooLong.Try(); err == nil || !strings.Contains(err.Error(), "more than 1000000 seconds") {
		t.Errorf("past the bound: %v", err)
	}
	if f := tooLong.At(7); f.Body[0] != (core.Point{Row: 3, Col: 6}) || len(f.String()) > 2000 {
		t.Errorf("an early frame of a long game on a large board:\n%v", f)
	}
}

func TestChangesLeaveTheOriginal(t *testing.T) {
	s := core.Sample(1)
	before := s.Input()
	s.Apples()[0].Row, s.Turns()[0].Second = 6, 1
	changed := s.Apple(2, 4).WithoutApple(5, 3).Turn(5, core.Left).Turn(3, core.Left).MoveTurn(15, 20).WithoutTurn(17).Resize(7)
	if want := "7\n3\n2 4\n2 5\n3 4\n3\n3 L\n5 L\n20 L\n"; changed.Input() != want {
		t.Errorf("%q, want %q", changed.Input(), want)
	}
	if s.Input() != before {
		t.Errorf("the original became %q", s.Input())
	}
}

// Steps plays each second by the whole rule, and At coasts through the calm ones.
func TestCoastingChangesNothing(t *testing.T) {
	for seed, rules := range core.AllMisreadings() {
		for _, n := range []int{20, 127, 128, 300} {
			for _, s := range []core.Scenario{lab.Generate(lab.Wander, n, seed), lab.Generate(lab.Laps, n, seed).WithoutTurn(40 * (n - 1)).Wrap()} {
				s = s.Under(rules)
				steps, err := s.Steps()
				if err != nil {
					continue // as gaps, the last turn of many laps comes too late
				}
				for _, step := range []core.Step{steps[len(steps)/3], steps[len(steps)/2], steps[len(steps)-2]} {
					if f := s.At(step.Second); f.Over || f.Head() != step.Head || len(f.Body) != step.Length {
						t.Fatalf("%+v, but the frame is %v\nof %v", step, f, s)
					}
				}
				if f := s.At(len(steps) - 1); f.Outcome.Cause == 0 || f.Outcome != s.Run() {
					t.Fatalf("the steps end in %v, and Run in %v\nof %v", f, s.Run(), s)
				}
			}
		}
	}
}

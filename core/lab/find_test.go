package lab_test

import (
	"fmt"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

type question struct {
	name  string
	want  func(core.Scenario) bool
	lines int // the most that N, the apples and the turns may add up to
}

func questions() (list []question) {
	ask := func(lines int, want func(s core.Scenario, o core.Outcome) bool, name ...any) {
		list = append(list, question{fmt.Sprint(name...), func(s core.Scenario) bool { return want(s, s.Run()) }, lines})
	}
	for seconds, lines := range map[int]int{2: 3, 13: 8, 42: 14, 100: 21, 997: 65, 10_000: 200} {
		ask(lines, func(_ core.Scenario, o core.Outcome) bool { return o.Seconds == seconds }, "seconds=", seconds)
	}
	for _, length := range []int{4, 7, 20, 101} {
		ask(2*length+2, func(_ core.Scenario, o core.Outcome) bool { return o.Cause == core.Body && o.Length == length }, "bite=", length)
	}
	for n := 2; n <= 7; n++ {
		ask(n*n+3*n, func(s core.Scenario, o core.Outcome) bool { return s.Size() == n && o.Length == n*n }, "fill=", n)
	}
	for _, m := range core.AllMisreadings() {
		ask(10, func(s core.Scenario, o core.Outcome) bool { return s.Under(m).Run().Seconds != o.Seconds }, m)
	}
	ask(40, func(s core.Scenario, o core.Outcome) bool {
		return s.Size() == 5 && o.Seconds == 42 && o.Length == 7 && o.Cause == core.Body
	}, "all at once")
	ask(20, func(s core.Scenario, o core.Outcome) bool {
		return s.Under(core.TailIsFree).Run() != o && s.Under(core.StartUnmarked).Run() == o
	}, "one misreading without another")
	ask(8, func(s core.Scenario, _ core.Outcome) bool { return s.Rock(3, 3).Run().Cause == core.HitRock }, "often invalid")
	ask(5, func(s core.Scenario, o core.Outcome) bool {
		return len(s.Turns()) == 2 && s.Turns()[1].Second > o.Seconds-1
	}, "a turn unspent")
	return list
}

func TestFindAnswersWithASmallGame(t *testing.T) {
	for _, q := range questions() {
		s, err := lab.Find(q.want)
		if err != nil || s.StrictErr() != nil || !q.want(s) || s.Size()+len(s.Apples())+len(s.Turns()) > q.lines {
			t.Errorf("%s: %v, %v", q.name, s, err)
		}
	}
}

func TestFindSaysWhatItTried(t *testing.T) {
	calls, lasts, biters := 0, map[int]bool{}, map[int]bool{}
	s, err := lab.Find(func(s core.Scenario) bool {
		if err := s.StrictErr(); err != nil {
			t.Fatalf("%v: %v", err, s)
		}
		o := s.Run()
		calls, lasts[o.Seconds] = calls+1, true
		if o.Cause == core.Body {
			biters[o.Length] = true
		}
		return false
	})
	if text := fmt.Sprint(err); s.Err() == nil || !strings.Contains(text, fmt.Sprint(calls, " tried")) || !strings.Contains(text, "no proof") {
		t.Errorf("after %d calls: %v, %v", calls, s, err)
	}
	// A game lasts from 2 to 10,000 seconds, and a snake that bites is from 4 to 101 cells long.
	if len(lasts) != 9999 || len(biters) != 98 {
		t.Errorf("only %d durations and %d lengths of a bite were tried", len(lasts), len(biters))
	}
}

// The slow way to list the games is to try every set of turns, and keep those that are all taken.
func TestEveryVisitsEachGameOnce(t *testing.T) {
	const n, turns = 3, 4
	want := map[string]bool{}
	var add func(s core.Scenario, last, left int)
	add = func(s core.Scenario, last, left int) {
		if left == 0 {
			if s.Run().Seconds > last {
				want[s.Input()] = true
			}
			return
		}
		for second := last + 1; second < last+n; second++ {
			add(s.Turn(second, core.Left), second, left-1)
			add(s.Turn(second, core.Right), second, left-1)
		}
	}
	for set := range 1 << (n * n) {
		s := core.Board(n)
		for cell := range n * n {
			if set>>cell&1 == 1 {
				s = s.Apple(1+cell/n, 1+cell%n)
			}
		}
		if len(s.Apples()) == 4 {
			add(s, 0, turns)
		}
	}
	lab.Every(n, 4, turns, func(s core.Scenario) {
		if !want[s.Input()] {
			t.Fatalf("a stray or a repeat: %v", s)
		}
		delete(want, s.Input())
	})
	if len(want) > 0 {
		t.Errorf("%d games were left out", len(want))
	}
}

func BenchmarkFind(b *testing.B) {
	for _, q := range append(questions(), question{name: "nothing", want: func(core.Scenario) bool { return false }}) {
		b.Run(q.name, func(b *testing.B) {
			calls := 0
			for b.Loop() {
				_, _ = lab.Find(func(s core.Scenario) bool { calls++; return q.want(s) })
			}
			b.ReportMetric(float64(calls)/float64(b.N), "calls/op")
		})
	}
}

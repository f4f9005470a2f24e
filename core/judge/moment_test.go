package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"snakelab/core"
)

func answering(s core.Scenario, output string) *trial {
	return newTrial(newGame(s, "", nil), Result{Stdout: output}, 0)
}

func TestTheMomentInWords(t *testing.T) {
	t.Parallel()
	ring := parse("3 1 1 2 3 1 D 2 D 3 D")
	for _, c := range []struct {
		game   core.Scenario
		output string
		rules  core.Rules
		want   string
	}{
		{core.Sample(1), "5", 0, "stops-early 5 (3,4): never visited|holds an apple"},
		{ring, "1", 0, "stops-early 1 (1,2): never visited|holds an apple|at the edge"},
		{ring, "4", 0, "stops-early 4 (1,1): tail left that cell in second 2|length is now 2"},
		{ring, "3", core.OneShort, "stops-early 4 (1,1): counts as one more"},
		{ring, "-7", 0, "stops-early 0 (1,1): before the first move"},
		{ring, "99999999999999999999999", core.OneShort, "plays-on 5 (0,1): the top wall"},
		{core.Sample(3), "14", 0, "plays-on 13 (1,8): second 7, without eating|length is 6|the tail itself"},
		{parse("4 6 1 2 1 3 1 4 2 4 2 3 3 3 3 3 D 4 D 5 D"), "7", 0, "plays-on 6 (1,3): second 2, by eating|2 cells from the tail"},
	} {
		head, facts, _ := strings.Cut(c.want, ": ")
		m := momentOf(answering(c.game, c.output), c.rules)
		said := Report{}.sayLines(m.lines...)
		if got := fmt.Sprintf("%s %d %v", m.kind, m.second, m.cell); got != head || !all(strings.Split(facts, "|"), func(f string) bool { return strings.Contains(said, f) }) {
			t.Errorf("got %s: %s\nwant %s", got, said, c.want)
		}
	}
	if m := momentOf(answering(ring, "4"), core.OneShort); m != nil {
		t.Errorf("an answer that is only one short has the moment %+v", m)
	}
}

// The moment works from the steps, and the frames are a second witness.
func TestTheMomentAgreesWithTheFrames(t *testing.T) {
	t.Parallel()
	for _, g := range filter(standardSuite(), isShortGame) {
		end := g.Run()
		for second := 1; second <= end.Seconds; second++ {
			want, answer := "never visited", second
			cell := g.At(second).Head()
			if second == end.Seconds {
				want, answer, cell = "wall", second+1, end.Cell
			}
			for earlier := range second {
				switch i := slices.Index(g.At(earlier).Body, cell); {
				case i < 0:
				case earlier < second-1:
					want = fmt.Sprintf("left that cell in second %d,", earlier+1)
				case i > 0:
					want = fmt.Sprintf("is %d cell", i)
				default:
					want = "the tail itself"
				}
			}
			m := momentOf(answering(g.Scenario, fmt.Sprint(answer)), core.Official)
			if said := (Report{}).sayLines(m.lines...); m.cell != cell || !strings.Contains(said, want) {
				t.Fatalf("second %d of %q: %s\nwant %q at %v", second, g.input, said, want, cell)
			}
		}
	}
}

func TestAWrongNumberLeadsWithItsMomentAndEndsWithATrace(t *testing.T) {
	t.Parallel()
	late := planted("the tail leaves a second late", nil)
	r, d := try(t, Program{Run: late.Run, Language: "go"}, 0)
	paragraphs := strings.Split(r.String(), "\n\n")
	if d.Moment == nil || d.Moment.Kind != "stops-early" || fmt.Sprint(d.Moment.Second) != *d.Got || paragraphs[1] != d.Moment.Text ||
		!strings.HasSuffix(r.String(), "println(second, row, col)") || !strings.Contains(r.String(), "[^]") {
		t.Errorf("%+v\n%v", d.Moment, r)
	}
	r, _ = try(t, Program{Run: func(ctx context.Context, input string, limit time.Duration) (Result, error) {
		result, err := late.Run(ctx, input, limit)
		result.Stderr = "one\ntwo\n"
		return result, err
	}}, 0)
	lines := strings.Split(r.String(), "\n")
	if !slices.ContainsFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "2: head (2,2)") && strings.HasSuffix(line, " two")
	}) {
		t.Error(r)
	}
}

func TestAHiddenMistakeIsExplainedToo(t *testing.T) {
	t.Parallel()
	r := explained(t, solution{rules: core.OneShort, mutation: mutation{site: "the neck goes instead of the tail"}}.Run)
	if r.nearest != core.OneShort || r.failure.follows(core.OneShort) || r.moment.second != min(r.failure.expected, r.failure.number()+1) {
		t.Error(r)
	}
	for _, end := range []End{TimedOut, Failed} {
		r = explained(t, func(ctx context.Context, input string, limit time.Duration) (Result, error) {
			result, err := planted("no bite", nil).Run(ctx, input, limit)
			if turns := parse(input).Turns(); answering(core.Sample(1), result.Stdout).number() > turns[len(turns)-1].Second {
				return Result{End: end, CPU: limit}, nil
			}
			return result, err
		})
		if said := r.String(); !strings.Contains(said, "goes on after its last listed turn") || !strings.Contains(said, "never hits its own body") || !strings.Contains(said, "The program plays on") {
			t.Error(r)
		}
	}
}

func TestAdviceNeedsEvidence(t *testing.T) {
	t.Parallel()
	for name, program := range map[string]func(core.Scenario) int{
		"a game ends in its third second": func(s core.Scenario) int { return min(s.Run().Seconds, 3) },
		"turns are sorted as text": func(s core.Scenario) int {
			turns := s.Turns()
			slices.SortFunc(turns, func(a, b core.Turn) int { return strings.Compare(fmt.Sprint(a.Second), fmt.Sprint(b.Second)) })
			made := 1
			for made < len(turns) && turns[made].Second > turns[made-1].Second {
				made++
			}
			return core.New(s.Size(), s.Apples(), turns[:made]).Run().Seconds
		},
	} {
		if said := Check(program).String(); !strings.Contains(said, "only when") || strings.Contains(said, "Look") {
			t.Errorf("%s:\n%s", name, said)
		}
	}
}

func TestACheckEndsWhenItsTimeIsUp(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		started := time.Now()
		r, err := Try(t.Context(), Program{BuildTime: time.Minute, Run: func(ctx context.Context, input string, limit time.Duration) (Result, error) {
			time.Sleep(1900 * time.Millisecond)
			result, _ := solution{}.Run(ctx, input, limit)
			return result, ctx.Err()
		}}, Options{Seed: 1, Workers: 1})
		if err != nil || time.Since(started) > time.Minute || r.Verdict != Pass || !strings.Contains(r.String(), "the other 316 games were not tried") {
			t.Errorf("after %v, %v:\n%v", time.Since(started), err, r)
		}
	})
}

package bench

import (
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

// BenchmarkParse reads one game of 100 apples and 100 turns.
func BenchmarkParse(b *testing.B) {
	s := wander()
	texts, got := make([]string, len(s.games)), make([]core.Scenario, len(s.games))
	for i, g := range s.games {
		texts[i] = g.Input()
	}

	b.ReportAllocs()
	b.SetBytes(int64(len(s.input()) / len(texts)))
	for i := 0; b.Loop(); i = (i + 1) % len(texts) {
		var err error
		if got[i], err = core.Parse(texts[i]); err != nil {
			b.Fatal(err)
		}
	}

	for i := range min(b.N, len(got)) {
		if got[i].Input() != texts[i] {
			b.Fatalf("game %d: got\n%swant\n%s", i, got[i].Input(), texts[i])
		}
	}
}

// BenchmarkBatch pipes 10,240 games through the built snakelab solve --batch.
// An op is the whole command, starting the process included.
func BenchmarkBatch(b *testing.B) {
	const copies = 40
	s := wander()
	snakelab := tool(b, "snakelab", "snakelab/cmd/snakelab", "go", "build")
	input, count := strings.Repeat(s.input(), copies), copies*len(s.games)

	b.SetBytes(int64(len(input)))
	var answers string
	for b.Loop() {
		answers = output(b, input, snakelab, "solve", "--batch")
	}

	wantAnswers(b, answers, count, s)
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/game")
}

// BenchmarkSweep asks "what if it also turned left at second t?" of a wander
// game, for t from 1 to 1,000. An op is the whole sweep, building the games included.
func BenchmarkSweep(b *testing.B) {
	const last = 1000
	s := lab.Generate(lab.Wander, 100, 1)
	turnAt := func(t int) core.Scenario { return s.Turn(t, core.Left) }

	b.ReportAllocs()
	var table lab.Table
	for b.Loop() {
		table = lab.Sweep(1, last, turnAt)
	}

	if len(table.Rows) != last {
		b.Fatalf("got %d rows, want %d", len(table.Rows), last)
	}
	for _, row := range table.Rows {
		if want := stepped(turnAt(row.X)); row.Err != nil || row.Outcome != want {
			b.Fatalf("t=%d: got %v, %v; want %v", row.X, row.Outcome, row.Err, want)
		}
	}
}

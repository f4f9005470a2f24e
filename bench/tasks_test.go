package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

// BenchmarkParse reads one game of 100 apples and 100 turns.
func BenchmarkParse(b *testing.B) {
	s := caseSuite(b, "wander")
	texts, got := make([]string, len(s.games)), make([]core.Scenario, len(s.games))
	for i, g := range s.games {
		texts[i] = g.Input()
	}

	b.ReportAllocs()
	b.SetBytes(int64(len(s.input) / len(texts)))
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

// BenchmarkBatch gives a file of 10,240 wander games to the built snakelab solve --batch,
// and to the C++ answer. An op is the whole command, starting the process included.
func BenchmarkBatch(b *testing.B) {
	const copies = 40
	s := caseSuite(b, "wander")
	path, text, count := filepath.Join(b.TempDir(), "games"), strings.Repeat(asTyped(s.games), copies), copies*len(s.games)
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		b.Fatal(err)
	}
	run := func(b *testing.B, program string, args ...string) {
		b.SetBytes(int64(len(text)))
		var answers string
		for b.Loop() {
			file, err := os.Open(path)
			if err != nil {
				b.Fatal(err)
			}
			answers = output(b, file, program, args...)
			file.Close()
		}
		wantAnswers(b, answers, count, s)
		b.ReportMetric(float64(b.Elapsed())/float64(b.N*count), "ns/game")
	}
	b.Run("engine=leap", func(b *testing.B) {
		run(b, tool(b, "snakelab", "snakelab/cmd/snakelab", "go", "build"), "solve", "--batch")
	})
	b.Run("engine=cpp", func(b *testing.B) { run(b, peer(b), "--batch") })
}

// asTyped writes games as people do: the apples in no order, and a blank line between games.
func asTyped(games []core.Scenario) string {
	random := rand.New(rand.NewPCG(1, 0))
	var text strings.Builder
	for _, s := range games {
		lines := strings.Split(s.Input(), "\n")
		apples := lines[2 : 2+len(s.Apples())]
		random.Shuffle(len(apples), func(i, j int) { apples[i], apples[j] = apples[j], apples[i] })
		fmt.Fprintln(&text, strings.Join(lines, "\n"))
	}
	return text.String()
}

// BenchmarkWhatIf asks of a laps game the questions whose time is spent around Run.
func BenchmarkWhatIf(b *testing.B) {
	s := lab.Generate(lab.Laps, 100, 1)
	ask := func(name string, question func() core.Outcome, want core.Outcome) {
		b.Run("ask="+name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if got := question(); got != want {
					b.Fatalf("got %v, want %v", got, want)
				}
			}
		})
	}
	// The snake never meets its tail or the middle of the board, so none of these changes its end.
	ask("misreading", func() core.Outcome { return s.Under(core.TailIsFree).Run() }, s.Run())
	ask("frame", func() core.Outcome { return s.At(10000).Outcome }, s.Run())
	ask("apple", func() core.Outcome { return s.Apple(50, 50).Run() }, stepped(s))
	ask("changes", func() core.Outcome { return lab.Changes(s).Rows[0].Outcome }, stepped(lab.Changes(s).Rows[0].Scenario))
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

package lab_test

import (
	"testing"

	"snakelab/core"
	"snakelab/core/lab"
)

// BenchmarkWhatIf times the work around Run, on the problem's longest kind of game and on the largest board.
func BenchmarkWhatIf(b *testing.B) {
	laps, huge := lab.Generate(lab.Laps, 100, 1), core.Board(1_000_000).Turn(5000, core.Right)
	for _, c := range []struct {
		name string
		ask  func()
	}{
		{"Run", func() { laps.Run() }},
		{"Under", func() { laps.Under(core.TailIsFree).Run() }},
		{"At", func() { laps.At(10_000) }},
		{"Apple", func() { laps.Apple(50, 50).Run() }},
		{"Changes", func() { lab.Changes(laps) }},
		{"AtFirstSecond", func() { laps.At(1) }},
		{"AtOnHugeBoard", func() { huge.At(10_000) }},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				c.ask()
			}
		})
	}
}

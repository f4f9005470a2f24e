package bench

import (
	"fmt"
	"math"
	"testing"

	"snakelab/core"
	"snakelab/core/engine"
	"snakelab/core/lab"
)

// BenchmarkRun is the comparison: every engine and the C++ peer, an op a game.
func BenchmarkRun(b *testing.B) {
	for _, name := range CaseNames() {
		n := 100
		if name == "samples" {
			n = 10 // the largest of their boards
		}
		b.Run(fmt.Sprintf("case=%s/n=%d", name, n), func(b *testing.B) {
			s := caseSuite(b, name)
			benchEngines(b, s)
			b.Run("engine=cpp", func(b *testing.B) { benchPeer(b, s) })
		})
	}
}

// BenchmarkSize grows the board under 20 apples and 100 turns. The seconds
// grow with N, and the area with its square.
func BenchmarkSize(b *testing.B) {
	for _, n := range []int{10, 100, 1000, 4000} {
		b.Run(fmt.Sprintf("n=%d", n), func(b *testing.B) {
			benchEngines(b, newSuite(min(mostGames, 8000/n), func(seed int) core.Scenario {
				return lapGame(n, 20, 100, seed)
			}))
		})
	}
}

// BenchmarkLength grows the snake, in a game of 10,000 seconds at N=100.
// The snake has its whole length after the first of 25 laps.
func BenchmarkLength(b *testing.B) {
	for _, length := range []int{1, 2, 4, 8, 16, 32, 64, 96, 128, 192, 256} {
		b.Run(fmt.Sprintf("length=%d", length), func(b *testing.B) {
			c, err := LengthCase(length)
			if err != nil {
				b.Fatal(err)
			}
			benchEngines(b, newSuite(len(c.Games), func(i int) core.Scenario { return c.Games[i] }))
		})
	}
}

// BenchmarkWork reports no time, but what the games of a case ask of an engine:
// how many moves, and how many cells of the body stand on the board at each.
func BenchmarkWork(b *testing.B) {
	for _, name := range CaseNames() {
		b.Run("case="+name, func(b *testing.B) {
			games := caseSuite(b, name).games
			var moves, cells float64
			for b.Loop() {
				for _, s := range games {
					steps, err := s.Steps()
					if err != nil {
						b.Fatal(err)
					}
					for _, before := range steps[:len(steps)-1] {
						moves, cells = moves+1, cells+float64(before.Length)
					}
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(moves/float64(b.N*len(games)), "moves/game")
			b.ReportMetric(cells/moves, "cells/move")
		})
	}
}

// BenchmarkMemory reports no time, but all that an engine allocates for a laps
// game when it has kept nothing from an earlier one: the memory that it plays in.
func BenchmarkMemory(b *testing.B) {
	s := lab.Generate(lab.Laps, 100, 1)
	for _, e := range engine.All() {
		b.Run("engine="+e.Name, func(b *testing.B) {
			play, err := e.Load(s)
			if err != nil {
				b.Skip(err)
			}
			var got core.Outcome
			least := uint64(math.MaxUint64) // the runtime's own allocations come and go
			for b.Loop() {
				least = min(least, coldBytes(func() { got, err = play() }))
			}
			if err != nil || got != stepped(s) {
				b.Fatalf("got %v, %v; want %v", got, err, stepped(s))
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(least), "cold-B/op")
		})
	}
}

func benchEngines(b *testing.B, s suite) {
	for _, e := range engine.All() {
		b.Run("engine="+e.Name, func(b *testing.B) { benchEngine(b, e, s) })
	}
}

func benchEngine(b *testing.B, e engine.Engine, s suite) {
	plays := make([]engine.Play, len(s.games))
	for i, g := range s.games {
		play, err := e.Load(g)
		if err != nil {
			b.Skip(err) // a board past the engine's limit is a gap in the table
		}
		plays[i] = play
	}

	// The first touch of a board's memory is not part of a game, here as in the peer.
	if _, err := plays[0](); err != nil {
		b.Fatal(err)
	}

	b.ReportAllocs()
	got, next := make([]core.Outcome, len(plays)), 0
	for b.Loop() {
		var err error
		if got[next], err = plays[next](); err != nil {
			b.Fatal(err)
		}
		if next++; next == len(plays) {
			next = 0
		}
	}

	for i := range min(b.N, len(got)) {
		if got[i] != s.want[i] {
			b.Fatalf("game %d: got %v, want %v", i, got[i], s.want[i])
		}
	}
}

package eval

import (
	"fmt"
	"testing"
)

// BenchmarkFirstCell is the time from nothing to the value of a first cell that uses the preloaded names.
func BenchmarkFirstCell(b *testing.B) {
	for b.Loop() {
		s, err := Start(Options{})
		if err != nil {
			b.Fatal(err)
		}
		mustSay(b, s, "Sample(1).Run().Seconds", "9\n")
		s.Close()
	}
}

// BenchmarkCell is the round trip of a small cell. The session is replaced every
// hundred cells, so that the number of earlier ones stays near what the name says.
func BenchmarkCell(b *testing.B) {
	for _, c := range []struct{ name, code, want string }{
		{"value", "x + 1", "2\n"},
		{"variable", "y := x", ""},
		{"game", "Sample(1).Run().Seconds", "9\n"},
		{"function", "func f() int { return x }", ""},
	} {
		for _, earlier := range []int{0, 1000} {
			b.Run(fmt.Sprint(c.name, "/earlier=", earlier), func(b *testing.B) {
				var s *Session
				for i := 0; b.Loop(); i++ {
					if i%100 == 0 {
						b.StopTimer()
						if s != nil {
							s.Close()
						}
						s = seasoned(b, earlier)
						mustSay(b, s, c.code, c.want) // which loads its packages
						b.StartTimer()
					}
					mustSay(b, s, c.code, c.want)
				}
			})
		}
	}
}

// seasoned returns a session whose earlier cells declare variables, functions and types in turn.
func seasoned(b *testing.B, cells int) *Session {
	s := start(b, Options{})
	mustSay(b, s, "x := 1; x", "1\n")
	forms := []string{"v%d := x + 1", "func f%d(n int) int { return n + x }", "type T%d struct{ n int }"}
	for i := range cells {
		mustSay(b, s, fmt.Sprintf(forms[i%len(forms)], i), "")
	}
	return s
}

// BenchmarkLoop is the cost of one round of a tight interpreted loop, with its tick and its line mark.
func BenchmarkLoop(b *testing.B) {
	s := start(b, Options{})
	mustSay(b, s, "func spin(n int) { cells := make([]int, 8); for i := range n { cells[i&7] += i } }", "")
	b.ResetTimer()
	mustSay(b, s, fmt.Sprintf("spin(%d)", b.N), "")
}

// BenchmarkSolution compiles a learner's solution and runs it on a game of 10,000 seconds.
func BenchmarkSolution(b *testing.B) {
	s := start(b, Options{Dir: "testdata"})
	mustSay(b, s, ":stdin Generate(Laps, 100, 1)\n:load solution.go", "10000\n")
	for b.Loop() {
		mustSay(b, s, ":run", "10000\n")
	}
}

func mustSay(b *testing.B, s *Session, code, want string) {
	if got := say(b.Context(), s, code); got != want {
		b.Fatalf("%s: got %q, want %q", code, got, want)
	}
}

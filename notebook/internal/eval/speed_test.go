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

// BenchmarkLoop is the cost of one round of a tight interpreted loop, with its tick.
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

// BenchmarkCliff sets two forms that yaegi makes slow beside their plain ones: a search in a
// session that has used recover, and a method that reads a board which is an array.
func BenchmarkCliff(b *testing.B) {
	const search = `var seen [][]bool
		func walk(r, c, left int) int {
			if r < 0 || c < 0 || r >= len(seen) || c >= len(seen[r]) || seen[r][c] { return 0 }
			if left == 0 { return 1 }
			seen[r][c] = true
			n := walk(r+1, c, left-1) + walk(r-1, c, left-1) + walk(r, c+1, left-1) + walk(r, c-1, left-1)
			seen[r][c] = false
			return n
		}
		func work() int { seen = nil; for range 20 { seen = append(seen, make([]bool, 20)) }; return walk(10, 10, 9) }`
	const sieve = `func work() (n int) {
			a := make([]int, 50_000)
			for i := 2; i < len(a); i++ { if a[i] == 0 { n++; for j := i; j < len(a); j += i { a[j] = a[j] + a[i-1] + 1 } } }
			return n
		}`
	const recovers = "\nfunc try() { defer func() { fmt.Println(recover()) }() }"
	const read = `
		func (g *Game) at(r, c int) int { return g.board[r][c] + 1 }
		func work() (n int) { for i := range 50_000 { n += game.at(i%100, i/500) }; return n }`
	for _, c := range []struct{ name, code, want string }{
		{"search/plain", search, "16268\n"},
		{"search/recover", search + recovers, "16268\n"},
		{"sieve/plain", sieve, "5133\n"},
		{"sieve/recover", sieve + recovers, "5133\n"},
		{"board/plain", "type Game struct{ board [][]int }; game := &Game{slices.Repeat([][]int{make([]int, 100)}, 100)}" + read, "50000\n"},
		{"board/array", "type Game struct{ board [100][100]int }; game := &Game{}" + read, "50000\n"},
	} {
		b.Run(c.name, func(b *testing.B) {
			s := start(b, Options{})
			mustSay(b, s, c.code, "")
			for b.Loop() {
				mustSay(b, s, "work()", c.want)
			}
		})
	}
}

func TestReachingIntoAnArrayAllocatesNoCopy(t *testing.T) {
	s := start(t, Options{})
	expect(t, s, `type Game struct{ board [300][300]int; layers [2]struct{ cells [9000]int } }
		var games [2]Game
		func (g *Game) at(r, c int) int { g.board[r][c]++; return (*g).layers[1].cells[c] + games[0].board[r][c] + len(g.board[r][:c]) }
		func allocated() uint64 { var m runtime.MemStats; runtime.ReadMemStats(&m); return m.TotalAlloc }`, "")
	expect(t, s, "before := allocated(); for i := range 300 { games[1].at(i, i) }; (allocated()-before)/300 < 2000", "true\n")
}

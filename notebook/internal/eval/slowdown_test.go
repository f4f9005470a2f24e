package eval

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

// BenchmarkSlowdown runs the same source in a cell and compiled.
func BenchmarkSlowdown(b *testing.B) {
	source, err := os.ReadFile("slowdown_work_test.go")
	if err != nil {
		b.Fatal(err)
	}
	_, cell, _ := strings.Cut(string(source), "as a cell.\n")
	s := start(b, Options{})
	mustSay(b, s, cell, "")
	for _, work := range []struct {
		name     string
		compiled func() int
	}{{"game", gameWork}, {"search", searchWork}, {"sieve", sieveWork}, {"map", mapWork}, {"methods", methodsWork}} {
		want := work.compiled()
		b.Run("work="+work.name+"/by=cell", func(b *testing.B) {
			for b.Loop() {
				mustSay(b, s, work.name+"Work()", fmt.Sprintln(want))
			}
		})
		b.Run("work="+work.name+"/by=compiler", func(b *testing.B) {
			for b.Loop() {
				if got := work.compiled(); got != want {
					b.Fatalf("got %d, want %d", got, want)
				}
			}
		})
	}
}

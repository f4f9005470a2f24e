package main

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"snakelab/bench"
	"snakelab/core"
)

// madeUpSamples are what go test might have printed in six rounds.
func madeUpSamples() string {
	var text strings.Builder
	text.WriteString("command: scripts/bench.sh\ngo: go1.0\ncpu: Abacus\n")
	for range 6 {
		line := func(ns float64, names ...string) {
			for _, name := range names {
				fmt.Fprintf(&text, "Benchmark%s-2 1 %g ns/op 2097152 cold-B/op %[2]g ns/game 1000 moves/game 50 cells/move\n", name, ns)
			}
		}
		for _, c := range []string{"laps", "stairs", "folds"} {
			line(1e6, "Limits/case="+c+"/input=10000")
			line(12e6, "Limits/case="+c+"/input=100000")
		}
		for _, c := range mainCases {
			line(0, "Work/case="+c)
		}
		line(0, "Memory/engine=deque", "Memory/engine=mapset", "Memory/engine=bitset")
		line(1000, "Parse", "Sweep", "WhatIf/ask=misreading", "WhatIf/ask=frame", "WhatIf/ask=apple", "WhatIf/ask=changes", "Batch/engine=leap")
		line(5000, "Batch/engine=cpp", "FirstCell", "Cell/value/earlier=0", "Cell/value/earlier=1000", "Solution")
		for _, work := range works {
			line(10, "Slowdown/work="+work+"/by=compiler")
		}
		line(1000, "Slowdown/work=game/by=cell", "Slowdown/work=search/by=cell", "Slowdown/work=sieve/by=cell")
		line(200, "Slowdown/work=map/by=cell")
		line(6000, "Slowdown/work=methods/by=cell")
	}
	return text.String()
}

// fill gives each engine the stated nanoseconds on everything, unless a key such as "leap on wander" or "deque at 4" says otherwise.
func fill(t *testing.T, r *report, rounds int, times map[string]float64) {
	measure := func(names []string, cases ...bench.Case) bench.Result {
		plan := bench.Plan{Cases: cases, Rounds: rounds}
		for _, name := range slices.DeleteFunc(slices.Clone(names), func(name string) bool { return times[name] == 0 }) {
			plan.Entrants = append(plan.Entrants, bench.Entrant{Name: name, Timer: func(c bench.Case, _, count int) (time.Duration, error) {
				return time.Duration(float64(count) * cmp.Or(times[name+" on "+c.Name], times[fmt.Sprint(name, " at ", c.Length)], times[name])), nil
			}})
		}
		result, err := plan.Measure(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	var cases, lengths, sizes []bench.Case
	for _, name := range bench.CaseNames() {
		cases = append(cases, bench.Case{Name: name, Games: []core.Scenario{core.Board(100)}})
	}
	for _, x := range []int{1, 2, 4, 256} {
		lengths = append(lengths, bench.Case{Name: "laps", Games: cases[0].Games, Length: x})
		sizes = append(sizes, bench.Case{Name: "laps", Games: []core.Scenario{core.Board(x)}})
	}
	all := []string{"deque", "mapset", "bitset", "grid", "seventh", "leap"}
	r.Cases, r.Lengths, r.Sizes = measure(all, cases...), measure(sets, lengths...), measure(all, sizes...)
	if times["cpp"] > 0 {
		r.Pairs = map[string]bench.Result{"leap": measure([]string{"leap", "cpp"}, cases...), "grid": measure([]string{"grid", "cpp"}, cases...)}
	}
}

const notebookText = "before\n" + figuresBegin + "\nstale\n" + figuresEnd + "\nafter\n"

// write makes a report in a new folder, and returns a reader of that folder's files.
func write(t *testing.T, samples, notebook string, rounds int, times map[string]float64) (read func(name string) string, err error) {
	dir := t.TempDir()
	for name, text := range map[string]string{"in.txt": samples, "notebook.md": notebook} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	r, err := readSamples(filepath.Join(dir, "in.txt"))
	if err == nil {
		fill(t, r, rounds, times)
		err = r.write(dir, filepath.Join(dir, "notebook.md"))
	}
	return func(name string) string {
		text, _ := os.ReadFile(filepath.Join(dir, name)) // a missing file reads as empty
		return string(text)
	}, err
}

func TestProseFollowsTheSamples(t *testing.T) {
	for name, test := range map[string]struct {
		rounds int
		times  map[string]float64
		want   []string
	}{
		"as expected": {12, map[string]float64{
			"deque": 4000, "mapset": 8000, "bitset": 1000, "grid": 600, "leap": 100, "cpp": 1200,
			"leap on crowded": 2400, "leap on wander": 50, "deque on tangle": 7910, "deque at 4": 8000, "deque at 256": 9000,
		}, []string{
			"| tangle | 7.91 µs ± 0% | 8.00 µs ± 0% | 1.00 µs ± 0% | 7.91x (7.16 to 8.74) |", "to 7.91x (tangle) as fast as `deque`",
			"**from 0.500x (crowded) to 24.0x (wander)**",
			"| laps | 1000 | 50 | 400 | 4.00 ns | 8.00 ns | 1.00 ns |",
			"deque from length 1 to 2; deque or mapset at length 4; mapset at length 256. The winner changes between length 2 and 256.",
			"| Fastest | `leap` | `leap` | `leap` | `grid` |",
			"Abacus", "for 12 rounds",
		}},
		"upside down": {12, map[string]float64{"deque": 4000, "mapset": 2000, "bitset": 4000, "seventh": 50, "leap": 100}, []string{
			"| 1.00x (0.905 to 1.11) | 0.500x (0.452 to 0.553) |", "the fastest is mapset from length 1 to 256.",
			"| Fastest | `seventh` | `seventh` | `seventh` |",
		}},
		"one round": {1, plainTimes, []string{"| Fastest | `deque`, `mapset`, `bitset`, `grid`, `leap` |", "too few rounds to trust"}},
	} {
		t.Run(name, func(t *testing.T) {
			read, err := write(t, madeUpSamples(), notebookText, test.rounds, test.times)
			if err != nil {
				t.Fatal(err)
			}
			for _, file := range []string{"README.md", "notebook.md"} {
				for _, want := range test.want {
					if !strings.Contains(read(file), want) {
						t.Errorf("%s lacks %q:\n%s", file, want, read(file))
					}
				}
				for _, image := range regexp.MustCompile(`\]\((.*\.svg)\)`).FindAllStringSubmatch(read(file), -1) {
					if err := xml.Unmarshal([]byte(read(image[1])), new(struct{})); err != nil || !strings.Contains(read(image[1]), ">mapset<") {
						t.Errorf("%s of %s is not a chart with mapset in it: %v", image[1], file, err)
					}
				}
			}
		})
	}
}

var plainTimes = map[string]float64{"deque": 4, "mapset": 3, "bitset": 2, "grid": 2, "leap": 1}

func TestOnlyTheFiguresAreRewritten(t *testing.T) {
	read, err := write(t, madeUpSamples(), notebookText, 6, plainTimes)
	got := read("notebook.md")
	if err != nil || strings.Contains(got, "stale") || !strings.HasPrefix(got, "before\n"+figuresBegin) || !strings.HasSuffix(got, figuresEnd+"\nafter\n") {
		t.Fatalf("got %v and\n%s", err, got)
	}
	if again, err := write(t, madeUpSamples(), got, 6, plainTimes); err != nil || again("notebook.md") != got {
		t.Errorf("a second run gave %v and\n%s", err, again("notebook.md"))
	}
	for _, want := range []string{
		"| laps | 1.00 ms ± 0% | 12.0 ms ± 0% | 12.0x (12.0 to 12.0) | 2.00 MiB |", "No C++ compiler was found",
		"A cell takes from 20.0x (map) to 600x (methods) as long", "the fastest is leap from N=1 to 256",
	} {
		if !strings.Contains(read("README.md"), want) {
			t.Errorf("the README lacks %q:\n%s", want, read("README.md"))
		}
	}
}

func TestBadInputWritesNothing(t *testing.T) {
	good := madeUpSamples()
	for _, test := range []struct {
		samples, notebook string
		times             map[string]float64
		want              string
	}{
		{"PASS\n", notebookText, plainTimes, "0 samples of"},
		{good + "BenchmarkRun 1 fast ns/op\n", notebookText, plainTimes, "parsing measurement"},
		{good, notebookText, map[string]float64{"deque": 1}, "bitset did not play laps"},
		{good + "BenchmarkLimits/case=laps/input=10000 1 1 ns/op\n", notebookText, plainTimes, "cannot pair 6 samples"},
		{good, "no block\n", plainTimes, "has no block"},
	} {
		read, err := write(t, test.samples, test.notebook, 6, test.times)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want an error with %q", err, test.want)
		}
		if read("README.md") != "" || read("notebook.md") != test.notebook {
			t.Errorf("%s: files were written", test.want)
		}
	}
}

func TestThePeerTakesItsTurnAndIsChecked(t *testing.T) {
	if _, err := exec.LookPath("g++"); err != nil {
		t.Skip(err)
	}
	program := filepath.Join(t.TempDir(), "peer.exe")
	if out, err := exec.Command("g++", "-o", program, "../peer/snake.cpp").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	samples, _ := bench.NewCase("samples", 10)
	p, err := startPeer(t.Context(), program, samples)
	if err != nil {
		t.Fatal(err)
	}
	if took, err := p.play(2, 500); err != nil || took <= 0 {
		t.Errorf("got %v, %v", took, err)
	}
	p.answers[0]++
	if _, err := p.play(2, 2); err == nil || !strings.Contains(err.Error(), "add up to 22, not 23") {
		t.Errorf("got %v", err)
	}
}

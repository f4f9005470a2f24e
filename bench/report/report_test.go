package main

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"snakelab/bench"
)

// madeUp returns samples in which each engine takes the given nanoseconds on
// everything, give or take 1%.
func madeUp(rounds int, times map[string]float64) string {
	var text strings.Builder
	text.WriteString("command: scripts/bench.sh\ngo: go1.0\ncpu: Abacus\n")
	for round := range rounds {
		line := func(ns float64, name string, args ...any) {
			ns *= 1 + 0.01*float64(round%3-1)
			fmt.Fprintf(&text, "Benchmark%s-2 1 %g ns/op 3 allocs/op 2097152 cold-B/op %[2]g ns/game 1000 moves/game 50 cells/move\n", fmt.Sprintf(name, args...), ns)
		}
		for _, e := range []string{"deque", "mapset", "bitset", "grid", "seventh", "leap", "cpp"} {
			if times[e] == 0 {
				continue
			}
			for _, c := range bench.CaseNames() {
				line(cmp.Or(times[e+" on "+c], times[e]), "Run/case=%s/n=100/engine=%s", c, e)
			}
			line(times[e], "Memory/engine=%s", e)
			line(10*times[e], "Batch/engine=%s", e)
			for _, x := range []int{1, 2, 4, 256} {
				line(cmp.Or(times[fmt.Sprint(e, " at ", x)], times[e]), "Length/length=%d/engine=%s", x, e)
				line(times[e], "Size/n=%d/engine=%s", x, e)
			}
		}
		line(1e6, "Limits/case=laps/input=10000")
		line(12e6, "Limits/case=laps/input=100000")
		for _, name := range []string{
			"Parse", "Sweep", "WhatIf/ask=misreading", "WhatIf/ask=frame", "WhatIf/ask=apple", "WhatIf/ask=changes",
			"Work/case=laps", "Work/case=wander", "Work/case=stairs", "Work/case=crowded", "Work/case=tangle",
		} {
			line(1000, "%s", name)
		}
	}
	return text.String()
}

const notebookText = "before\n" + figuresBegin + "\nstale\n" + figuresEnd + "\nafter\n"

// report runs the command in a new folder, and returns a reader of that folder's files.
func report(t *testing.T, samples, notebook string) (read func(name string) string, err error) {
	dir := t.TempDir()
	for name, text := range map[string]string{"samples.txt": samples, "notebook.md": notebook} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return func(name string) string {
		text, _ := os.ReadFile(filepath.Join(dir, name)) // a missing file reads as empty
		return string(text)
	}, run(filepath.Join(dir, "samples.txt"), dir, filepath.Join(dir, "notebook.md"))
}

func TestProseFollowsTheSamples(t *testing.T) {
	for name, test := range map[string]struct {
		samples string
		want    []string
	}{
		"as expected": {madeUp(12, map[string]float64{
			"deque": 4000, "mapset": 8000, "bitset": 1000, "grid": 600, "leap": 100, "cpp": 1200,
			"leap on crowded": 2400, "leap on wander": 50, "deque at 4": 8000, "deque at 256": 9000,
		}), []string{
			"| laps | 4.00 µs ± 1% | 8.00 µs ± 1% | 1.00 µs ± 1% |",
			"`bitset` beats `deque` on laps (4.00x), wander (4.00x), stairs (4.00x), crowded (4.00x) and tangle (4.00x).",
			"`mapset` loses to `deque` on laps (2.00x)",
			"**from 0.500x (crowded) to 24.0x (wander)**", "answer, and is from 2.00x",
			"| laps | 1,000 | 50 | 400 | 4.00 ns | 8.00 ns | 1.00 ns |",
			"`deque` wins from length 1 to 2, no difference is detected at length 4 and `mapset` wins at length 256.",
			"| Fastest | `leap` | `leap` | `leap` | `grid` |",
			"Abacus", "from 12 interleaved rounds",
		}},
		"upside down": {madeUp(12, map[string]float64{"deque": 4000, "mapset": 2000, "bitset": 4000, "seventh": 50, "leap": 100}), []string{
			"`bitset` cannot be told from `deque` on laps, wander, stairs, crowded and tangle.",
			"`bitset` loses to `mapset` on laps (2.00x)",
			"`mapset` wins from length 1 to 256.",
			"| Fastest | `seventh` | `seventh` | `seventh` |",
		}},
		"one round": {madeUp(1, map[string]float64{"deque": 4000, "mapset": 8000, "bitset": 1000, "grid": 600, "leap": 100, "cpp": 1200}), []string{
			"`bitset` cannot be told from `deque`", "too few rounds to trust",
		}},
	} {
		t.Run(name, func(t *testing.T) {
			read, err := report(t, test.samples, notebookText)
			if err != nil {
				t.Fatal(err)
			}
			for _, file := range []string{"README.md", "notebook.md"} {
				for _, want := range test.want {
					if !strings.Contains(read(file), want) {
						t.Errorf("%s lacks %q:\n%s", file, want, read(file))
					}
				}
			}
			for name := range charts {
				if err := xml.Unmarshal([]byte(read(name)), new(struct{})); err != nil || !strings.Contains(read(name), ">mapset<") {
					t.Errorf("%s is not a chart with mapset in it: %v", name, err)
				}
			}
			for _, image := range regexp.MustCompile(`\]\((.*\.svg)\)`).FindAllStringSubmatch(read("notebook.md"), -1) {
				if chart := read(image[1]); chart == "" || chart != read(filepath.Base(image[1])) {
					t.Errorf("the notebook's %s is not the README's chart", image[1])
				}
			}
		})
	}
}

var plainTimes = map[string]float64{"deque": 4, "mapset": 3, "bitset": 2, "grid": 2, "leap": 1}

func TestOnlyTheFiguresAreRewritten(t *testing.T) {
	read, err := report(t, madeUp(6, plainTimes), notebookText)
	got := read("notebook.md")
	if err != nil || strings.Contains(got, "stale") || !strings.HasPrefix(got, "before\n"+figuresBegin) || !strings.HasSuffix(got, figuresEnd+"\nafter\n") {
		t.Fatalf("got %v and\n%s", err, got)
	}
	if again, err := report(t, madeUp(6, plainTimes), got); err != nil || again("notebook.md") != got {
		t.Errorf("a second run gave %v and\n%s", err, again("notebook.md"))
	}
	for _, want := range []string{"| laps | 1.00 ms ± 1% | 12.0 ms ± 1% | 12.0x (12.0 to 12.0) | 2.00 MiB |", "No C++ compiler was found"} {
		if !strings.Contains(read("README.md"), want) {
			t.Errorf("the README lacks %q:\n%s", want, read("README.md"))
		}
	}
}

func TestBadInputWritesNothing(t *testing.T) {
	good := madeUp(6, plainTimes)
	for _, test := range []struct{ samples, notebook, want string }{
		{"PASS\n", notebookText, "holds no samples"},
		{good + "BenchmarkRun 1 fast ns/op\n", notebookText, "parsing measurement"},
		{strings.ReplaceAll(good, "bitset", "other"), notebookText, "no samples of Run/case=laps/engine=bitset"},
		{good + "BenchmarkLimits/case=laps/input=10000 1 1 ns/op\n", notebookText, "cannot pair 6 rounds with 7"},
		{good, "no block\n", "has no block"},
	} {
		read, err := report(t, test.samples, test.notebook)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want an error with %q", err, test.want)
		}
		if read("README.md") != "" || read("notebook.md") != test.notebook {
			t.Errorf("%s: files were written", test.want)
		}
	}
}

func TestDuration(t *testing.T) {
	for seconds, want := range map[float64]string{2.5e-9: "2.50 ns", 999.7e-9: "1.00 µs", 12.34e-6: "12.3 µs", 0.5: "500 ms", 1234: "1230 s"} {
		if got := duration(seconds); got != want {
			t.Errorf("duration(%g) = %q, want %q", seconds, got, want)
		}
	}
}

package bench

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"snakelab/internal/text"
)

// exact returns a row whose every game takes the given microseconds, in each of ten rounds.
func exact(name string, length int, microseconds float64) Row {
	return Row{
		Case: "laps", Size: 100, Length: length, Entrant: name, Copies: 10, Bytes: 10240, Allocs: 3,
		SweepGames: 100, SweepSamples: 1, Rounds: slices.Repeat([][]float64{{microseconds / 1e4}}, 10),
	}
}

func fourEntrants() Result {
	return Result{exact("mine", 0, 40), exact("twin", 0, 40), exact("mine (before)", 0, 42), exact("leap", 0, 0.8)}
}

func TestTheTable(t *testing.T) {
	want := `laps, N=100      time a game      bytes  allocs  against mine
  mine           40.0 µs ± 0%  10.0 KiB       3
  twin           40.0 µs ± 0%  10.0 KiB       3  ~ within 1.0%
  mine (before)  42.0 µs ± 0%  10.0 KiB       3  5.0% slower (4.0 to 6.1)
  leap           800 ns ± 0%   10.0 KiB       3  50.0x faster (49.5 to 50.5)

From 10 rounds side by side, with 95% intervals. ~ means that no difference was
detected, and says how large a one could have gone unseen.`
	if got := fourEntrants().String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	want = `laps, N=100      게임당 시간     바이트  할당  mine 대비
  mine           40.0 µs ± 0%  10.0 KiB     3
  twin           40.0 µs ± 0%  10.0 KiB     3  ~ 차이 1.0% 이내
  mine (before)  42.0 µs ± 0%  10.0 KiB     3  5.0% 느림 (4.0~6.1)
  leap           800 ns ± 0%   10.0 KiB     3  50.0배 빠름 (49.5~50.5)
`
	if got := fourEntrants().In(text.Korean).String(); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestJSONAgreesWithTheTableInEitherLanguage(t *testing.T) {
	r := append(fourEntrants(), Row{Case: "laps", Size: 100, Entrant: "broken", Problem: wrongAnswer})
	lines := strings.Split(r.In(text.Korean).JSON(), "\n")
	for i, want := range []string{
		`"bytes":10240,"allocs":3,"ratio":null,"low":null,"high":null,"differs":false,"problem":""}`,
		`"ratio":1,"low":0.990`,
		`"differs":true`,
		`{"case":"laps","n":100,"length":null,"engine":"leap","seconds":`,
		`"seconds":null,"bytes":null,"allocs":null,"ratio":null,"low":null,"high":null,"differs":false,"problem":"wrong answer"}`,
	} {
		if !strings.Contains(lines[i], want) {
			t.Errorf("no %s in %s", want, lines[i])
		}
	}
}

// byLength has a deque that takes a microsecond for each cell, and a map that takes 16.
func byLength(lengths ...int) (r Result) {
	for _, length := range lengths {
		r = append(r, exact("deque", length, float64(length)), exact("map", length, 16))
	}
	return r
}

func TestWinners(t *testing.T) {
	for want, r := range map[string]Result{
		"On laps the fastest is deque from length 1 to 8; deque or map at length 16; map at length 64. The winner changes between length 8 and 64.": byLength(1, 8, 16, 64),
		"On laps the fastest is map from length 32 to 64. No change of winner was detected.":                                                        byLength(64, 32),
		"laps에서 가장 빠른 것: 길이 1에서 deque; 길이 64에서 map. 길이 1~64 사이에서 1위가 바뀝니다.":                                                                         byLength(1, 64).In(text.Korean),
		"": byLength(1),
	} {
		if got := strings.Join(r.Winners(), "\n"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

type drawing struct {
	Bars []struct {
		Width float64 `xml:"width,attr"`
	} `xml:"g>rect"`
	Paths []struct {
		D string `xml:"d,attr"`
	} `xml:"g>path"`
	Texts []string `xml:"g>text"`
}

func readChart(t *testing.T, r Result) (d drawing) {
	if err := xml.Unmarshal([]byte(r.SVG()), &d); err != nil {
		t.Fatal(err)
	}
	return d
}

func TestTheLineChart(t *testing.T) {
	chart := readChart(t, byLength(1, 10, 100))
	var lines []string
	for _, path := range chart.Paths {
		if strings.Contains(path.D, "L") {
			lines = append(lines, path.D)
		}
	}
	// From 1 µs to 1 ms is 240 pixels, so deque climbs 80 at each step, and map is level.
	want := []string{"M80.0 290.0L270.0 210.0L460.0 130.0", "M80.0 193.7L270.0 193.7L460.0 193.7"}
	if !slices.Equal(lines, want) || !slices.Contains(chart.Texts, "10 µs") {
		t.Errorf("got the lines %q and the labels %q", lines, chart.Texts)
	}
}

func TestTheTableFitsAndNamesStayText(t *testing.T) {
	r := Result{exact("내_풀이", 0, 400), exact(strings.Repeat("long", 15), 0, 470), exact("seventeen_letters", 0, 4),
		{Case: "laps", Size: 100, Entrant: "<b>&", Problem: wrongAnswer, Detail: strings.Repeat("<i> ", 50)}}
	if table := r.String(); text.Widest(strings.Split(table, "\n")) > 80 || !strings.Contains(table, "3  17.5% slower (16.3 to 18.7)\n") {
		t.Errorf("too wide, or broken:\n%s", table)
	}
	if page := r.HTML(); strings.Contains(page, "<b>") || strings.Contains(page, "<i>") || !strings.Contains(page, `src="data:image/svg+xml;base64,`) {
		t.Errorf("the HTML is\n%s", page)
	}
	chart := readChart(t, r)
	if !slices.Contains(chart.Texts, "<b>&") || !slices.Contains(chart.Texts, "wrong answer") {
		t.Errorf("the labels are %q", chart.Texts)
	}
	if bars := chart.Bars; len(bars) != 3 || bars[1].Width != 400 || bars[2].Width != 3.4 {
		t.Errorf("the bars are %v", bars)
	}
}

func TestBenchstatPairsRawWithGoTestAndWithRelease2(t *testing.T) {
	dir := t.TempDir()
	write := func(name, content string) string {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	raw := write("raw", append(fourEntrants(), exact("leap", 8, 2)).Raw())
	ofGoTest := output(t, nil, os.Args[0], "-test.run", "-", "-test.bench", "Run/laps//leap|Length/length=8$/leap", "-test.benchtime", "1x")
	table := output(t, nil, "go", "tool", "benchstat", "-filter", ".unit:sec/op", write("test", ofGoTest), raw)
	if strings.Count(table, "n=1+10") != 2 || !strings.Contains(table, "800.0n ± 0%") || !strings.Contains(table, "mine_(before)") {
		t.Errorf("benchstat did not pair both benchmarks:\n%s", table)
	}

	header, _, _ := strings.Cut(ofGoTest, "pkg:")
	old := write("old", header+"pkg: snakelab/bench\nBenchmarkRun/case=laps/n=100/engine=leap\t256\t900.0000 ns/op\t0 B/op\t0 allocs/op\n")
	if table := output(t, nil, "go", "tool", "benchstat", "-ignore", "cpu", "-row", "/case,/n,/engine", old, raw); !strings.Contains(table, "n=1+10") {
		t.Errorf("benchstat did not pair the file of release 2:\n%s", table)
	}
}

func TestDuration(t *testing.T) {
	for seconds, want := range map[float64]string{2.5e-9: "2.50 ns", 999.7e-9: "1.00 µs", 12.34e-6: "12.3 µs", 0.5: "500 ms", 1234: "1230 s"} {
		if got := Duration(seconds); got != want {
			t.Errorf("%g seconds are %q, want %q", seconds, got, want)
		}
	}
}

package bench

import (
	"encoding/xml"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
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

// measured gives the rows their figures, as Measure does.
func measured(lang text.Language, rows ...Row) (r Result) {
	for i := range rows {
		rows[i].Language = lang
	}
	for _, rows := range runsOf(rows, Row.title) {
		summarize(rows)
		r = append(r, rows...)
	}
	return r
}

func fourEntrants(lang text.Language, more ...Row) Result {
	return measured(lang, append([]Row{exact("mine", 0, 40), exact("twin", 0, 40), exact("mine (before)", 0, 42), exact("leap", 0, 0.8)}, more...)...)
}

func TestTheTable(t *testing.T) {
	want := `laps, N=100      time a game      bytes  allocs  against mine
  mine           40.0 µs ± 0%  10.0 KiB       3
  twin           40.0 µs ± 0%  10.0 KiB       3  ~ within 1.0%
  mine (before)  42.0 µs ± 0%  10.0 KiB       3  5.0% slower (4.0 to 6.1)
  leap           800 ns ± 0%   10.0 KiB       3  50.0x faster (49.5 to 50.5)

From 10 rounds side by side, with 95% intervals. ~ means that no difference was
detected, and says how large a one could have gone unseen.`
	if got := fourEntrants(text.English).String(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	want = `laps, N=100      게임당 시간     바이트  할당  mine 대비
  mine           40.0 µs ± 0%  10.0 KiB     3
  twin           40.0 µs ± 0%  10.0 KiB     3  ~ 차이 1.0% 이내
  mine (before)  42.0 µs ± 0%  10.0 KiB     3  5.0% 느림 (4.0~6.1)
  leap           800 ns ± 0%   10.0 KiB     3  50.0배 빠름 (49.5~50.5)
`
	if got := fourEntrants(text.Korean).String(); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestJSONAgreesWithTheTableInEitherLanguage(t *testing.T) {
	r := fourEntrants(text.Korean, Row{Case: "laps", Size: 100, Entrant: "broken", Fault: Fault{Problem: wrongAnswer}})
	lines := strings.Split(r.JSON(), "\n")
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
	return measured(text.English, r...)
}

func TestWinners(t *testing.T) {
	for want, r := range map[string]Result{
		"On laps the fastest is deque from length 1 to 8; deque or map at length 16; map at length 64. The winner changes between length 8 and 64.": byLength(1, 8, 16, 64),
		"On laps the fastest is map from length 32 to 64. No change of winner was detected.":                                                        byLength(64, 32),
		"laps에서 가장 빠른 것: 길이 1에서 deque; 길이 64에서 map. 길이 1~64 사이에서 1위가 바뀝니다.":                                                                         measured(text.Korean, byLength(1, 64)...),
		"": byLength(1),
	} {
		if got := strings.Join(r.Winners(), "\n"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// readChart returns the words of a result's chart, and the numbers of each path that has the given class and command.
func readChart(t *testing.T, r Result, class, command string) (words []string, paths [][]float64) {
	var root node
	if err := xml.Unmarshal([]byte(r.SVG()), &root); err != nil {
		t.Fatal(err)
	}
	for nodes := []node{root}; len(nodes) > 0; nodes = slices.Concat(nodes[0].Children, nodes[1:]) {
		n := nodes[0]
		if words = append(words, n.Text); !strings.HasPrefix(n.Class, class) || !strings.Contains(n.D, command) {
			continue
		}
		var numbers []float64
		for field := range strings.FieldsFuncSeq(n.D, func(r rune) bool { return r == ' ' || r > '9' }) {
			number, _ := strconv.ParseFloat(field, 64)
			numbers = append(numbers, number)
		}
		paths = append(paths, numbers)
	}
	return words, paths
}

type node struct {
	Class    string `xml:"class,attr"`
	D        string `xml:"d,attr"`
	Text     string `xml:",chardata"`
	Children []node `xml:",any"`
}

func TestTheLineChart(t *testing.T) {
	words, lines := readChart(t, byLength(1, 10, 100), "stroke", "L")
	if len(lines) != 2 || !slices.Contains(words, "10 µs") || !slices.Contains(words, "100") || !slices.Contains(words, "map") {
		t.Fatalf("got the lines %v and the labels %q", lines, words)
	}
	// At each tenfold step deque goes as far up and across. map is level, a fifth of the way through the second.
	deque, level := lines[0], lines[1]
	near := func(a, b float64) bool { return math.Abs(a-b) < 0.05 }
	if climb := deque[1] - deque[3]; climb < 80 || !near(climb, deque[3]-deque[5]) || !near(deque[2]-deque[0], deque[4]-deque[2]) ||
		level[1] != level[5] || !near(level[1], deque[3]-climb*math.Log10(1.6)) {
		t.Errorf("got the lines %v", lines)
	}
}

func TestOneRoundIsChartedWithoutIntervals(t *testing.T) {
	rows := []Row{exact("slow", 0, 40), exact("fast", 0, 10)}
	for i := range rows {
		rows[i].Rounds = rows[i].Rounds[:1]
	}
	_, bars := readChart(t, measured(text.English, rows...), "fill-body", "H")
	if len(bars) != 2 || math.Abs((bars[0][2]-bars[0][0])/(bars[1][2]-bars[1][0])-4) > 0.01 {
		t.Errorf("the bars are %v", bars)
	}
}

func TestTheTableFitsAndNamesStayText(t *testing.T) {
	r := measured(text.English, exact("내_풀이", 0, 400), exact(strings.Repeat("long", 15), 0, 470), exact("seventeen_letters", 0, 4),
		Row{Case: "laps", Size: 100, Entrant: "<b>&", Fault: Fault{wrongAnswer, strings.Repeat("<i> ", 50)}})
	if table := r.String(); text.Widest(strings.Split(table, "\n")) > 80 || !strings.Contains(table, "3  17.5% slower (16.3 to 18.7)\n") {
		t.Errorf("too wide, or broken:\n%s", table)
	}
	if page := r.HTML(); strings.Contains(page, "<b>") || strings.Contains(page, "<i>") || !strings.Contains(page, `src="data:image/svg+xml;base64,`) {
		t.Errorf("the HTML is\n%s", page)
	}
	words, bars := readChart(t, r, "fill-body", "H")
	if !slices.Contains(words, "<b>&") || !slices.Contains(words, "wrong answer") {
		t.Errorf("the labels are %q", words)
	}
	if len(bars) != 3 || math.Abs((bars[1][2]-bars[1][0])/(bars[2][2]-bars[2][0])-470.0/4) > 1 {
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
	raw := write("raw", fourEntrants(text.English, exact("leap", 8, 2)).Raw())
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

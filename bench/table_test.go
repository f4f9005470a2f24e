package bench

import (
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"snakelab/internal/text"
)

// madeUp has, in each case, a baseline and entrants that are as fast, a little slower and much faster.
func madeUp(rounds int, names ...string) (r Result) {
	random := rand.New(rand.NewPCG(uint64(rounds), 0))
	for c, seconds := range []float64{3e-4, 2e-8} {
		for i, name := range names {
			row := Row{Case: CaseNames()[c], Size: 100, Entrant: name, Plays: 256}
			for range rounds {
				row.Seconds = append(row.Seconds, seconds*[]float64{1, 1, 1.08, 0.001}[i]*(1+0.2*random.Float64()))
				row.Bytes, row.Allocs = append(row.Bytes, 64), append(row.Allocs, 1)
			}
			r = append(r, row)
		}
	}
	return r
}

func TestTheTableSaysWhatBenchstatSays(t *testing.T) {
	for _, rounds := range []int{3, 10} {
		r := madeUp(rounds, "deque", "mapset", "bitset", "leap")
		table := output(t, strings.NewReader(r.Raw()), "go", "tool", "benchstat", "-format", "csv", "-filter", ".unit:sec/op", "-row", "/case", "-col", "/engine", "-")
		reader := csv.NewReader(strings.NewReader(table))
		reader.FieldsPerRecord = -1
		records, err := reader.ReadAll()
		if err != nil {
			t.Fatal(err)
		}
		ours := strings.Split(r.String(), "\n\n")
		for c, rows := range r.cases() {
			at := slices.IndexFunc(records, func(record []string) bool { return record[0] == rows[0].Case })
			if at < 0 {
				t.Fatalf("benchstat has no row for %s:\n%s", rows[0].Case, table)
			}
			// A median and its spread for the baseline; for the others, also the difference and "p=... n=...".
			fields := slices.Insert(records[at][1:], 2, "", "")
			for i, row := range rows {
				theirs := fields[4*i : 4*i+4]
				median, _ := strconv.ParseFloat(theirs[0], 64)
				p, _, _ := strings.Cut(theirs[3], "n=")
				want := strings.Fields(fmt.Sprintln(row.Entrant, duration(row.Seconds.Median()), "±", theirs[1], 1, theirs[2], p))
				got := strings.Fields(strings.Split(ours[c], "\n")[1+i])
				if math.Abs(median/row.Seconds.Median()-1) > 0.005 || len(got) < len(want) || !slices.Equal(got[:len(want)], want) {
					t.Errorf("%d rounds: we print %q where benchstat has %q", rounds, got, theirs)
				}
			}
		}
	}
}

func TestTheTableFitsAndNamesStayText(t *testing.T) {
	r := madeUp(10, "내_풀이", strings.Repeat("long", 15), "<b>&", "eighteen_letters__")
	r[2] = Row{Case: "laps", Size: 100, Entrant: "<b>&", Problem: wrongAnswer, Detail: strings.Repeat("<i> ", 50)}
	for line := range strings.Lines(r.String()) {
		if text.Width(strings.TrimSuffix(line, "\n")) > 80 {
			t.Errorf("too wide: %q", line)
		}
	}
	if page := r.HTML(); strings.Contains(page, "<b>") || strings.Contains(page, "<i>") || !strings.Contains(page, `src="data:image/svg+xml;base64,`) {
		t.Errorf("the HTML is\n%s", page)
	}

	var chart struct {
		Bars []struct {
			Width string `xml:"width,attr"`
		} `xml:"rect"`
		Texts []string `xml:"text"`
	}
	if err := xml.Unmarshal([]byte(r.SVG()), &chart); err != nil || !slices.Contains(chart.Texts, "<b>&") || !slices.Contains(chart.Texts, wrongAnswer) {
		t.Fatalf("got %v and the labels %q", err, chart.Texts)
	}
	// After the ground come the baseline, its equal, and the one that takes a thousandth of their time.
	if bars := chart.Bars; len(bars) != 8 || len(bars[1].Width) != len("300.0") || !strings.HasPrefix(bars[3].Width, "0.") {
		t.Errorf("the bars are %v", bars)
	}
}

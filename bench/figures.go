package bench

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Figure is what a row comes to. The table, the chart and the files all show these.
type Figure struct {
	Row
	Seconds Estimate  // a game; zero if the row was not timed
	Ratio   *Estimate // to the first timed row of its case; nil for that row, and for one not timed
}

// Timed reports whether the row has samples.
func (row Row) Timed() bool { return len(row.Rounds) > 0 }

func (row Row) title() string { return row.Case + ", " + row.point() }

// Figures returns a figure for each row.
func (r Result) Figures() []Figure { return slices.Concat(r.cases()...) }

// cases returns the figures case by case.
func (r Result) cases() (all [][]Figure) {
	for _, rows := range runsOf(r, Row.title) {
		all = append(all, figuresOfCase(rows))
	}
	return all
}

// figuresOfCase gives the rows times that stand in their measured ratios, so that a
// comparison has one figure. None gets less than it took in its own unpaused samples.
func figuresOfCase(rows []Row) []Figure {
	first := slices.IndexFunc(rows, Row.Timed)
	figures, ratios, baseline := make([]Figure, len(rows)), make([]float64, len(rows)), 0.0
	for i, row := range rows {
		if figures[i].Row, ratios[i] = row, 1; !row.Timed() {
			continue
		}
		if i != first {
			figures[i].Ratio = new(row.Against(rows[first]))
			ratios[i] = figures[i].Ratio.Value
		}
		figures[i].Seconds = Summarize(row.seconds())
		baseline = max(baseline, figures[i].Seconds.Value/ratios[i])
	}
	for i, f := range figures {
		if f.Timed() {
			figures[i].Seconds = f.Seconds.Times(baseline * ratios[i] / f.Seconds.Value)
		}
	}
	return figures
}

// runsOf splits a list wherever the key changes.
func runsOf[T any](list []T, key func(T) string) (runs [][]T) {
	for i, x := range list {
		if i == 0 || key(x) != key(list[i-1]) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], x)
	}
	return runs
}

// JSON returns a line for each row, with the fields that docs/benchmarks.md lists.
func (r Result) JSON() string {
	var lines []string
	for _, f := range r.Figures() {
		ratio := Estimate{}
		if f.Ratio != nil {
			ratio = *f.Ratio
		}
		line, _ := json.Marshal(struct { // it holds only strings and finite numbers
			Case    string   `json:"case"`
			N       int      `json:"n"`
			Length  *int     `json:"length"`
			Engine  string   `json:"engine"`
			Seconds *float64 `json:"seconds"`
			Bytes   *float64 `json:"bytes"`
			Allocs  *float64 `json:"allocs"`
			Ratio   *float64 `json:"ratio"`
			Low     *float64 `json:"low"`
			High    *float64 `json:"high"`
			Differs bool     `json:"differs"`
			Problem string   `json:"problem"`
		}{
			f.Case, f.Size, orNull(f.Length, f.Length > 0), f.Entrant,
			orNull(f.Seconds.Value, f.Timed()), orNull(f.Bytes, f.Timed()), orNull(f.Allocs, f.Timed()),
			orNull(ratio.Value, f.Ratio != nil), orNull(ratio.Low, ratio.bounded()), orNull(ratio.High, ratio.bounded()),
			f.Ratio != nil && ratio.Differs(), string(f.Problem),
		})
		lines = append(lines, string(line))
	}
	return strings.Join(lines, "\n")
}

func orNull[T int | float64](x T, known bool) *T {
	if !known {
		return nil
	}
	return &x
}

// Digits rounds x to three significant digits, and never uses an exponent.
func Digits(x float64) string {
	if x == 0 {
		return "0"
	}
	magnitude := int(math.Floor(math.Log10(x / 0.9995))) // of x once it is rounded
	unit := math.Pow10(magnitude - 2)
	return fmt.Sprintf("%.*f", max(0, 2-magnitude), math.Round(x/unit)*unit)
}

// scaled divides x by step until it fits one of the units.
func scaled(x, step float64, units ...string) (float64, string) {
	for len(units) > 1 && x >= step-0.5 {
		x, units = x/step, units[1:]
	}
	return x, units[0]
}

// Duration writes seconds as "5.60 µs".
func Duration(seconds float64) string {
	x, unit := scaled(seconds*1e9, 1000, "ns", "µs", "ms", "s")
	return Digits(x) + " " + unit
}

// Memory writes bytes as "64 B" or "12.3 KiB".
func Memory(bytes float64) string {
	x, unit := scaled(bytes, 1024, "B", "KiB", "MiB", "GiB")
	if unit == "B" {
		return fmt.Sprintf("%.0f B", x)
	}
	return Digits(x) + " " + unit
}

// Time writes an estimate of seconds as "5.60 µs ± 3%".
func (e Estimate) Time() string {
	if !e.bounded() {
		return Duration(e.Value)
	}
	return fmt.Sprintf("%s ± %.0f%%", Duration(e.Value), 100*(e.High/e.Value-1))
}

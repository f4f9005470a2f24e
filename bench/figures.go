package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// summarize gives the timed rows of one case their figures. The times stand in their measured ratios,
// so that a comparison has one figure, and none is less than the row took in its own unpaused samples.
func summarize(rows []Row) {
	first, baseline := slices.IndexFunc(rows, Row.Timed), 0.0
	ratio := func(row Row) float64 { return cmp.Or(row.Ratio.Value, 1) }
	for i, row := range rows {
		if !row.Timed() {
			continue
		}
		if i != first {
			rows[i].Ratio = row.Against(rows[first])
		}
		rows[i].Seconds = Summarize(row.perGame(row))
		baseline = max(baseline, rows[i].Seconds.Value/ratio(rows[i]))
	}
	for i, row := range rows {
		if row.Timed() {
			rows[i].Seconds = row.Seconds.Times(baseline * ratio(row) / row.Seconds.Value)
		}
	}
}

// runsOf splits a list wherever the key changes.
func runsOf[List ~[]T, T any](list List, key func(T) string) (runs []List) {
	for i, x := range list {
		if i == 0 || key(x) != key(list[i-1]) {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], x)
	}
	return runs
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

// inUnits divides x by step until it fits one of the units.
func inUnits(x, step float64, units ...string) string {
	for len(units) > 1 && x >= step-0.5 {
		x, units = x/step, units[1:]
	}
	return Digits(x) + " " + units[0]
}

// Duration writes seconds as "5.60 µs".
func Duration(seconds float64) string { return inUnits(seconds*1e9, 1000, "ns", "µs", "ms", "s") }

// Memory writes bytes as "64 B" or "12.3 KiB".
func Memory(bytes float64) string {
	if bytes < 1024 {
		return fmt.Sprintf("%.0f B", bytes)
	}
	return inUnits(bytes/1024, 1024, "KiB", "MiB", "GiB")
}

// Time writes an estimate of seconds as "5.60 µs ± 3%".
func (e Estimate) Time() string {
	if !e.bounded() {
		return Duration(e.Value)
	}
	return fmt.Sprintf("%s ± %.0f%%", Duration(e.Value), percent(e.High/e.Value))
}

func percent(ratio float64) float64 { return 100 * (ratio - 1) }

package bench

import (
	"slices"
	"strings"

	"snakelab/core/draw"
)

// SVG returns a chart of the times and their intervals, or "" if nothing was timed.
// A case has bars or, if it was timed at several sizes or lengths, lines.
func (r Result) SVG() string {
	if !slices.ContainsFunc(r, Row.Timed) {
		return ""
	}
	lang := r[0].Language
	var charts []draw.Chart
	for _, series := range r.series() {
		first := series[0][0]
		chart := draw.Chart{Title: first.title()}
		for _, row := range slices.Concat(series...) {
			m := draw.Measurement{Name: row.Entrant, Figure: lang.Translate(row.Problem)}
			if row.Timed() {
				m.Value, m.Figure = row.Seconds.Value, row.Seconds.Time()
			}
			if row.Seconds.bounded() {
				m.Low, m.High = row.Seconds.Low, row.Seconds.High
			}
			if len(series) > 1 {
				m.X, chart.Title = row.x(), lang.Say("%s: time a game, by %s", first.Case, first.axis())
			}
			chart.Measurements = append(chart.Measurements, m)
		}
		charts = append(charts, chart)
	}
	round := strings.NewReplacer(".00 ", " ", ".0 ", " ")
	unit := func(seconds float64) string { return round.Replace(Duration(seconds)) }
	return draw.Charts(lang.Say("Time a game, with 95%% intervals. Less is faster."), unit, charts...).SVG()
}

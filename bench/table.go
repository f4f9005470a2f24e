package bench

import (
	"fmt"
	"html"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/perf/benchunit"

	"snakelab/core/draw"
	"snakelab/internal/text"
)

// longestName is what the other columns leave of the page. A longer one gets a line to itself.
const longestName = 18

// cases splits r into the rows of each case.
func (r Result) cases() (all []Result) {
	for i, row := range r {
		if i == 0 || row.Case != r[i-1].Case {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], row)
	}
	return all
}

func (row Row) timed() bool { return len(row.Seconds) > 0 }

func (row Row) title() string { return fmt.Sprintf("%s, N=%d", row.Case, row.Size) }

func duration(seconds float64) string { return benchunit.Scale(seconds, benchunit.Decimal) + "s" }

// The columns of a timed row.
type columns struct{ time, spread, allocs, delta, p, ratio string }

// columns compares a row with the first timed row of its case, which is r.
func (r Result) columns(i int) columns {
	x := r[i].Seconds
	c := columns{time: duration(x.Median()), spread: "± " + x.Spread(), allocs: fmt.Sprintf("%.0f", r[i].Allocs.Median())}
	first := slices.IndexFunc(r, Row.timed)
	if i == first {
		return c
	}
	base := r[first].Seconds
	test := base.compare(x)
	c.delta, c.p = test.FormatDelta(base.Median(), x.Median()), fmt.Sprintf("p=%.3f", test.P)
	switch {
	case x.Beats(base):
		c.ratio = times(base.Median()/x.Median()) + " faster"
	case base.Beats(x):
		c.ratio = times(x.Median()/base.Median()) + " slower"
	}
	return c
}

func times(ratio float64) string {
	if ratio >= 100 {
		return fmt.Sprintf("%.0fx", ratio)
	}
	return fmt.Sprintf("%#.3gx", ratio)
}

// notes returns what goes under the table: how to read it, and each problem once.
func (r Result) notes() (legend string, details []string) {
	for _, row := range r {
		if rounds := len(row.Seconds); rounds >= 6 {
			legend = fmt.Sprintf("Medians of %d interleaved rounds, with 95%% intervals. ~ means that no difference was detected, not that there is none.", rounds)
		} else if rounds > 0 {
			legend = fmt.Sprintf("Too few rounds to trust (%d): an interval takes 6, and a tested difference 4.", rounds)
		}
		if row.Detail != "" && !slices.Contains(details, row.Detail) {
			details = append(details, row.Detail)
		}
	}
	return legend, details
}

// String returns the medians, their intervals, and how each differs from
// the first of its case by benchstat's test. It fits in 80 columns.
func (r Result) String() string {
	width := 0
	for _, row := range r {
		width = max(width, text.Width(row.title())-2, text.Width(row.Entrant))
	}
	width = min(width, longestName)
	var b strings.Builder
	line := func(name, rest string) {
		if text.Width(name) > width+2 {
			b.WriteString(name + "\n")
			name = ""
		}
		b.WriteString(strings.TrimRight(text.Pad(name, width+3)+rest, " ") + "\n")
	}
	for _, rows := range r.cases() {
		heading := ""
		if first := slices.IndexFunc(rows, Row.timed); first >= 0 {
			if heading = "    time a game  allocs"; slices.ContainsFunc(rows[first+1:], Row.timed) {
				heading += "  against " + rows[first].Entrant
			}
		}
		line(rows[0].title(), heading)
		for i, row := range rows {
			if !row.timed() {
				line("  "+row.Entrant, " "+row.Problem)
				continue
			}
			c := rows.columns(i)
			line("  "+row.Entrant, fmt.Sprintf("%8s %-6s %7s %9s %7s  %s", c.time, c.spread, c.allocs, c.delta, c.p, c.ratio))
		}
		b.WriteString("\n")
	}
	legend, details := r.notes()
	return text.Wrap(strings.TrimSpace(b.String()+strings.TrimSpace(legend+"\n\n"+strings.Join(details, "\n\n"))), text.Page)
}

// HTML returns the table of [Result.String], with the chart as an image.
func (r Result) HTML() string {
	var b strings.Builder
	line := func(tag string, cells ...string) {
		b.WriteString("<tr>")
		for _, cell := range cells {
			fmt.Fprintf(&b, "<%s>%s</%[1]s>", tag, html.EscapeString(cell))
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString("<table><thead>")
	line("th", "case", "name", "time a game", "allocations", "against the first", "")
	b.WriteString("</thead><tbody>\n")
	for _, rows := range r.cases() {
		for i, row := range rows {
			if !row.timed() {
				line("td", row.title(), row.Entrant, row.Problem, "", "", "")
				continue
			}
			c := rows.columns(i)
			line("td", row.title(), row.Entrant, c.time+" "+c.spread, c.allocs, strings.TrimSpace(c.delta+" "+c.p), c.ratio)
		}
	}
	b.WriteString("</tbody></table>\n")
	legend, details := r.notes()
	if legend != "" {
		fmt.Fprintf(&b, "<p>%s</p>\n%s\n", html.EscapeString(legend), draw.Embed(r.SVG()))
	}
	for _, detail := range details {
		fmt.Fprintf(&b, "<pre>%s</pre>\n", html.EscapeString(text.Wrap(detail, text.Page)))
	}
	return b.String()
}

// Raw returns the samples in Go's benchmark format, which benchstat reads.
// They are named BenchmarkRun/case=C/n=N/engine=E, and stand round by round.
func (r Result) Raw() string {
	var b strings.Builder
	fmt.Fprintf(&b, "goos: %s\ngoarch: %s\npkg: snakelab/bench\n", runtime.GOOS, runtime.GOARCH)
	for round, more := 0, true; more; round++ {
		more = false
		for _, row := range r {
			if round < len(row.Seconds) {
				more = true
				fmt.Fprintf(&b, "BenchmarkRun/case=%s/n=%d/engine=%s\t%d\t%.4f ns/op\t%.0f B/op\t%.0f allocs/op\n",
					row.Case, row.Size, row.Entrant, row.Plays, row.Seconds[round]*1e9, row.Bytes[round], row.Allocs[round])
			}
		}
	}
	return b.String()
}

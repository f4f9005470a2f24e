package bench

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"snakelab/internal/text"
)

// The chart's measures, in pixels.
const (
	rowHeight   = 22
	letterWidth = 8
	longestBar  = 380
	labelRoom   = 130
)

// barColours are Okabe and Ito's, which stay apart for colour-blind readers.
var barColours = []string{"#d55e00", "#e69f00", "#0072b2", "#009e73", "#cc79a7", "#56b4e9", "#787878"}

// SVG returns a bar chart of the medians and their intervals, or "" if nothing was timed.
// Each case has a scale of its own, which starts from zero.
func (r Result) SVG() string {
	if !slices.ContainsFunc(r, Row.timed) {
		return ""
	}
	left := 0
	for _, row := range r {
		left = max(left, 24+letterWidth*text.Width(row.Entrant))
	}
	var b strings.Builder
	y := 0
	for _, rows := range r.cases() {
		y += rowHeight + 6
		fmt.Fprintf(&b, `<text x="8" y="%d" font-weight="bold">%s</text>`+"\n", y, html.EscapeString(rows[0].title()))
		longest := 0.0
		for _, row := range rows {
			if row.timed() {
				_, high := row.Seconds.whisker()
				longest = max(longest, high)
			}
		}
		x := func(seconds float64) float64 { return float64(left) + longestBar*seconds/longest }
		for i, row := range rows {
			y += rowHeight
			label, end := row.Problem, float64(left)
			if row.timed() {
				low, high := row.Seconds.whisker()
				label, end = duration(row.Seconds.Median())+" ± "+row.Seconds.Spread(), x(high)
				fmt.Fprintf(&b, `<rect x="%d" y="%d" width="%.1f" height="16" fill="%s"/>`,
					left, y-13, x(row.Seconds.Median())-float64(left), barColours[i%len(barColours)])
				fmt.Fprintf(&b, `<path d="M%.1f %dv8m0-4H%.1fm0-4v8" fill="none" stroke="#222"/>`, x(low), y-9, end)
			}
			fmt.Fprintf(&b, `<text x="%d" y="%d" text-anchor="end">%s</text><text x="%.1f" y="%[2]d">%[5]s</text>`+"\n",
				left-8, y, html.EscapeString(row.Entrant), end+6, html.EscapeString(label))
		}
	}
	// The white ground keeps it legible on a dark page.
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif" font-size="13" fill="#222">
<title>Time a game: medians and 95%% intervals. A shorter bar is faster.</title>
<rect width="100%%" height="100%%" fill="#fff"/>
%s</svg>
`, left+longestBar+labelRoom, y+rowHeight/2+4, &b)
}

// whisker is the interval or, with too few rounds for one, their range.
func (x Series) whisker() (low, high float64) {
	low, high = x.Interval()
	return max(low, slices.Min(x)), min(high, slices.Max(x))
}

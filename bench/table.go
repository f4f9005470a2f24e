package bench

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"snakelab/core/draw"
	"snakelab/internal/text"
)

// In returns the result with its table and chart in another language. A Detail stays as it was written.
func (r Result) In(lang text.Language) Result {
	r = slices.Clone(r)
	for i := range r {
		r[i].Language = lang
	}
	return r
}

// table returns the cells of each case: a heading, and a line for each entrant.
func (r Result) table() (cases [][][]string) {
	for _, figures := range r.cases() {
		lang := figures[0].Language
		lines := [][]string{{figures[0].title()}}
		first := slices.IndexFunc(figures, Figure.Timed)
		if first >= 0 {
			lines[0] = append(lines[0], lang.Say("time a game"), lang.Say("bytes"), lang.Say("allocs"))
		}
		if slices.ContainsFunc(figures, func(f Figure) bool { return f.Ratio != nil }) {
			lines[0] = append(lines[0], lang.Say("against %s", figures[first].Entrant))
		}
		for _, f := range figures {
			line := []string{f.Entrant, lang.Translate(f.Problem)}
			if f.Timed() {
				line = []string{f.Entrant, f.Seconds.Time(), Memory(f.Bytes), fmt.Sprintf("%.0f", f.Allocs)}
			}
			if f.Ratio != nil {
				line = append(line, verdict(*f.Ratio, lang))
			}
			lines = append(lines, line)
		}
		cases = append(cases, lines)
	}
	return cases
}

// verdict says how a ratio of times differs from 1, or how far it might unseen.
func verdict(ratio Estimate, lang text.Language) string {
	if !ratio.bounded() {
		return "~"
	}
	if !ratio.Differs() {
		return lang.Say("~ within %.1f%%", percent(max(ratio.High, 1/ratio.Low)))
	}
	way := text.Phrase("slower")
	if ratio.Value < 1 {
		way, ratio = "faster", ratio.inverse()
	}
	if ratio.Value < 1.2 {
		return lang.Say("%.1f%% %s (%.1f to %.1f)", percent(ratio.Value), way, percent(ratio.Low), percent(ratio.High))
	}
	return lang.Say("%sx %s (%s to %s)", Digits(ratio.Value), way, Digits(ratio.Low), Digits(ratio.High))
}

func percent(ratio float64) float64 { return 100 * (ratio - 1) }

// notes returns the sentences under the table, and each problem once.
func (r Result) notes() (sentences, details []string) {
	sentences = r.Winners()
	if i := slices.IndexFunc(r, Row.Timed); i >= 0 {
		lang, rounds := r[i].Language, len(r[i].Rounds)
		legend := lang.Say("One round gives no interval, and so shows no difference.")
		if rounds > 1 {
			legend = lang.Say("From %d rounds side by side, with 95%% intervals. ~ means that no difference was detected, and says how large a one could have gone unseen.", rounds)
		}
		sentences = append(sentences, legend)
	}
	for _, row := range r {
		if row.Detail != "" && !slices.Contains(details, row.Detail) {
			details = append(details, row.Detail)
		}
	}
	return sentences, details
}

// String returns the table: the times, and how each differs from the first of its case. It fits in 80 columns.
func (r Result) String() string {
	const longestName = 17 // what the other columns leave of the page; a longer one gets a line to itself
	cases := r.table()
	var widths [5]int
	for _, line := range slices.Concat(cases...) {
		for i, cell := range line {
			widths[i] = max(widths[i], text.Width(cell))
		}
	}
	widths[0] = min(widths[0], longestName) + 2
	var blocks []string
	for _, lines := range cases {
		var rows []string
		for i, line := range lines {
			name := strings.Repeat("  ", min(i, 1)) + line[0]
			if text.Width(name) > widths[0] {
				rows, name = append(rows, name), ""
			}
			row := text.Pad(name, widths[0])
			for column, cell := range line[1:] {
				if isSize := column == 1 || column == 2; isSize {
					cell = strings.Repeat(" ", widths[column+1]-text.Width(cell)) + cell
				}
				row += "  " + text.Pad(cell, widths[column+1])
			}
			rows = append(rows, strings.TrimRight(row, " "))
		}
		blocks = append(blocks, strings.Join(rows, "\n"))
	}
	sentences, details := r.notes()
	return text.Wrap(strings.Join(slices.Concat(blocks, sentences, details), "\n\n"), text.Page)
}

// HTML returns the table of [Result.String], with the chart as an image.
func (r Result) HTML() string {
	var b strings.Builder
	b.WriteString("<table>\n")
	for _, lines := range r.table() {
		tag := "th"
		for _, line := range lines {
			b.WriteString("<tr>")
			for _, cell := range line {
				fmt.Fprintf(&b, "<%s>%s</%[1]s>", tag, html.EscapeString(cell))
			}
			b.WriteString("</tr>\n")
			tag = "td"
		}
	}
	b.WriteString("</table>\n")
	sentences, details := r.notes()
	for _, sentence := range sentences {
		fmt.Fprintf(&b, "<p>%s</p>\n", html.EscapeString(sentence))
	}
	if chart := r.SVG(); chart != "" {
		b.WriteString(draw.Embed(chart) + "\n")
	}
	for _, detail := range details {
		fmt.Fprintf(&b, "<pre>%s</pre>\n", html.EscapeString(text.Wrap(detail, text.Page)))
	}
	return b.String()
}

package bench

import (
	"encoding/json"
	"fmt"
	"html"
	"slices"
	"strings"

	"snakelab/core/draw"
	"snakelab/internal/text"
)

// table returns the cells of a heading for each case, and of an indented line for each entrant.
func (r Result) table() (lines [][]string) {
	for _, rows := range runsOf(r, Row.title) {
		lang, heading := rows[0].Language, []string{rows[0].title()}
		if first := slices.IndexFunc(rows, Row.Timed); first >= 0 {
			heading = append(heading, lang.Say("time a game"), lang.Say("bytes"), lang.Say("allocs"))
			if slices.ContainsFunc(rows[first+1:], Row.Timed) {
				heading = append(heading, lang.Say("against %s", rows[first].Entrant))
			}
		}
		lines = append(lines, heading)
		for _, row := range rows {
			cells := []string{lang.Translate(row.Problem)}
			if row.Timed() {
				cells = []string{row.Seconds.Time(), Memory(row.Bytes), fmt.Sprintf("%.0f", row.Allocs), verdict(row.Ratio, lang)}
			}
			lines = append(lines, append([]string{indent + row.Entrant}, cells...))
		}
	}
	return lines
}

const indent = "  "

// verdict says how a ratio of times differs from 1, or how far it might unseen.
func verdict(ratio Estimate, lang text.Language) string {
	way := text.Phrase("slower")
	switch {
	case ratio.Value == 0:
		return ""
	case !ratio.bounded():
		return "~"
	case !ratio.Differs():
		return lang.Say("~ within %.1f%%", percent(max(ratio.High, 1/ratio.Low)))
	case ratio.Value < 1:
		way, ratio = "faster", Estimate{1 / ratio.Value, 1 / ratio.High, 1 / ratio.Low}
	}
	if ratio.Value < 1.2 {
		return lang.Say("%.1f%% %s (%.1f to %.1f)", percent(ratio.Value), way, percent(ratio.Low), percent(ratio.High))
	}
	return lang.Say("%sx %s (%s to %s)", Digits(ratio.Value), way, Digits(ratio.Low), Digits(ratio.High))
}

// notes returns the sentences under the table, and each problem once.
func (r Result) notes() (sentences, details []string) {
	sentences = r.Winners()
	if i := slices.IndexFunc(r, Row.Timed); i >= 0 && len(r[i].Rounds) == 1 {
		sentences = append(sentences, r[i].Language.Say("One round gives no interval, and so shows no difference."))
	} else if i >= 0 {
		sentences = append(sentences, r[i].Language.Say("From %d rounds side by side, with 95%% intervals. "+
			"~ means that no difference was detected, and says how large a one could have gone unseen.", len(r[i].Rounds)))
	}
	for _, row := range r {
		if detail := text.Wrap(row.Detail, text.Page); detail != "" && !slices.Contains(details, detail) {
			details = append(details, detail)
		}
	}
	return sentences, details
}

// String returns the table: the times, and how each differs from the first of its case. It fits in 80 columns.
func (r Result) String() string {
	const longestName = 19 // what the other columns leave of the page; a longer one gets a line to itself
	cells := r.table()
	lines := make([]string, len(cells)) // at first, what stands above each
	for i, line := range cells {
		if i > 0 && !strings.HasPrefix(line[0], indent) {
			lines[i] = "\n"
		}
		if text.Width(line[0]) > longestName {
			lines[i], line[0] = lines[i]+line[0]+"\n", ""
		}
	}
	alignRight(cells, 2) // bytes
	alignRight(cells, 3) // allocs
	for i, line := range strings.Split(text.Table(cells), "\n")[:len(cells)] {
		lines[i] += line
	}
	sentences, details := r.notes()
	return text.Wrap(strings.Join(slices.Concat([]string{strings.Join(lines, "\n")}, sentences, details), "\n\n"), text.Page)
}

func alignRight(lines [][]string, column int) {
	lines = slices.DeleteFunc(slices.Clone(lines), func(line []string) bool { return len(line) <= column })
	widest := 0
	for _, line := range lines {
		widest = max(widest, text.Width(line[column]))
	}
	for _, line := range lines {
		line[column] = strings.Repeat(" ", widest-text.Width(line[column])) + line[column]
	}
}

// HTML returns the table of [Result.String], with the chart as an image.
func (r Result) HTML() string {
	elements := func(tag string, contents []string) (markup string) {
		for _, content := range contents {
			markup += fmt.Sprintf("<%s>%s</%[1]s>", tag, html.EscapeString(strings.TrimPrefix(content, indent)))
		}
		return markup
	}
	var table, chart string
	for _, line := range r.table() {
		tag := "th"
		if strings.HasPrefix(line[0], indent) {
			tag = "td"
		}
		table += "<tr>" + elements(tag, line) + "</tr>\n"
	}
	if svg := r.SVG(); svg != "" {
		chart = draw.Embed(svg)
	}
	sentences, details := r.notes()
	return "<table>\n" + table + "</table>\n" + elements("p", sentences) + chart + elements("pre", details)
}

// JSON returns a line for each row, with the fields that docs/benchmarks.md lists.
func (r Result) JSON() string {
	var lines []string
	for _, row := range r {
		timed, ratio := row.Timed(), row.Ratio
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
			row.Case, row.Size, orNull(row.Length, row.Length > 0), row.Entrant,
			orNull(row.Seconds.Value, timed), orNull(row.Bytes, timed), orNull(row.Allocs, timed),
			orNull(ratio.Value, ratio.Value > 0), orNull(ratio.Low, ratio.bounded()), orNull(ratio.High, ratio.bounded()),
			ratio.Differs(), string(row.Problem),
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

package rich

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/internal/text"
)

const (
	openRows    = 25  // a longer trace is folded away
	mostRows    = 500 // of any table
	mostColumns = 120
	longestCell = 1000 // bytes
)

func traceTable(lang text.Language, trace core.Trace) string {
	markup := table(lang, headings(lang, "second", "event", "cell", "length", "heading"), len(trace), func(i int) []string {
		e := trace[i]
		event := e.Kind.In(lang)
		switch e.Kind {
		case core.Turned:
			event += " " + e.Side.In(lang)
		case core.Ended:
			event += ": " + e.Cause.In(lang)
		}
		return []string{strconv.Itoa(e.Second), event, e.Cell.String(), strconv.Itoa(e.Length), e.Heading.In(lang)}
	})
	if len(trace) > openRows {
		return folded(lang.Say("%v events", len(trace)), markup)
	}
	return markup
}

func countsTable(lang text.Language, c lab.Counts) string {
	return table(lang, headings(lang, "label", "count", "share", "first x"), len(c.Rows), func(i int) []string {
		r := c.Rows[i]
		return []string{r.Label, strconv.Itoa(r.Count), text.Share(r.Count, c.Total), strconv.Itoa(r.First)}
	})
}

func headings(lang text.Language, phrases ...text.Phrase) (words []string) {
	for _, phrase := range phrases {
		words = append(words, lang.Say(phrase))
	}
	return words
}

func sheetTable(lang text.Language, s lab.Sheet) string {
	return table(lang, s.Columns, len(s.Rows), func(i int) []string { return s.Rows[i] })
}

func table(lang text.Language, headings []string, rows int, row func(i int) []string) string {
	var b strings.Builder
	line := func(tag string, cells []string) {
		b.WriteString("<tr>")
		for _, cell := range cells[:min(len(cells), mostColumns)] {
			if len(cell) > longestCell {
				cell = strings.ToValidUTF8(cell[:longestCell], "") + "…"
			}
			fmt.Fprintf(&b, "<%s>%s</%[1]s>", tag, html.EscapeString(text.Visible(cell)))
		}
		b.WriteString("</tr>\n")
	}
	// Jupyter would take the text between two dollar signs for a formula.
	b.WriteString(`<table class="mathjax_ignore tex2jax_ignore"><thead>`)
	line("th", headings)
	b.WriteString("</thead><tbody>\n")
	for i := range min(rows, mostRows) {
		line("td", row(i))
	}
	b.WriteString("</tbody></table>\n")
	if rows > mostRows {
		b.WriteString("<p>" + lang.Say("The first %d of %d rows.", mostRows, rows) + "</p>\n")
	}
	if len(headings) > mostColumns {
		b.WriteString("<p>" + lang.Say("The first %d of %d columns.", mostColumns, len(headings)) + "</p>\n")
	}
	return b.String()
}

func folded(summary, markup string) string {
	return "<details><summary>" + summary + "</summary>\n" + markup + "</details>\n"
}

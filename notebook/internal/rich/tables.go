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

func traceTable(trace core.Trace) string {
	text := table([]string{"second", "event", "cell", "length", "heading"}, len(trace), func(i int) []string {
		e := trace[i]
		event := e.Kind.String()
		switch e.Kind {
		case core.Turned:
			event += " " + e.Side.String()
		case core.Ended:
			event += ": " + e.Cause.String()
		}
		return []string{strconv.Itoa(e.Second), event, e.Cell.String(), strconv.Itoa(e.Length), e.Heading.String()}
	})
	if len(trace) > openRows {
		return folded(fmt.Sprint(len(trace), " events"), text)
	}
	return text
}

func gamesTable(t lab.Table) string {
	return table([]string{t.Title, "seconds", "length", "cell", "cause"}, len(t.Rows), func(i int) []string {
		r := t.Rows[i]
		if r.Err != nil {
			return []string{r.Label, "", "", "", r.Err.Error()}
		}
		o := r.Outcome
		if o.Cause == core.Endless {
			return []string{r.Label, "", strconv.Itoa(o.Length), "", o.Cause.String()}
		}
		return []string{r.Label, strconv.Itoa(o.Seconds), strconv.Itoa(o.Length), o.Cell.String(), o.Cause.String()}
	})
}

func countsTable(c lab.Counts) string {
	return table([]string{"label", "count", "share", "first x"}, len(c.Rows), func(i int) []string {
		r := c.Rows[i]
		return []string{r.Label, strconv.Itoa(r.Count), text.Share(r.Count, c.Total), strconv.Itoa(r.First)}
	})
}

type sheet lab.Sheet

func (s sheet) HTML() string {
	return table(s.Columns, len(s.Rows), func(i int) []string { return s.Rows[i] })
}

func table(headings []string, rows int, row func(i int) []string) string {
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
		fmt.Fprintf(&b, "<p>The first %d of %d rows.</p>\n", mostRows, rows)
	}
	if len(headings) > mostColumns {
		fmt.Fprintf(&b, "<p>The first %d of %d columns.</p>\n", mostColumns, len(headings))
	}
	return b.String()
}

func folded(summary, markup string) string {
	return "<details><summary>" + summary + "</summary>\n" + markup + "</details>\n"
}

package rich

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/lab"
)

const (
	openRows = 25  // a longer trace is folded away
	mostRows = 500 // of any table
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
		return []string{r.Label, strconv.Itoa(o.Seconds), strconv.Itoa(o.Length), o.Cell.String(), o.Cause.String()}
	})
}

func table(headings []string, rows int, row func(i int) []string) string {
	var b strings.Builder
	line := func(tag string, cells []string) {
		b.WriteString("<tr>")
		for _, cell := range cells {
			fmt.Fprintf(&b, "<%s>%s</%[1]s>", tag, html.EscapeString(cell))
		}
		b.WriteString("</tr>\n")
	}
	b.WriteString("<table><thead>")
	line("th", headings)
	b.WriteString("</thead><tbody>\n")
	for i := range min(rows, mostRows) {
		line("td", row(i))
	}
	b.WriteString("</tbody></table>\n")
	if rows > mostRows {
		fmt.Fprintf(&b, "<p>The first %d of %d rows.</p>\n", mostRows, rows)
	}
	return b.String()
}

func folded(summary, markup string) string {
	return "<details><summary>" + summary + "</summary>\n" + markup + "</details>\n"
}

// Package rich turns the values of core, lab and draw into what Jupyter shows.
//
// Each comes as SVG and again as HTML. Jupyter does not trust a notebook that
// somebody else ran: it skips SVG outputs there, and strips svg, style and script
// elements from HTML. It keeps tables and images, so the HTML is an image whose
// address holds the SVG.
package rich

import (
	"encoding/base64"
	"fmt"
	"html"
	"strconv"
	"strings"

	"snakelab/core"
	"snakelab/core/draw"
	"snakelab/core/lab"
)

// Of returns the renderings of value by MIME type, all but text/plain. It returns
// nil for a value that has no picture, such as an invalid scenario, whose text
// says why.
func Of(value any) map[string]string {
	switch v := value.(type) {
	case draw.Picture:
		return bundle(v, "")
	case core.Frame:
		return bundle(draw.Frame(v), "")
	case core.Scenario:
		return bundle(draw.Start(v), "")
	case core.Trace:
		return bundle(draw.Trace(v), traceTable(v))
	case lab.Divergence:
		return bundle(draw.Divergence(v), "")
	case lab.Table:
		return bundle(draw.Sweep(v), "<details><summary>As a table</summary>\n"+gamesTable(v)+"</details>\n")
	}
	return nil
}

func bundle(p draw.Picture, after string) map[string]string {
	if p.Err() != nil || p.SVG() == "" {
		return nil
	}
	image := fmt.Sprintf(`<img alt="%s" src="data:image/svg+xml;base64,%s">`+"\n",
		html.EscapeString(p.Summary()), base64.StdEncoding.EncodeToString([]byte(p.SVG())))
	return map[string]string{"image/svg+xml": p.SVG(), "text/html": image + after}
}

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
		return fmt.Sprintf("<details><summary>%d events</summary>\n%s</details>\n", len(trace), text)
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

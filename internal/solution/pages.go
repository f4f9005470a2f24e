package solution

import (
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"snakelab/core/judge"
)

// unsafeInName matches what some system forbids in a file's name, and the separators of folders.
var unsafeInName = regexp.MustCompile(`[^\pL\pN\pM.+-]+`)

// addPage writes a row's report, under a name that no other has even where case is ignored.
func (c Class) addPage(r *row, others []row) error {
	if c.WritePage == nil || r.err != nil {
		return nil
	}
	name := []rune(strings.Trim(unsafeInName.ReplaceAllString(r.file, "_"), "._"))
	r.page = string(name[max(0, len(name)-60):]) + ".html" // 60 characters fit the 255 bytes of a name
	for strings.EqualFold(r.page, "index.html") || slices.ContainsFunc(others, func(o row) bool { return strings.EqualFold(o.page, r.page) }) {
		r.page = "_" + r.page
	}
	return c.WritePage(r.page, r.report.Page())
}

func (c Class) index(totals string, rows []row) string {
	var table strings.Builder
	for _, r := range rows {
		name := html.EscapeString(r.file)
		if r.page != "" {
			name = fmt.Sprintf(`<a href="%s">%s</a>`, url.PathEscape(r.page), name)
		}
		fmt.Fprintf(&table, "<tr><td>%s</td><td>%s</td></tr>\n", name, html.EscapeString(r.line))
	}
	body := fmt.Sprintf("<h1>snakelab check</h1>\n<pre>%s</pre>\n<table class=\"rows\">\n%s</table>", html.EscapeString(totals), &table)
	return judge.WebPage(c.Language(), "snakelab check", body)
}

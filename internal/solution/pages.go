package solution

import (
	"bytes"
	"html/template"
	"net/url"
	"regexp"
	"strings"
)

// A page is a row's link in the index.
type page struct{ File, Link, Summary string }

// unsafeInName matches what some system forbids in a file's name, and the separators of folders.
var unsafeInName = regexp.MustCompile(`[^\pL\pN\pM.+-]+`)

// addPage writes a row's report, under a name that no other has even where case is ignored.
func (s *Sheet) addPage(row Row, summary string) error {
	p := page{File: row.File, Summary: summary}
	defer func() { s.pages = append(s.pages, p) }()
	if row.Err != nil {
		return nil
	}
	name := []rune(strings.Trim(unsafeInName.ReplaceAllString(row.File, "_"), "._"))
	file := string(name[max(0, len(name)-60):]) + ".html" // 60 characters fit the 255 bytes of a name
	for s.taken[strings.ToLower(file)] {
		file = "_" + file
	}
	s.taken[strings.ToLower(file)], p.Link = true, url.PathEscape(file)
	return s.WritePage(file, row.Report.Page())
}

func (s *Sheet) writeIndex(totals string) error {
	var b bytes.Buffer
	if err := index.Execute(&b, struct {
		Language, Totals string
		Pages            []page
	}{s.language.String(), totals, s.pages}); err != nil {
		return err
	}
	return s.WritePage("index.html", b.String())
}

var index = template.Must(template.New("").Parse(`<!doctype html>
<html lang="{{.Language}}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>snakelab check</title>
<link rel="icon" href="data:,">
<style>
:root { color-scheme: light dark; }
body { margin: 0 auto; padding: 8px 20px; max-width: 60em; font: 16px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
pre { white-space: pre-wrap; }
td { padding: 4px 16px 4px 0; border-top: 1px solid #8884; vertical-align: top; }
</style>
<h1>snakelab check</h1>
<pre>{{.Totals}}</pre>
<table>
{{range .Pages}}<tr><td>{{if .Link}}<a href="{{.Link}}">{{.File}}</a>{{else}}{{.File}}{{end}}</td><td>{{.Summary}}</td></tr>
{{end}}</table>
</html>
`))

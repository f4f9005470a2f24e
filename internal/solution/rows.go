package solution

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"snakelab/core/judge"
	"snakelab/internal/text"
)

// A Sheet writes a class's rows as they come, and then the count of each mistake.
type Sheet struct {
	Format Format
	// WritePage, if set, is given a web page for each row, and at the end their index.
	WritePage func(name, html string) error

	out          io.Writer
	language     text.Language
	widest       int // of the files' names
	rows, passed int
	mistakes     map[string]int
	pages        []page
	taken        map[string]bool // their names, in lower case
}

// A Format is a way to write rows.
type Format int

// The formats.
const (
	Text Format = iota
	JSON
	CSV
)

// NewSheet returns a sheet of text, in the language of the options.
func NewSheet(out io.Writer, class Class, o Options) *Sheet {
	s := &Sheet{out: out, language: o.Language(), taken: map[string]bool{"index.html": true}, mistakes: map[string]int{}}
	for _, file := range class.files {
		s.widest = max(s.widest, text.Width(text.Visible(file)))
	}
	return s
}

// Add writes one row.
func (s *Sheet) Add(row Row) (err error) {
	r := row.Report
	var summary string
	var mistakes, obstacles []string
	if row.Err == nil {
		summary, mistakes = r.Summary(), r.Mistakes()
	} else {
		mistakes = []string{s.language.Say("not judged")}
		summary = mistakes[0] + ": " + s.language.Error(row.Err)
	}
	for _, obstacle := range r.Obstacles {
		obstacles = append(obstacles, obstacle.Name)
	}
	for _, mistake := range mistakes {
		s.mistakes[mistake]++
	}
	if s.rows++; r.Verdict == judge.Pass {
		s.passed++
	}
	line := summary
	if verdict := s.language.Say(text.Phrase(r.Verdict)); row.Err == nil && !strings.HasPrefix(summary, verdict) {
		line = verdict + ": " + summary
	}
	if s.WritePage != nil {
		if err := s.addPage(row, line); err != nil {
			return err
		}
	}

	switch {
	case s.Format == CSV:
		if s.rows == 1 {
			err = s.record("file", "verdict", "logic", "obstacles", "diagnosis", "mistakes", "summary", "input")
		}
		return cmp.Or(err, s.record(row.File, string(r.Verdict), string(r.Logic), strings.Join(obstacles, " "),
			strings.Join(r.Diagnosis.Names(), " "), strings.Join(mistakes, "; "), summary, r.Input))
	case s.Format == JSON && row.Err != nil:
		return json.NewEncoder(s.out).Encode(struct {
			File    string         `json:"file"`
			Verdict *judge.Verdict `json:"verdict"`
			Error   string         `json:"error"`
		}{row.File, nil, row.Err.Error()})
	case s.Format == JSON:
		_, err = fmt.Fprintln(s.out, r.JSON(row.File))
	default:
		_, err = fmt.Fprintf(s.out, "%s  %s\n", text.Pad(text.Visible(row.File), s.widest), text.Visible(line))
	}
	return err
}

// End closes the text with how many passed and the mistakes, commonest first. It reports whether all passed.
func (s *Sheet) End() (allPassed bool, err error) {
	totals := s.language.Say("%d of %d passed.", s.passed, s.rows) + "\n"
	for _, mistake := range slices.SortedFunc(maps.Keys(s.mistakes), func(a, b string) int {
		return cmp.Or(s.mistakes[b]-s.mistakes[a], cmp.Compare(a, b))
	}) {
		totals += fmt.Sprintf("%4d  %s\n", s.mistakes[mistake], text.Visible(mistake))
	}
	if s.Format == Text {
		_, err = io.WriteString(s.out, "\n"+totals)
	}
	if s.WritePage != nil && err == nil {
		err = s.writeIndex(totals)
	}
	return s.passed == s.rows, err
}

// record puts an apostrophe before a field that a spreadsheet would take for a formula.
func (s *Sheet) record(fields ...string) error {
	for i, field := range fields {
		if trimmed := strings.TrimLeft(field, " \t\r\n"); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
			fields[i] = "'" + field
		}
	}
	return csv.NewWriter(s.out).WriteAll([][]string{fields})
}

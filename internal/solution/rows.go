package solution

import (
	"cmp"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"snakelab/core/judge"
	"snakelab/internal/text"
)

// A row is the result for one file of a class.
type row struct {
	file     string
	report   judge.Report
	err      error // why there is no report
	mistakes []string
	summary  string
	line     string // the verdict and the summary
	page     string // the name of its page, if it has one
}

func (c Class) newRow(file string, report judge.Report, err error) row {
	l := c.Language()
	if err != nil {
		line := l.Say("not judged") + ": " + l.Error(err)
		return row{file: file, line: line, err: err, summary: line, mistakes: []string{l.Say("not judged")}}
	}
	r := row{file: file, line: report.Summary(), report: report, summary: report.Summary(), mistakes: report.Mistakes()}
	if verdict := l.Say(text.Phrase(report.Verdict)); !strings.HasPrefix(r.line, verdict) {
		r.line = verdict + ": " + r.line
	}
	return r
}

// write writes a row, whose file's name takes up the given width in text.
func (c Class) write(r row, isFirst bool, width int) (err error) {
	if c.Progress != nil {
		c.Progress("")
	}
	switch report := r.report; {
	case c.CSV:
		var obstacles []string
		for _, obstacle := range report.Obstacles {
			obstacles = append(obstacles, obstacle.Name)
		}
		if isFirst {
			err = c.record("file", "verdict", "logic", "obstacles", "diagnosis", "mistakes", "summary", "input")
		}
		return cmp.Or(err, c.record(r.file, string(report.Verdict), string(report.Logic), strings.Join(obstacles, " "),
			strings.Join(report.Diagnosis.Names(), " "), strings.Join(r.mistakes, "; "), r.summary, report.Input))
	case c.JSON && r.err != nil:
		return json.NewEncoder(c.Out).Encode(struct {
			File    string         `json:"file"`
			Verdict *judge.Verdict `json:"verdict"`
			Error   string         `json:"error"`
		}{r.file, nil, r.err.Error()})
	case c.JSON:
		_, err = fmt.Fprintln(c.Out, report.JSON(r.file))
	default:
		_, err = fmt.Fprintf(c.Out, "%s  %s\n", text.Pad(text.Visible(r.file), width), text.Visible(r.line))
	}
	return err
}

// record puts an apostrophe before a field that a spreadsheet would take for a formula.
func (c Class) record(fields ...string) error {
	for i, field := range fields {
		if trimmed := strings.TrimLeft(field, " \t\r\n"); trimmed != "" && strings.ContainsRune("=+-@", rune(trimmed[0])) {
			fields[i] = "'" + field
		}
	}
	return csv.NewWriter(c.Out).WriteAll([][]string{fields})
}

// conclude writes how many passed and the mistakes, commonest first, below the text and above the index.
func (c Class) conclude(rows []row) (allPassed bool, err error) {
	passed, counts := 0, map[string]int{}
	for _, r := range rows {
		if r.report.Verdict == judge.Pass {
			passed++
		}
		for _, mistake := range r.mistakes {
			counts[mistake]++
		}
	}
	totals := c.Language().Say("%d of %d passed.", passed, len(rows)) + "\n"
	for _, mistake := range slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		totals += fmt.Sprintf("%4d  %s\n", counts[mistake], text.Visible(mistake))
	}
	if !c.CSV && !c.JSON {
		_, err = fmt.Fprint(c.Out, "\n"+totals)
	}
	if c.WritePage != nil && err == nil {
		err = c.WritePage("index.html", c.index(totals, rows))
	}
	return passed == len(rows), err
}

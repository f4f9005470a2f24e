package main

import (
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"snakelab/bench"
)

// The template's fixed words say what a move costs. Every figure, and every
// claim that one engine beats another, comes from a method of report.
//
//go:embed report.md.tmpl
var reportTemplate string

var (
	sets      = []string{"deque", "mapset", "bitset"} // the engines that differ in their set alone
	mainCases = []string{"laps", "wander", "stairs", "crowded", "tangle", "coils"}
	works     = []string{"game", "map", "methods", "search", "sieve"} // timed both in a cell and compiled
)

// render executes one of the template's definitions, for a page that has the charts in the given folder.
func (r *report) render(name, chartFolder string) (string, error) {
	t, err := template.New("report").Funcs(template.FuncMap{
		"chart":     func(name string) string { return path.Join(chartFolder, name) },
		"list":      func(words ...string) []string { return words },
		"sets":      func() []string { return sets },
		"mainCases": func() []string { return mainCases },
		"works":     func() []string { return works },
		"allCases":  bench.CaseNames,
		"only":      only,
		"memory":    bench.Memory,
		"timePer":   func(seconds, count bench.Estimate) string { return bench.Duration(seconds.Value / count.Value) },
	}).Parse(reportTemplate)
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = t.ExecuteTemplate(&text, name, r)
	return text.String(), err
}

// only returns the rows of the named engines.
func only(result bench.Result, names ...string) bench.Result {
	return result.Where(func(row bench.Row) bool { return slices.Contains(names, row.Entrant) })
}

// A ratio prints as "25.3x (24.1 to 26.0)".
type ratio bench.Estimate

func (x ratio) String() string {
	if x.Low == 0 {
		return bench.Digits(x.Value) + "x"
	}
	return fmt.Sprintf("%sx (%s to %s)", bench.Digits(x.Value), bench.Digits(x.Low), bench.Digits(x.High))
}

// Case returns the rows of every engine on a case.
func (r *report) Case(name string) bench.Result {
	return r.Cases.Where(func(row bench.Row) bool { return row.Case == name })
}

// Game returns the row of an engine on a case.
func (r *report) Game(gameCase, engine string) (bench.Row, error) {
	return find(r.Cases, gameCase, engine)
}

// find returns a timed row that the report cannot do without.
func find(rows bench.Result, gameCase, engine string) (bench.Row, error) {
	i := slices.IndexFunc(rows, func(row bench.Row) bool { return row.Case == gameCase && row.Entrant == engine })
	if i < 0 {
		return bench.Row{}, fmt.Errorf("%s did not play %s", engine, gameCase)
	}
	if !rows[i].Timed() {
		return bench.Row{}, fmt.Errorf("%s on %s: %s", engine, gameCase, rows[i].Detail)
	}
	return rows[i], nil
}

// Speed says how many times as fast engine a is as b. It is the quotient of the times that the tables show.
func (r *report) Speed(gameCase, a, b string) (ratio, error) {
	rows := r.Cases
	if b == "cpp" {
		rows = r.Pairs[a]
	}
	x, errX := find(rows, gameCase, a)
	y, errY := find(rows, gameCase, b)
	if err := cmp.Or(errX, errY); err != nil {
		return ratio{}, err
	}
	paired := y.Against(x)
	return ratio(paired.Times(y.Seconds.Value / x.Seconds.Value / paired.Value)), nil
}

// Span gives the least and the greatest Speed.
func (r *report) Span(a, b string) (string, error) {
	return span(mainCases, func(gameCase string) (ratio, error) { return r.Speed(gameCase, a, b) })
}

// Slowdown says how many times as long a kind of work takes in a cell as compiled.
func (r *report) Slowdown(work string) (ratio, error) {
	return r.Quotient("Slowdown/work="+work+"/by=cell sec/op", "Slowdown/work="+work+"/by=compiler sec/op")
}

// SlowdownSpan gives the least and the greatest Slowdown.
func (r *report) SlowdownSpan() (string, error) { return span(works, r.Slowdown) }

// span writes the ends of some ratios as "from 2.10x (crowded) to 90.0x (laps)".
func span(names []string, ratioOf func(name string) (ratio, error)) (string, error) {
	values := make([]float64, len(names))
	for i, name := range names {
		estimate, err := ratioOf(name)
		if err != nil {
			return "", err
		}
		values[i] = estimate.Value
	}
	end := func(value float64) string {
		return fmt.Sprintf("%sx (%s)", bench.Digits(value), names[slices.Index(values, value)])
	}
	return "from " + end(slices.Min(values)) + " to " + end(slices.Max(values)), nil
}

// Fastest names the engines that none beats on a case.
func (r *report) Fastest(gameCase string) string {
	return "`" + strings.Join(r.Case(gameCase).Fastest(), "`, `") + "`"
}

const figuresBegin, figuresEnd = "<!-- figures -->", "<!-- end figures -->"

// picturesOf returns the folder in which a notebook keeps its pictures.
func picturesOf(notebook string) string { return strings.TrimSuffix(notebook, ".md") + ".pictures" }

// withFigures returns a notebook's text with a fresh figures block.
func (r *report) withFigures(notebook string) (string, error) {
	text, err := os.ReadFile(notebook)
	if err != nil {
		return "", err
	}
	before, rest, _ := strings.Cut(string(text), figuresBegin)
	_, after, ok := strings.Cut(rest, figuresEnd)
	if !ok {
		return "", fmt.Errorf("%s has no block from %s to %s", notebook, figuresBegin, figuresEnd)
	}
	figures, err := r.render("figures", filepath.Base(picturesOf(notebook)))
	return before + figuresBegin + "\n\n" + figures + "\n" + figuresEnd + after, err
}

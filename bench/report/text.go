package main

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"maps"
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
)

// render executes one of the template's definitions, for a page that has the charts in the given folder.
func (r *report) render(name, chartFolder string) (string, error) {
	t, err := template.New("report").Funcs(template.FuncMap{
		"chart":     func(name string) string { return path.Join(chartFolder, name) },
		"list":      func(words ...string) []string { return words },
		"sets":      func() []string { return sets },
		"mainCases": func() []string { return mainCases },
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
	return slices.DeleteFunc(slices.Clone(result), func(row bench.Row) bool { return !slices.Contains(names, row.Entrant) })
}

// A ratio prints as "25.3x (24.1 to 26.0)".
type ratio bench.Estimate

func (x ratio) String() string {
	if x.Low == 0 {
		return bench.Digits(x.Value) + "x"
	}
	return fmt.Sprintf("%sx (%s to %s)", bench.Digits(x.Value), bench.Digits(x.Low), bench.Digits(x.High))
}

// Case returns the figures of every engine on a case.
func (r *report) Case(name string) []bench.Figure {
	return slices.DeleteFunc(slices.Clone(r.figures), func(f bench.Figure) bool { return f.Case != name })
}

// Game returns the figure of an engine on a case.
func (r *report) Game(gameCase, engine string) (bench.Figure, error) {
	return find(r.figures, gameCase, engine)
}

// find returns a figure that the report cannot do without.
func find(figures []bench.Figure, gameCase, engine string) (bench.Figure, error) {
	i := slices.IndexFunc(figures, func(f bench.Figure) bool { return f.Case == gameCase && f.Entrant == engine })
	if i < 0 {
		return bench.Figure{}, fmt.Errorf("%s did not play %s", engine, gameCase)
	}
	if !figures[i].Timed() {
		return bench.Figure{}, fmt.Errorf("%s on %s: %s", engine, gameCase, figures[i].Detail)
	}
	return figures[i], nil
}

// Speed says how many times as fast engine a is as b. It is the quotient of the times that the tables show.
func (r *report) Speed(gameCase, a, b string) (ratio, error) {
	figures := r.figures
	if b == "cpp" {
		figures = r.Pairs[a].Figures()
	}
	x, errX := find(figures, gameCase, a)
	y, errY := find(figures, gameCase, b)
	if err := cmp.Or(errX, errY); err != nil {
		return ratio{}, err
	}
	paired := y.Against(x.Row)
	return ratio(paired.Times(y.Seconds.Value / x.Seconds.Value / paired.Value)), nil
}

// Span gives the least and the greatest Speed: "from 2.10x (crowded) to 90.0x (laps)".
func (r *report) Span(a, b string) (string, error) {
	speeds := map[string]float64{}
	for _, c := range mainCases {
		speed, err := r.Speed(c, a, b)
		if err != nil {
			return "", err
		}
		speeds[c] = speed.Value
	}
	return span(speeds), nil
}

// Works lists the kinds of work that were timed both in a cell and compiled.
func (r *report) Works() (works []string) {
	for key := range r.samples {
		if work, ok := strings.CutSuffix(key, "/by=cell sec/op"); ok {
			works = append(works, strings.TrimPrefix(work, "Slowdown/work="))
		}
	}
	slices.Sort(works)
	return works
}

// Slowdown says how many times as long a kind of work takes in a cell as compiled.
func (r *report) Slowdown(work string) (ratio, error) {
	return r.Quotient("Slowdown/work="+work+"/by=cell sec/op", "Slowdown/work="+work+"/by=compiler sec/op")
}

// SlowdownSpan gives the least and the greatest Slowdown.
func (r *report) SlowdownSpan() (string, error) {
	slowdowns := map[string]float64{}
	for _, work := range r.Works() {
		slowdown, err := r.Slowdown(work)
		if err != nil {
			return "", err
		}
		slowdowns[work] = slowdown.Value
	}
	if len(slowdowns) == 0 {
		return "", errors.New("no samples of Slowdown")
	}
	return span(slowdowns), nil
}

func span(values map[string]float64) string {
	names := slices.Sorted(maps.Keys(values))
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(values[a], values[b]) })
	least, most := names[0], names[len(names)-1]
	return fmt.Sprintf("from %sx (%s) to %sx (%s)", bench.Digits(values[least]), least, bench.Digits(values[most]), most)
}

// Fastest names the engines that none beats on a case.
func (r *report) Fastest(gameCase string) string {
	return "`" + strings.Join(bench.Fastest(r.Case(gameCase)), "`, `") + "`"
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

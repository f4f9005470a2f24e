package main

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
)

// The template's fixed words say what a move costs. Every figure, and every
// claim that one engine beats another, comes from a function below.
//
//go:embed report.md.tmpl
var reportTemplate string

var (
	sets      = []string{"deque", "mapset", "bitset"} // the engines that differ in their set alone
	mainCases = []string{"laps", "wander", "stairs", "crowded", "tangle"}
)

// render executes one of the template's definitions, for a page that has the charts in the given folder.
func render(name, chartFolder string, s *samples) ([]byte, error) {
	t, err := template.New("report").Funcs(template.FuncMap{
		"chart":     func(name string) string { return path.Join(chartFolder, name) },
		"list":      list,
		"span":      s.span,
		"sets":      func() []string { return sets },
		"mainCases": func() []string { return mainCases },
		"has":       func(parts ...string) bool { return s.find(parts...) != nil },
		"measured":  s.measured,
		"game":      s.game,
		"settings":  s.settings,
		"over":      series.over,
		"versus":    s.versus,
		"fastest":   s.fastest,
		"crossover": s.crossover,
	}).Parse(reportTemplate)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = t.ExecuteTemplate(&text, name, s.config)
	return text.Bytes(), err
}

// versus says how engine a fares against b: "beats deque on laps (3.10x) and ...".
func (s *samples) versus(a, b string) (string, error) {
	var wins, losses, ties []string
	for _, c := range mainCases {
		x, err := s.game(c, a)
		if err != nil {
			return "", err
		}
		y, err := s.game(c, b)
		if err != nil {
			return "", err
		}
		switch ratio := y.Median() / x.Median(); {
		case x.Beats(y.Series):
			wins = append(wins, fmt.Sprintf("%s (%sx)", c, threeDigits(ratio)))
		case y.Beats(x.Series):
			losses = append(losses, fmt.Sprintf("%s (%sx)", c, threeDigits(1/ratio)))
		default:
			ties = append(ties, c)
		}
	}
	var clauses []string
	for i, verb := range []string{"beats", "loses to", "cannot be told from"} {
		if cases := [][]string{wins, losses, ties}[i]; cases != nil {
			clauses = append(clauses, fmt.Sprintf("%s `%s` on %s", verb, b, list(cases)))
		}
	}
	return strings.Join(clauses, ", and "), nil
}

// fastest names the engines that no other beats on a case.
func (s *samples) fastest(gameCase string) (string, error) {
	engines := s.settings("Run", "engine")
	times := make([]series, len(engines))
	for i, e := range engines {
		var err error
		if times[i], err = s.game(gameCase, e); err != nil {
			return "", err
		}
	}
	var unbeaten []string
	for i, e := range engines {
		if !slices.ContainsFunc(times, func(other series) bool { return other.Beats(times[i].Series) }) {
			unbeaten = append(unbeaten, "`"+e+"`")
		}
	}
	return strings.Join(unbeaten, ", "), nil
}

// span gives the least and the greatest of a's speed over b's: "from 2.10x (crowded) to 90.0x (laps)".
func (s *samples) span(a, b string) (string, error) {
	ratios := map[string]float64{}
	for _, c := range mainCases {
		x, errX := s.game(c, a)
		y, errY := s.game(c, b)
		ratio, err := y.over(x)
		if err := cmp.Or(errX, errY, err); err != nil {
			return "", err
		}
		ratios[c] = ratio.Median()
	}
	byRatio := func(c, d string) int { return cmp.Compare(ratios[c], ratios[d]) }
	worst, best := slices.MinFunc(mainCases, byRatio), slices.MaxFunc(mainCases, byRatio)
	return fmt.Sprintf("from %sx (%s) to %sx (%s)", threeDigits(ratios[worst]), worst, threeDigits(ratios[best]), best), nil
}

// crossover says which of two engines wins at which lengths of BenchmarkLength.
func (s *samples) crossover(a, b string) (string, error) {
	var clauses []string
	lengths := s.settings("Length", "length")
	from, before := 0, ""
	for i, length := range lengths {
		x, errX := s.measured("sec/op", "Length", "length="+length, "engine="+a)
		y, errY := s.measured("sec/op", "Length", "length="+length, "engine="+b)
		if err := cmp.Or(errX, errY); err != nil {
			return "", err
		}
		verdict := "no difference is detected"
		if x.Beats(y.Series) {
			verdict = "`" + a + "` wins"
		} else if y.Beats(x.Series) {
			verdict = "`" + b + "` wins"
		}
		if verdict == before {
			clauses[len(clauses)-1] = fmt.Sprintf("%s from length %s to %s", verdict, lengths[from], length)
		} else {
			clauses, from, before = append(clauses, verdict+" at length "+length), i, verdict
		}
	}
	return list(clauses), nil
}

const figuresBegin, figuresEnd = "<!-- figures -->", "<!-- end figures -->"

// picturesOf returns the folder in which a notebook keeps its pictures.
func picturesOf(notebook string) string { return strings.TrimSuffix(notebook, ".md") + ".pictures" }

// withFigures returns a notebook's text with a fresh figures block.
func withFigures(notebook string, s *samples) ([]byte, error) {
	text, err := os.ReadFile(notebook)
	if err != nil {
		return nil, err
	}
	before, rest, _ := bytes.Cut(text, []byte(figuresBegin))
	_, after, ok := bytes.Cut(rest, []byte(figuresEnd))
	if !ok {
		return nil, fmt.Errorf("%s has no block from %s to %s", notebook, figuresBegin, figuresEnd)
	}
	figures, err := render("figures", filepath.Base(picturesOf(notebook)), s)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, "%s%s\n\n%s\n%s%s", before, figuresBegin, figures, figuresEnd, after), nil
}

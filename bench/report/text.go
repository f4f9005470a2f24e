package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/template"
)

// The template's fixed words say what a move costs. Every figure, and every
// claim that one engine beats another, comes from a function below.
//
//go:embed report.md.tmpl
var reportTemplate string

// A target is how many times faster than the C++ peer Scenario.Run should be.
type target struct {
	Case           string
	Required, Goal float64
}

var (
	targets = []target{{"laps", 25, 50}, {"wander", 7, 12}, {"stairs", 2.5, 4}}
	sets    = []string{"deque", "mapset", "bitset"} // the engines that differ in their set alone
)

func mainCases() []string {
	cases := make([]string, len(targets))
	for i, t := range targets {
		cases[i] = t.Case
	}
	return cases
}

// render executes one of the template's definitions.
func render(name string, s *samples) ([]byte, error) {
	t, err := template.New("report").Funcs(template.FuncMap{
		"targets":   func() []target { return targets },
		"sets":      func() []string { return sets },
		"mainCases": mainCases,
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
	for _, c := range mainCases() {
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

// crossover says from what length on engine a beats b in BenchmarkLength.
func (s *samples) crossover(a, b string) (string, error) {
	from := ""
	for _, length := range s.settings("Length", "length") {
		x, err := s.measured("sec/op", "Length", "length="+length, "engine="+a)
		if err != nil {
			return "", err
		}
		y, err := s.measured("sec/op", "Length", "length="+length, "engine="+b)
		if err != nil {
			return "", err
		}
		if !x.Beats(y.Series) {
			from = ""
		} else if from == "" {
			from = length
		}
	}
	if from == "" {
		return fmt.Sprintf("At the greatest length measured, `%s` is not seen to beat `%s`.", a, b), nil
	}
	return fmt.Sprintf("Of the lengths measured, `%s` beats `%s` from %s on.", a, b, from), nil
}

const figuresBegin, figuresEnd = "<!-- figures -->", "<!-- end figures -->"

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
	figures, err := render("figures", s)
	if err != nil {
		return nil, err
	}
	return fmt.Appendf(nil, "%s%s\n\n%s\n%s%s", before, figuresBegin, figures, figuresEnd, after), nil
}

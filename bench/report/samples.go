package main

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"snakelab/bench"
)

// samples is a file in Go's benchmark format.
type samples struct {
	config     map[string]string
	benchmarks []*benchmark // in order of first appearance
}

// A benchmark is all the rounds of one name.
type benchmark struct {
	parts  []string          // "Run", "case=laps", "n=100", "engine=grid"
	series map[string]series // by unit
}

// A series has the methods by which the template shows it.
type series struct{ bench.Series }

func readSamples(path string) (*samples, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	s := &samples{config: map[string]string{}}
	r := benchfmt.NewReader(bytes.NewReader(text), path)
	for r.Scan() {
		switch record := r.Result().(type) {
		case *benchfmt.SyntaxError:
			return nil, record
		case *benchfmt.Result:
			s.add(record)
		}
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	if len(s.benchmarks) == 0 {
		return nil, fmt.Errorf("%s holds no samples", path)
	}
	return s, nil
}

func (s *samples) add(r *benchfmt.Result) {
	for _, c := range r.Config {
		s.config[c.Key] = string(c.Value)
	}
	base, rest := r.Name.Parts()
	parts := []string{string(base)}
	for _, part := range rest {
		if setting, ok := strings.CutPrefix(string(part), "/"); ok { // else the CPU count
			parts = append(parts, setting)
		}
	}
	b := s.find(parts...)
	if b == nil {
		b = &benchmark{parts: parts, series: map[string]series{}}
		s.benchmarks = append(s.benchmarks, b)
	}
	for _, v := range r.Values {
		b.series[v.Unit] = series{append(b.series[v.Unit].Series, v.Value)}
	}
}

// find returns the first benchmark whose name has all the parts, or nil.
func (s *samples) find(parts ...string) *benchmark {
	for _, b := range s.benchmarks {
		if !slices.ContainsFunc(parts, func(p string) bool { return !slices.Contains(b.parts, p) }) {
			return b
		}
	}
	return nil
}

// measured returns a series that the report cannot do without.
func (s *samples) measured(unit string, parts ...string) (series, error) {
	if b := s.find(parts...); b != nil && b.series[unit].Series != nil {
		return b.series[unit], nil
	}
	return series{}, fmt.Errorf("no samples of %s in %s", strings.Join(parts, "/"), unit)
}

// game returns the times that an engine took on one of BenchmarkRun's cases.
func (s *samples) game(gameCase, engine string) (series, error) {
	return s.measured("sec/op", "Run", "case="+gameCase, "engine="+engine)
}

// settings lists the values that key takes in the benchmarks called base.
func (s *samples) settings(base, key string) (values []string) {
	for _, b := range s.benchmarks {
		for _, part := range b.parts {
			if value, ok := strings.CutPrefix(part, key+"="); ok && b.parts[0] == base && !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values
}

// over divides x by y round by round, which cancels what slowed both in a round.
func (x series) over(y series) (series, error) {
	if len(x.Series) != len(y.Series) {
		return series{}, fmt.Errorf("cannot pair %d rounds with %d", len(x.Series), len(y.Series))
	}
	ratios := slices.Clone(x.Series)
	for i := range ratios {
		ratios[i] /= y.Series[i]
	}
	return series{ratios}, nil
}

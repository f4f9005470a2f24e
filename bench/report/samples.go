package main

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/perf/benchfmt"

	"snakelab/bench"
)

var (
	processorCount = regexp.MustCompile(`-\d+$`)
	peerMemory     = regexp.MustCompile(`(/engine=cpp.* ns/op).*`) // it would be the pipe's, not the peer's
)

// readSamples starts a report from a file in Go's benchmark format.
func readSamples(path string) (*report, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := &report{Config: map[string]string{}, samples: map[string][]float64{}, raw: string(text)}
	reader := benchfmt.NewReader(strings.NewReader(r.raw), path)
	for reader.Scan() {
		switch record := reader.Result().(type) {
		case *benchfmt.SyntaxError:
			return nil, record
		case *benchfmt.Result:
			for _, c := range record.Config {
				r.Config[c.Key] = string(c.Value)
			}
			for _, v := range record.Values {
				key := processorCount.ReplaceAllString(record.Name.String(), "") + " " + v.Unit
				r.samples[key] = append(r.samples[key], v.Value)
			}
		}
	}
	return r, reader.Err()
}

// allSamples adds the engines' rounds to the samples of go test.
func (r *report) allSamples() string {
	all := r.raw + r.Cases.Raw() + r.Lengths.Raw() + r.Sizes.Raw()
	for _, name := range slices.Sorted(maps.Keys(r.Pairs)) {
		all += strings.ReplaceAll(peerMemory.ReplaceAllString(r.Pairs[name].Raw(), "$1"), "BenchmarkRun/", "BenchmarkPair/of="+name+"/")
	}
	return all
}

// Has reports whether there are samples under a key such as "Parse sec/op".
func (r *report) Has(key string) bool { return r.samples[key] != nil }

// Mean summarizes the samples under a key, which the report cannot do without.
func (r *report) Mean(key string) (bench.Estimate, error) {
	if !r.Has(key) {
		return bench.Estimate{}, fmt.Errorf("no samples of %s", key)
	}
	return bench.Summarize(r.samples[key]), nil
}

// Time is the time of a benchmark's op, with its interval.
func (r *report) Time(name string) (string, error) {
	mean, err := r.Mean(name + " sec/op")
	return mean.Time(), err
}

// Quotient divides the samples under one key by those under another, round by round.
func (r *report) Quotient(above, below string) (ratio, error) {
	xs, ys := r.samples[above], r.samples[below]
	if len(xs) == 0 || len(xs) != len(ys) {
		return ratio{}, fmt.Errorf("cannot pair %d samples of %s with %d of %s", len(xs), above, len(ys), below)
	}
	quotients := make([]float64, len(xs))
	for i := range xs {
		quotients[i] = xs[i] / ys[i]
	}
	return ratio(bench.Summarize(quotients)), nil
}

package bench

import (
	"slices"

	"golang.org/x/perf/benchmath"
)

// Median returns the middle value. Like the other methods, it needs at least one value.
func (x Series) Median() float64 { return x.summary().Center }

// Interval returns the median's 95% confidence interval, which is infinite below 6 rounds.
func (x Series) Interval() (low, high float64) {
	s := x.summary()
	return s.Lo, s.Hi
}

// Spread returns the interval as benchstat prints it after "±": "3%", or "∞".
func (x Series) Spread() string { return x.summary().PctRangeString() }

// Beats reports whether x is smaller than y by benchstat's test.
func (x Series) Beats(y Series) bool {
	c := x.compare(y)
	return c.P <= c.Alpha && x.Median() < y.Median()
}

func (x Series) summary() benchmath.Summary { return benchmath.AssumeNothing.Summary(x.sample(), 0.95) }

func (x Series) compare(y Series) benchmath.Comparison {
	return benchmath.AssumeNothing.Compare(x.sample(), y.sample())
}

func (x Series) sample() *benchmath.Sample {
	return benchmath.NewSample(slices.Clone(x), &benchmath.DefaultThresholds) // it sorts in place
}

package bench

import (
	"math"
	"slices"
)

const (
	// A sample that takes this many times as long as its games usually do was paused.
	pauseFactor = 2.5

	// What the placement of code can do to a ratio unseen, which each interval is widened by.
	placementOfCopies = 0.01 // when both sides are copies, which lie in every place, and played the very same games
	placementOfOthers = 0.1  // otherwise
)

// An Estimate is a value with its 95% confidence interval, which after a single round is from 0 to infinity.
type Estimate struct{ Value, Low, High float64 }

// Differs reports whether the interval of a ratio excludes 1.
func (e Estimate) Differs() bool { return e.Low > 1 || e.High < 1 }

// Times returns the estimate multiplied by a constant.
func (e Estimate) Times(factor float64) Estimate {
	return Estimate{e.Value * factor, e.Low * factor, e.High * factor}
}

func (e Estimate) inverse() Estimate { return Estimate{1 / e.Value, 1 / e.High, 1 / e.Low} }

func (e Estimate) bounded() bool { return e.Low > 0 }

// Summarize returns the geometric mean of independent values, with Student's interval.
func Summarize(values []float64) Estimate { return fromLogs(logMean(values)) }

func fromLogs(mean, margin float64) Estimate {
	return Estimate{math.Exp(mean), math.Exp(mean - margin), math.Exp(mean + margin)}
}

// logMean returns the mean of the logarithms, and half the width of its 95% interval.
func logMean(values []float64) (mean, margin float64) {
	n, squares := float64(len(values)), 0.0
	for _, x := range values {
		mean += math.Log(x) / n
	}
	if len(values) < 2 {
		return mean, math.Inf(1)
	}
	for _, x := range values {
		squares += (math.Log(x) - mean) * (math.Log(x) - mean)
	}
	return mean, student(len(values)-1) * math.Sqrt(squares/(n-1)/n)
}

// student returns the 97.5th percentile of Student's t distribution, to within 0.5%.
func student(degrees int) float64 {
	if few := []float64{12.71, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262}; degrees <= len(few) {
		return few[degrees-1]
	}
	return 1.96 + 2.6/float64(degrees)
}

// Against returns the row's time divided by that of another timed row of its case.
//
// Each round gives a ratio of total times, in which a cost that comes only now and then counts
// in full, as it would not in a median. Blocks in which either side was paused are left out,
// unless the pauses clearly fall on one side: then they are its own, and not the machine's.
func (row Row) Against(base Row) Estimate {
	ours, theirs := row.timings(), base.timings()
	var quiet, whole, excess []float64
	for round := range row.Rounds {
		unpaused := func(i int) bool { return !ours.paused(round, i) && !theirs.paused(round, i) }
		quiet = append(quiet, ours.perGame(round, unpaused)/theirs.perGame(round, unpaused))
		whole = append(whole, ours.perGame(round, everySample)/theirs.perGame(round, everySample))
		excess = append(excess, whole[round]/quiet[round])
	}
	mean, margin := logMean(quiet)
	if mean2, margin2 := logMean(excess); math.Abs(mean2) > 2*margin2 { // twice the margin, which chance all but never reaches
		mean, margin = logMean(whole)
	}
	if min(row.Copies, base.Copies) > 1 && row.SweepGames == base.SweepGames {
		return fromLogs(mean, margin+placementOfCopies)
	}
	return fromLogs(mean, margin+placementOfOthers)
}

// seconds returns the time of a game in each round, without the pauses.
func (row Row) seconds() []float64 {
	t := row.timings()
	seconds := make([]float64, len(row.Rounds))
	for round := range seconds {
		seconds[round] = t.perGame(round, func(i int) bool { return !t.paused(round, i) })
	}
	return seconds
}

// timings are a row's samples, with the usual time of each sample of a sweep.
type timings struct {
	Row
	usual []float64
}

func (row Row) timings() timings {
	all, usual := slices.Concat(row.Rounds...), make([]float64, row.SweepSamples)
	for block := range usual {
		var repeats []float64
		for i := block; i < len(all); i += len(usual) {
			repeats = append(repeats, max(all[i], 1e-9)) // a coarse clock may not have moved
		}
		slices.Sort(repeats)
		usual[block] = repeats[len(repeats)/4] // on a busy machine the median may be a pause
	}
	return timings{row, usual}
}

func (t timings) paused(round, i int) bool {
	return t.Rounds[round][i] > pauseFactor*t.usual[i%len(t.usual)]
}

func everySample(int) bool { return true }

// perGame returns the time of a game in a round. The kept samples say how much slower than usual
// the round was, so it does not matter whether those left out held long games or short ones.
func (t timings) perGame(round int, keep func(i int) bool) float64 {
	took, usual := 0.0, 0.0
	for i, seconds := range t.Rounds[round] {
		if keep(i) {
			took, usual = took+seconds, usual+t.usual[i%len(t.usual)]
		}
	}
	if usual == 0 {
		return t.perGame(round, everySample)
	}
	return max(took, 1e-9) / usual * sum(t.usual) / float64(t.SweepGames)
}

func sum[T ~int64 | float64](values []T) (total T) {
	for _, x := range values {
		total += x
	}
	return total
}

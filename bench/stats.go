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
func (e Estimate) Differs() bool { return e.bounded() && (e.Low > 1 || e.High < 1) }

// Times returns the estimate multiplied by a constant.
func (e Estimate) Times(factor float64) Estimate {
	return Estimate{e.Value * factor, e.Low * factor, e.High * factor}
}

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
	quiet, whole := quotients(row.perGame(row, base), base.perGame(row, base)), quotients(row.perGame(), base.perGame())
	mean, margin := logMean(quiet)
	if mean2, margin2 := logMean(quotients(whole, quiet)); math.Abs(mean2) > 2*margin2 { // twice the margin, which chance all but never reaches
		mean, margin = logMean(whole)
	}
	if min(row.Copies, base.Copies) > 1 && row.SweepGames == base.SweepGames {
		return fromLogs(mean, margin+placementOfCopies)
	}
	return fromLogs(mean, margin+placementOfOthers)
}

// quotients divides one list by another, which is as long.
func quotients(above, below []float64) []float64 {
	list := slices.Clone(above)
	for i := range list {
		list[i] /= below[i]
	}
	return list
}

// perGame returns the time of a game in each round, without the blocks in which one of the sides was paused.
// The other samples say how much slower than usual the round was, so it does not matter whether those left
// out held long games or short ones. A round that has no others counts whole.
func (row Row) perGame(sides ...Row) (seconds []float64) {
	usual, paused := row.usual(), make([]bool, len(slices.Concat(row.Rounds...)))
	for _, side := range sides {
		itsUsual := side.usual()
		for i, took := range slices.Concat(side.Rounds...) {
			paused[i] = paused[i] || took > pauseFactor*itsUsual[i%len(itsUsual)]
		}
	}
	for _, round := range row.Rounds {
		took, expected, allPaused := 0.0, 0.0, !slices.Contains(paused[:len(round)], false)
		for i, sample := range round {
			if !paused[i] || allPaused {
				took, expected = took+sample, expected+usual[i%len(usual)]
			}
		}
		seconds, paused = append(seconds, max(took, 1e-9)/expected*sum(usual)/float64(row.SweepGames)), paused[len(round):]
	}
	return seconds
}

// usual returns the usual time of each sample of a sweep.
func (row Row) usual() []float64 {
	all, usual := slices.Concat(row.Rounds...), make([]float64, row.SweepSamples)
	for block := range usual {
		var repeats []float64
		for i := block; i < len(all); i += len(usual) {
			repeats = append(repeats, max(all[i], 1e-9)) // a coarse clock may not have moved
		}
		slices.Sort(repeats)
		usual[block] = repeats[len(repeats)/4] // on a busy machine the median may be a pause
	}
	return usual
}

func sum[T ~int64 | float64](values []T) (total T) {
	for _, x := range values {
		total += x
	}
	return total
}

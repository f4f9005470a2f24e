package bench

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"
	"time"
)

const (
	// A sample is shorter than the system's time slice, so that most escape other
	// programs. A coarse clock, such as a browser's, makes it longer.
	shortestSample = 400 * time.Microsecond
	ticksInSample  = 20

	// Entrants whose speeds are within this factor play the very same games in a block.
	likeSpeed = 2.5

	// largeBoard is the side past which a board may not outlast the others' samples, in the caches or in a sync.Pool.
	largeBoard = 100
)

// A trial times the entrants on one case. In a block each takes one sample, and a sweep
// is as many blocks as take the slowest through the games. A much faster one goes
// through them several times meanwhile, so that its samples are as long and as warm:
//
//	block      1       2       3
//	deque      ab      cd      ef
//	mapset     ab      cd      ef
//	bitset     abcdef  abcdef  abcdef
type trial struct {
	Case
	want    []int // the right answers
	garbage *collector
	runners []*runner
	played  int // blocks, in all
}

// newTrial returns a trial that fills in the first rows, one for each entrant.
func newTrial(c Case, entrants []Entrant, rows Result, garbage *collector) *trial {
	t := &trial{Case: c, garbage: garbage}
	for _, s := range c.Games {
		t.want = append(t.want, s.Run().Seconds)
	}
	for i, e := range entrants {
		t.runners = append(t.runners, t.newRunner(e, &rows[i], !slices.ContainsFunc(entrants, Entrant.isFunction)))
	}
	return t
}

// dropRetired reports whether any runner is left.
func (t *trial) dropRetired() bool {
	t.runners = slices.DeleteFunc(t.runners, (*runner).retired)
	return len(t.runners) > 0
}

// calibrate decides how many blocks a sweep has, and how many games each runner plays in it.
func (t *trial) calibrate(ctx context.Context, sampleTime time.Duration) {
	for again := range 3 { // a short pass may fall into a bad moment as a whole
		for _, r := range t.runners {
			if again == 0 || r.pass < 150*sampleTime {
				r.calibrate(ctx, sampleTime)
			}
		}
	}
	if !t.dropRetired() || ctx.Err() != nil {
		return
	}
	slices.SortStableFunc(t.runners, func(a, b *runner) int { return cmp.Compare(b.pass, a.pass) })
	slowest, passes := t.runners[0].pass, 0
	for i, r := range t.runners {
		if i == 0 || float64(t.runners[i-1].pass) > likeSpeed*float64(r.pass) {
			passes = int(max(slowest, sampleTime) / r.pass)
		}
		r.SweepGames, r.SweepSamples = passes*len(t.Games), min(len(t.Games), max(1, int(slowest/sampleTime)))
	}
}

// playRound plays whole sweeps, and at least one, until the samples add up to about the given time.
func (t *trial) playRound(ctx context.Context, duration time.Duration) {
	for _, r := range t.runners {
		r.Rounds = append(r.Rounds, nil)
		r.play(len(t.Games)-1, 1) // untimed, since other cases have been played meanwhile
	}
	for t.dropRetired() {
		var sweep time.Duration
		for block := range t.runners[0].SweepSamples {
			rand.Shuffle(len(t.runners), func(i, j int) { t.runners[i], t.runners[j] = t.runners[j], t.runners[i] })
			for _, r := range t.runners {
				if ctx.Err() != nil {
					return
				}
				r.useCopy(t.played)
				first, next := block*r.SweepGames/r.SweepSamples, (block+1)*r.SweepGames/r.SweepSamples
				if r.Size > largeBoard {
					r.play(first+len(t.Games)-1, 1)
				}
				took, round := r.play(first, next-first), &r.Rounds[len(r.Rounds)-1]
				*round, sweep = append(*round, took.Seconds()), sweep+took
			}
			t.played++
		}
		if duration -= sweep; duration < sweep/2 {
			return
		}
	}
}

// clockTick returns the smallest step that the clock takes.
func clockTick() time.Duration {
	tick := time.Hour
	for range 3 {
		began, step := now(), time.Duration(0)
		for step == 0 {
			step = now() - began
		}
		tick = min(tick, step)
	}
	return tick
}

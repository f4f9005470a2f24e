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
	runners []*runner
	games   int
	blocks  int // in a sweep
	played  int // blocks, in all
}

// newTrial returns a trial that fills in the first rows, one for each entrant.
func newTrial(c Case, entrants []Entrant, rows Result, unpack bool, garbage *collector) *trial {
	answers := make([]int, len(c.Games))
	for i, s := range c.Games {
		answers[i] = s.Run().Seconds
	}
	t := &trial{games: len(c.Games)}
	for i, e := range entrants {
		r := &runner{Row: &rows[i], entrant: e, games: c, want: answers, garbage: garbage}
		r.load(unpack)
		t.runners = append(t.runners, r)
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
	slowest := t.runners[0].pass
	t.blocks = min(t.games, max(1, int(slowest/sampleTime)))
	passes := 0
	for i, r := range t.runners {
		if i == 0 || float64(t.runners[i-1].pass) > likeSpeed*float64(r.pass) {
			passes = int(max(slowest, sampleTime) / r.pass)
		}
		r.SweepGames, r.SweepSamples = passes*t.games, t.blocks
	}
}

// playRound plays whole sweeps, and at least one, until the samples add up to about the given time.
func (t *trial) playRound(ctx context.Context, duration time.Duration) {
	for _, r := range t.runners {
		r.startRound()
	}
	for t.dropRetired() {
		var sweep time.Duration
		for block := range t.blocks {
			rand.Shuffle(len(t.runners), func(i, j int) { t.runners[i], t.runners[j] = t.runners[j], t.runners[i] })
			for _, r := range t.runners {
				if ctx.Err() != nil {
					return
				}
				r.useCopy(t.played)
				sweep += r.sample(block)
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

package bench

import (
	"context"
	"runtime"
	"time"

	"snakelab/core"
	"snakelab/core/engine"
)

// largeBoard is the side past which a board may not outlast the others' samples, in the caches or in a sync.Pool.
const largeBoard = 100

// The garbage collector would slow whoever happened to be playing, so it is run between samples,
// after mostGarbage bytes. At gcPercent it starts by itself only if one sample makes far more.
const (
	mostGarbage = 16 << 20
	gcPercent   = 1000
)

// A collector counts the bytes of garbage since it last ran.
type collector float64

func (c *collector) add(bytes float64) {
	if *c += collector(bytes); *c > mostGarbage {
		runtime.GC()
		*c = 0
	}
}

// A runner plays one entrant's games of one case, and fills in its row.
type runner struct {
	*Row
	entrant Entrant
	games   Case
	answers []int
	garbage *collector
	plays   []engine.Play
	current func(core.Scenario) int // the copy of the function that plays this round
	pass    time.Duration           // about how long it takes to play each game once
}

// load prepares a play for each game. An engine may get them unpacked.
func (r *runner) load(unpack bool) {
	e := r.entrant
	builtIn, _ := engine.Named(e.Name) // the plan is valid, so this is there if it is needed
	for _, s := range r.games.Games {
		play := func() (core.Outcome, error) { return builtIn.Try(s) }
		if e.isFunction() {
			r.current = e.functions()[0]
			play = func() (core.Outcome, error) { return core.Outcome{Seconds: r.current(s)}, nil }
		} else if unpack && e.Timer == nil {
			var err error
			if play, err = builtIn.Load(s); err != nil {
				r.refuse(err)
			}
		}
		r.plays = append(r.plays, play)
	}
}

func (r *runner) retired() bool { return r.Problem != "" }

func (r *runner) retire(f fault) { r.Problem, r.Detail, r.Rounds = f.problem, f.detail, nil }

func (r *runner) refuse(err error) { r.retire(fault{refused, r.Language.Error(err)}) }

// calibrate finds the time of a pass, and what a warm game allocates. It plays
// twice, and takes the lesser figures: a pause or a first allocation only adds.
func (r *runner) calibrate(ctx context.Context, sampleTime time.Duration) {
	r.play(0, 1)
	for stride := 1; !r.retired() && ctx.Err() == nil; stride *= 4 {
		games := max(1, stride/len(r.plays)) * len(r.plays)
		took := make([]time.Duration, (games+stride-1)/stride)
		for try := range 2 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for i := 0; i < len(took) && ctx.Err() == nil; i++ {
				if d := r.play(i*stride, min(stride, games-i*stride)); try == 0 || d < took[i] {
					took[i] = d
				}
			}
			runtime.ReadMemStats(&after)
			if bytes := float64((after.TotalAlloc - before.TotalAlloc) / uint64(games)); try == 0 || bytes < r.Bytes {
				r.Bytes, r.Allocs = bytes, float64((after.Mallocs-before.Mallocs)/uint64(games))
			}
		}
		if total := sum(took); total >= time.Duration(len(took))*sampleTime/8 {
			r.pass = max(1, total/time.Duration(games/len(r.plays)))
			return
		}
	}
}

// startRound moves on to the next copy of a function, and warms it with an untimed game.
func (r *runner) startRound(round int) {
	if copies := r.entrant.functions(); len(copies) > 0 {
		r.current, r.Copies = copies[round%len(copies)], min(round+1, len(copies))
	}
	if r.play(len(r.plays)-1, 1); !r.retired() {
		r.Rounds = append(r.Rounds, nil)
	}
}

// sample times the runner's games of one block of a sweep.
func (r *runner) sample(block int) {
	first, next := block*r.SweepGames/r.SweepSamples, (block+1)*r.SweepGames/r.SweepSamples
	if r.Size > largeBoard {
		r.play(first+len(r.plays)-1, 1)
	}
	if took := r.play(first, next-first); !r.retired() {
		round := &r.Rounds[len(r.Rounds)-1]
		*round = append(*round, took.Seconds())
	}
}

// play times count games. It looks at every answer, so none can be optimised away or go wrong later.
func (r *runner) play(first, count int) time.Duration {
	if r.retired() {
		return 0
	}
	i := first % len(r.plays)
	if r.entrant.Timer != nil {
		took, err := r.entrant.Timer(r.games, i, count)
		if err != nil {
			r.refuse(err)
		}
		return took
	}
	defer func() {
		if cause := recover(); cause != nil {
			r.retire(fault{panics, r.Language.Say("While it was timed, %s panicked on game %d of %s: %s", r.Entrant, i+1, r.Case, describePanic(cause))})
		}
	}()
	defer r.garbage.add(r.Bytes * float64(count))
	began := now()
	for range count {
		if got, err := r.plays[i](); err != nil {
			r.refuse(err)
			return 0
		} else if got.Seconds != r.answers[i] {
			r.retire(fault{wrongAnswer, r.Language.Say("While it was timed, %s answered %d to game %d of %s, whose answer is %d.",
				r.Entrant, got.Seconds, i+1, r.Case, r.answers[i])})
			return 0
		}
		if i++; i == len(r.plays) {
			i = 0
		}
	}
	return now() - began
}

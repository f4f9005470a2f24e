package bench

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"snakelab/core"
	"snakelab/core/engine"
)

// The garbage collector would slow whoever happened to be playing, so it is run between samples,
// after mostGarbage bytes. At gcPercent it starts by itself only if one sample makes far more.
const (
	mostGarbage = 32 << 20
	gcPercent   = 2000
)

// A collector counts the bytes of garbage since it last ran.
type collector float64

func (c *collector) add(bytes float64) {
	if *c += collector(bytes); *c > mostGarbage {
		c.collect()
	}
}

func (c *collector) collect() {
	runtime.GC()
	*c = 0
}

// A runner plays one entrant's games of a trial, and fills in its row.
type runner struct {
	*Row
	*trial
	entrant Entrant
	answer  func(game int) (core.Outcome, error)
	current func(core.Scenario) int // the copy of the function that plays this block
	pass    time.Duration           // about how long it takes to play each game once
}

// newRunner prepares an entrant's answer. All read the same games in the same memory, unless engines get them unpacked.
func (t *trial) newRunner(e Entrant, row *Row, unpack bool) *runner {
	r, games := &runner{Row: row, trial: t, entrant: e}, t.Games
	builtIn, _ := engine.Named(e.Name) // the plan is valid, so this is there if it is needed
	switch r.Copies = len(e.functions()); {
	case r.Copies > 0:
		r.answer = func(i int) (core.Outcome, error) { return core.Outcome{Seconds: r.current(games[i])}, nil }
	case !unpack:
		r.answer = func(i int) (core.Outcome, error) { return builtIn.Try(games[i]) }
	case e.Timer == nil:
		plays := make([]engine.Play, len(games))
		for i, s := range games {
			var err error
			plays[i], err = builtIn.Load(s)
			r.refuse(err)
		}
		r.answer = func(i int) (core.Outcome, error) { return plays[i]() }
	}
	return r
}

func (r *runner) retired() bool { return r.Problem != "" }

// refuse retires the runner if there is an error.
func (r *runner) refuse(err error) {
	if err != nil {
		r.Fault = Fault{refused, r.Language.Error(err)}
	}
}

// calibrate finds the time of a pass, and what a warm game allocates. It plays
// twice, and takes the lesser figures: a pause or a first allocation only adds.
func (r *runner) calibrate(ctx context.Context, sampleTime time.Duration) {
	for turn := range max(1, r.Copies) {
		r.useCopy(turn)
		r.play(0, 1)
	}
	for stride := 1; !r.retired() && ctx.Err() == nil; stride *= 4 {
		games := max(1, stride/len(r.want)) * len(r.want)
		took := make([]time.Duration, (games+stride-1)/stride)
		for try := range 2 {
			if r.Bytes*float64(games) > mostGarbage/32 { // fresh pages are slow, so reuse those of the last try
				r.garbage.collect()
			}
			r.play(0, 1) // a collection may have emptied a sync.Pool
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
			pass := max(1, total/time.Duration(games/len(r.want)))
			r.pass = min(pass, cmp.Or(r.pass, pass))
			return
		}
	}
}

func (r *runner) useCopy(turn int) {
	if r.Copies > 0 {
		r.current = r.entrant.functions()[turn%r.Copies]
	}
}

// play times count games. It looks at every answer, so none can be optimised away or go wrong later.
func (r *runner) play(first, count int) time.Duration {
	if r.retired() {
		return 0
	}
	i := first % len(r.want)
	if r.entrant.Timer != nil {
		took, err := r.entrant.Timer(r.trial.Case, i, count)
		r.refuse(err)
		return took
	}
	defer func() {
		if cause := recover(); cause != nil {
			r.Fault = Fault{panics, r.Language.Say("While it was timed, %s panicked on game %d of %s: %s", r.Entrant, i+1, r.Name, describePanic(cause))}
		}
	}()
	defer r.garbage.add(r.Bytes * float64(count))
	began := now()
	for range count {
		if got, err := r.answer(i); err != nil {
			r.refuse(err)
			return 0
		} else if got.Seconds != r.want[i] {
			r.Fault = Fault{wrongAnswer, r.Language.Say("While it was timed, %s answered %d to game %d of %s, whose answer is %d.",
				r.Entrant, got.Seconds, i+1, r.Name, r.want[i])}
			return 0
		}
		if i++; i == len(r.want) {
			i = 0
		}
	}
	return now() - began
}

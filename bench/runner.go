package bench

import (
	"fmt"
	"runtime"
	"sync/atomic"
	"time"

	"snakelab/core/engine"
)

// sampleTime is about how long an entrant plays for one sample, unless a single pass
// through the games takes longer. It always plays whole passes, so all play the same games.
const sampleTime = 50 * time.Millisecond

// A runner fills one row.
type runner struct {
	Row
	plays  []engine.Play
	want   []int
	passes int // through all the plays, for one sample
	stop   *atomic.Bool
}

// A fault is a row's Problem and Detail. The zero one is none.
type fault struct{ problem, detail string }

func refusal(err error) fault { return fault{"refused", err.Error()} }

func (r *runner) retire(f fault) {
	r.Row = Row{Case: r.Case, Size: r.Size, Entrant: r.Entrant, Problem: f.problem, Detail: f.detail}
}

func (r *runner) active() bool { return r.Problem == "" && !r.stop.Load() }

// warmUp finds how many passes make a sample.
func (r *runner) warmUp() {
	for r.passes = 1; r.active(); r.passes *= 4 {
		if took := r.play(); took > sampleTime/8 {
			r.passes = max(1, int(float64(r.passes)*float64(sampleTime)/float64(took)))
			return
		}
	}
}

func (r *runner) sample() {
	if !r.active() {
		return
	}
	var before, after runtime.MemStats
	runtime.GC() // or this entrant would pay for the last one's garbage
	runtime.ReadMemStats(&before)
	took := r.play()
	runtime.ReadMemStats(&after)
	if r.active() {
		r.Plays = r.passes * len(r.plays)
		r.Seconds = append(r.Seconds, took.Seconds()/float64(r.Plays))
		r.Bytes = append(r.Bytes, float64((after.TotalAlloc-before.TotalAlloc)/uint64(r.Plays)))
		r.Allocs = append(r.Allocs, float64((after.Mallocs-before.Mallocs)/uint64(r.Plays)))
	}
}

// play times the passes. It looks at every answer, so none can be optimised away or go wrong later.
func (r *runner) play() time.Duration {
	began := time.Now()
	for range r.passes {
		for i, play := range r.plays {
			switch got, err := play(); {
			case err != nil:
				r.retire(refusal(err))
			case got.Seconds != r.want[i]:
				r.retire(fault{wrongAnswer, fmt.Sprintf("While it was timed, %s answered %d to game %d of %s, whose answer is %d.",
					r.Entrant, got.Seconds, i+1, r.Case, r.want[i])})
			case !r.stop.Load():
				continue
			}
			return 0
		}
	}
	return time.Since(began)
}

package worker

import (
	"context"
	"errors"
	"runtime"
	"runtime/metrics"
	"strings"
	"time"

	"snakelab/core"
	"snakelab/core/judge"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/native"
)

// check is judge.Check, except that it can stop a call that hangs, and can itself be interrupted.
// The judge thinks for long between calls, so an interrupt does not wait for it. Once cancelled, it makes no more.
func (r *cellRuntime) check(f func(core.Scenario) int) (report judge.Report) {
	program := judge.Func(func(ctx context.Context, s core.Scenario) (seconds int) {
		r.supervise(ctx, func() { seconds = f(s) })
		return seconds
	})
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	r.await(func() { report, _ = judge.Try(ctx, program, judge.Options{Seed: 1, Limit: limitOfCall()}) }) // the only error is ctx's
	return report
}

// limitOfCall is 0, for the judge's own, except in a browser. There the interpreter is several times slower, and
// the device may be a phone, so a call gets 100 times as long as some fixed work takes, and at least 2 seconds.
func limitOfCall() time.Duration {
	if runtime.GOOS != "js" {
		return 0
	}
	began, counts := time.Now(), map[int]int{}
	for i := range 300_000 {
		counts[i%1000]++
	}
	return max(100*time.Since(began), 2*time.Second).Round(time.Second)
}

// deepestStack is the growth of the stacks at which a supervised call is taken to recurse for ever.
// That leaves time to end it before the worker's limit does.
const deepestStack = 120 << 20

var errOverflow = errors.New(ipc.StackOverflow)

// supervise runs f on the judge's goroutine for it, which is interrupted, alone, when ctx is done or its stack grows too deep.
func (r *cellRuntime) supervise(ctx context.Context, f func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	go watchStack(ctx, cancel, stackBytes())
	id := native.Goroutine()
	forget := func() { r.change(func() { delete(r.supervised, id) }) }
	r.change(func() { r.supervised[id] = ctx })

	// Until it has ended, every goroutine has to check whether it must stop. That slows
	// them all, so there is a time limit, in case this one is blocked on something like a mutex.
	unwatch := context.AfterFunc(ctx, func() {
		r.change(func() { time.AfterFunc(10*stopTimeout, forget) })
	})
	defer func() {
		unwatch()
		forget()
		cancel(nil)
		if errors.Is(context.Cause(ctx), errOverflow) {
			panic(errOverflow)
		}
	}()
	if failure := r.protect(f); failure != nil {
		panic(strings.Join(append([]string{failure.Message}, failure.Trace...), "\n  "))
	}
}

func watchStack(ctx context.Context, cancel context.CancelCauseFunc, least uint64) {
	for ticks := time.Tick(5 * time.Millisecond); ctx.Err() == nil; <-ticks {
		now := stackBytes()
		if least = min(least, now); now > least+deepestStack {
			cancel(errOverflow)
		}
	}
}

func stackBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

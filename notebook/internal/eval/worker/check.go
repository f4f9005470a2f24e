package worker

import (
	"context"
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
	program := judge.Func(func(ctx context.Context, s core.Scenario) int {
		answers := make(chan int, 1)
		if failure := r.supervise(ctx, func() { answers <- f(s) }); failure != nil {
			panic(strings.Join(append([]string{failure.Message}, failure.Trace...), "\n  "))
		}
		if len(answers) == 0 {
			runtime.Goexit()
		}
		return <-answers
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

// supervise runs f on a goroutine that is interrupted, alone, when ctx is done or its stack grows too deep.
func (r *cellRuntime) supervise(ctx context.Context, f func()) *ipc.Error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ended := make(chan *ipc.Error, 1)
	go func() {
		defer close(ended)
		id := native.Goroutine()
		r.change(func() { r.supervised[id] = ctx.Done() })
		defer r.change(func() { delete(r.supervised, id) })
		ended <- r.protect(f)
	}()
	poll := time.NewTicker(5 * time.Millisecond)
	defer poll.Stop()
	var overflow *ipc.Error
	for least := stackBytes(); ctx.Err() == nil; {
		select {
		case failure := <-ended:
			return failure
		case <-ctx.Done():
		case <-poll.C:
			now := stackBytes()
			if least = min(least, now); now > least+deepestStack {
				overflow = &ipc.Error{Name: ipc.Panic, Message: ipc.StackOverflow}
				cancel()
			}
		}
	}
	r.giveUp(ended)
	return overflow
}

// giveUp makes every goroutine check whether it must stop, until the supervised one has ended.
// That slows them all, so there is a time limit, in case that one is blocked on something like a mutex.
func (r *cellRuntime) giveUp(ended <-chan *ipc.Error) {
	r.change(func() { r.givenUp++ })
	over := make(chan struct{})
	go func() {
		defer close(over)
		defer r.change(func() { r.givenUp-- })
		select {
		case <-ended:
		case <-time.After(10 * stopTimeout):
		}
	}()
	select {
	case <-over:
	case <-time.After(stopTimeout / 2):
	}
}

func stackBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

package process

import (
	"context"
	"os/exec"
	"time"

	"snakelab/core/judge"
)

const (
	// maxStretch is how many times its limit a run may last on the clock of a busy machine.
	maxStretch = 10
	// pollInterval is how often a run's limits are looked at. Most runs are over sooner.
	pollInterval = 50 * time.Millisecond
)

// Limits bound one run of a program that may misbehave. Its output is bounded by [judge.MaxOutput].
type Limits struct {
	Time   time.Duration // on the clock; on Linux, without the time spent waiting for a processor
	Memory int64         // the bytes that it and its descendants may have in use
	Forker *Forker       // if set, it starts the command
}

// Run runs cmd within the limits, and collects its output. The error tells of a command that could not start, or is ctx's.
func (l Limits) Run(ctx context.Context, cmd *exec.Cmd) (judge.Result, error) {
	if err := ctx.Err(); err != nil {
		return judge.Result{}, err
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	stdout, stderr := &capped{full: stop}, &Excerpt{}
	cmd.Stdout, cmd.Stderr = stdout, stderr
	dieWithParent(cmd)
	p, err := start(cmd, l.Forker.launch)
	if err != nil {
		return judge.Result{}, err
	}
	stopped := make(chan judge.End, 1)
	go func() {
		stopped <- l.watch(running, p)
		p.Kill()
	}()
	if err := p.Wait(); err != nil && p.exit.failure == "" {
		return judge.Result{}, err
	}
	stop()

	result := judge.Result{Stdout: string(stdout.data), Stderr: stderr.String(), CPU: p.exit.cpu}
	switch passed := <-stopped; {
	case stdout.overflowed:
		result.End = judge.Flooded
	case p.exit.peak > l.Memory:
		result.End = judge.OutOfMemory
	case p.exit.failure == "":
	case passed != judge.Finished:
		result.End = passed
	default:
		result.End, result.Status = judge.Failed, p.exit.failure
	}
	return result, ctx.Err()
}

// watch waits until the program passes a limit, and tells which, or until ctx is done.
// Time spent waiting for a processor is the machine's fault, and is given back up to maxStretch.
//
// Memory is watched, not limited by the system: Java, Go and the sanitizers reserve far more than they use.
func (l Limits) watch(ctx context.Context, p *Process) judge.End {
	started := time.Now()
	poll := time.NewTicker(min(max(l.Time/20, time.Millisecond), pollInterval))
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return judge.Finished
		case <-poll.C:
		}
		spent := time.Since(started)
		switch memory, queued := p.usage(); {
		case memory > l.Memory:
			return judge.OutOfMemory
		case spent >= min(l.Time+queued, maxStretch*l.Time):
			return judge.TimedOut
		}
	}
}

// usage returns the bytes that the family has in use, and how long it has stood waiting for a processor.
func (p *Process) usage() (memory int64, queued time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.family == nil {
		return 0, 0
	}
	return p.family.usage()
}

// capped keeps what is written as far as a program may print, and calls full if there is more.
type capped struct {
	data       []byte
	overflowed bool
	full       func()
}

func (c *capped) Write(p []byte) (int, error) {
	room := judge.MaxOutput - len(c.data)
	c.data = append(c.data, p[:min(len(p), room)]...)
	if len(p) > room {
		c.overflowed = true
		c.full()
	}
	return len(p), nil
}

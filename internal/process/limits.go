package process

import (
	"context"
	"io"
	"os/exec"
	"sync"
	"time"
)

const (
	// maxStretch is how many times its limit a run may last on the clock of a busy machine.
	maxStretch = 10
	// pollInterval is how often a run's limits are looked at. Most runs are over sooner.
	pollInterval = 50 * time.Millisecond
)

// Limits bound one run of a program that may misbehave.
type Limits struct {
	Time   time.Duration // on the clock; on Linux, without the time spent waiting for a processor
	Memory int64         // the bytes that it and its descendants may have in use; 0 for no limit
	Output int           // the bytes that it may write to standard output
}

// An End is the way in which a run ended.
type End int

// The ways in which a run ends.
const (
	Finished End = iota // with status 0
	Failed              // with another status, or by a signal
	TimedOut
	Flooded // with more output than its limit
	OutOfMemory
)

// A Result is what one run did.
type Result struct {
	End    End
	Status string // such as "exit status 1", if Failed
	Stdout string
	Stderr string        // an [Excerpt]
	CPU    time.Duration // processor time, without that of children that it did not wait for
}

// A child is a run under way, however it was started.
type child struct {
	pid    int
	memory func() int64 // the bytes in use now
	kill   func()
	wait   func() (exit, error) // returns once its descendants are gone and the output is read
}

// An exit is what the system knows of a process that has ended.
type exit struct {
	failure string // empty after status 0
	cpu     time.Duration
	peak    int64 // bytes of memory
}

// Run runs cmd within the limits, and collects its output. The error tells of a command that could not start, or is ctx's.
func (l Limits) Run(ctx context.Context, cmd *exec.Cmd) (Result, error) {
	return l.supervise(ctx, func(stdout, stderr io.Writer) (child, error) {
		cmd.Stdout, cmd.Stderr = stdout, stderr
		dieWithParent(cmd)
		p, err := Start(cmd)
		if err != nil {
			return child{}, err
		}
		return child{cmd.Process.Pid, p.memory, p.Kill, p.exit}, nil
	})
}

func (p *Process) memory() int64 {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.family == nil {
		return 0
	}
	return p.family.memory()
}

func (p *Process) exit() (exit, error) {
	peak, err := p.wait()
	state := p.cmd.ProcessState
	if state == nil {
		return exit{}, err
	}
	e := exit{cpu: state.UserTime() + state.SystemTime(), peak: peak}
	if !state.Success() {
		e.failure = state.String()
	}
	return e, nil
}

func (l Limits) supervise(ctx context.Context, start func(stdout, stderr io.Writer) (child, error)) (Result, error) {
	if err := ctx.Err(); err != nil {
		return Result{}, err
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	stdout, stderr := &capped{limit: l.Output, full: stop}, &Excerpt{}
	c, err := start(stdout, stderr)
	if err != nil {
		return Result{}, err
	}
	var watcher sync.WaitGroup
	var passed End
	watcher.Go(func() {
		passed = l.watch(running, c)
		c.kill()
	})
	e, err := c.wait()
	stop()
	if watcher.Wait(); err != nil {
		return Result{}, err
	}

	result := Result{Stdout: string(stdout.data), Stderr: stderr.String(), CPU: e.cpu}
	switch {
	case stdout.overflowed:
		result.End = Flooded
	case l.Memory > 0 && e.peak > l.Memory:
		result.End = OutOfMemory
	case e.failure == "":
	case passed != Finished:
		result.End = passed
	default:
		result.End, result.Status = Failed, e.failure
	}
	return result, ctx.Err()
}

// watch waits until the program passes a limit, and tells which, or until ctx is done.
// Time spent waiting for a processor is the machine's fault, and is given back up to maxStretch.
//
// Memory is watched, not limited by the system: Java, Go and the sanitizers reserve far more than they use.
func (l Limits) watch(ctx context.Context, c child) End {
	started := time.Now()
	poll := time.NewTicker(min(max(l.Time/20, time.Millisecond), pollInterval))
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return Finished
		case <-poll.C:
		}
		if l.Memory > 0 && c.memory() > l.Memory {
			return OutOfMemory
		}
		if spent := time.Since(started); spent >= l.Time && spent >= min(l.Time+queued(c.pid), maxStretch*l.Time) {
			return TimedOut
		}
	}
}

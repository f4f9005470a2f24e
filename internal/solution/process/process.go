// Package process runs a program that may misbehave: it bounds the program's
// time, memory and output, and leaves none of its children behind. It is no sandbox.
package process

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"snakelab/core/judge"
)

// maxStretch is how many times its limit a run may last on the clock of a busy machine.
const maxStretch = 10

// glance is how often a run's limits are looked at. Most runs are over sooner.
const glance = 50 * time.Millisecond

// drainTime bounds the wait for the end of the output, which never comes if a
// child that could not be stopped holds the pipe open.
const drainTime = 2 * time.Second

// A Command is a program and the place in which it runs.
type Command struct {
	Args []string // the program, then its arguments
	Dir  string   // empty for the current folder
	Env  []string // additions to the environment

	Memory int64 // the bytes that it and its children may have in use; 0 for no limit
}

// Run runs the command until its time limit. A nil stdin is empty.
// The error tells of a command that could not start, or of a cancelled ctx.
func (c Command) Run(ctx context.Context, stdin *os.File, limit time.Duration) (judge.Result, error) {
	if err := ctx.Err(); err != nil {
		return judge.Result{}, err
	}
	cmd := exec.Command(c.Args[0], c.Args[1:]...)
	cmd.Dir = c.Dir
	cmd.Env = append(cmd.Environ(), c.Env...)
	if stdin != nil {
		cmd.Stdin = stdin
	}
	running, stop := context.WithCancel(ctx)
	defer stop()
	stdout, stderr := &capped{full: stop}, &ends{}
	result, err := c.supervise(running, cmd, limit, stdout, stderr)
	if err != nil {
		return judge.Result{}, err
	}
	if stdout.overflowed {
		result.End, result.Status = judge.Flooded, ""
	}
	result.Stdout, result.Stderr = string(stdout.data), stderr.String()
	return result, ctx.Err()
}

// supervise returns once the program and its children are gone and their output is read.
func (c Command) supervise(ctx context.Context, cmd *exec.Cmd, limit time.Duration, stdout, stderr io.Writer) (judge.Result, error) {
	// With pipes of its own, Wait would also wait for the children that inherit them.
	out, err := newPipe(stdout)
	if err != nil {
		return judge.Result{}, err
	}
	defer out.drain()
	errs, err := newPipe(stderr)
	if err != nil {
		return judge.Result{}, err
	}
	defer errs.drain()
	cmd.Stdout, cmd.Stderr = out.w, errs.w

	family, err := start(cmd)
	if err != nil {
		return judge.Result{}, err
	}
	defer family.bury()
	ctx, cancel := context.WithCancel(ctx)
	var killer sync.WaitGroup
	var cause judge.End
	killer.Go(func() {
		cause = c.watch(ctx, family, limit)
		family.kill()
	})
	err = cmd.Wait()
	cancel()
	killer.Wait()

	state := cmd.ProcessState
	if state == nil {
		return judge.Result{}, err
	}
	result := judge.Result{CPU: state.UserTime() + state.SystemTime()}
	switch {
	case state.Success():
	case cause == judge.TimedOut:
		result.End = cause
	case cause == judge.OutOfMemory:
		result.End, result.Status = cause, fmt.Sprintf("%d MiB", c.Memory>>20)
	default:
		result.End, result.Status = judge.Failed, state.String()
	}
	return result, nil
}

// watch waits until the program passes a limit, and tells which, or until ctx is done.
// Time spent waiting for a processor is the machine's fault, and is given back up to maxStretch.
//
// Memory is watched, not limited by the system: Java, Go and the sanitizers reserve far more than they use.
func (c Command) watch(ctx context.Context, f family, limit time.Duration) judge.End {
	started := time.Now()
	glances := time.NewTicker(min(max(limit/20, time.Millisecond), glance))
	defer glances.Stop()
	for {
		select {
		case <-ctx.Done():
			return judge.Finished
		case <-glances.C:
		}
		if c.Memory > 0 && f.memory() > c.Memory {
			return judge.OutOfMemory
		}
		if spent := time.Since(started); spent >= limit && spent >= min(limit+queued(f.leader.Pid), maxStretch*limit) {
			return judge.TimedOut
		}
	}
}

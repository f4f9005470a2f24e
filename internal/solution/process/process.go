// Package process runs a program that may misbehave: it bounds the program's
// time and output, and leaves none of its children behind. It is no sandbox.
package process

import (
	"context"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"snakelab/core/judge"
)

// maxStretch is how many times its limit a run may last on the clock of a busy machine.
const maxStretch = 10

// drainTime bounds the wait for the end of the output, which never comes if a
// child that could not be stopped holds the pipe open.
const drainTime = 2 * time.Second

// A Command is a program and the place in which it runs.
type Command struct {
	Args []string // the program, then its arguments
	Dir  string   // empty for the current folder
	Env  []string // additions to the environment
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
	result, err := supervise(running, cmd, limit, stdout, stderr)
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
func supervise(ctx context.Context, cmd *exec.Cmd, limit time.Duration, stdout, stderr io.Writer) (judge.Result, error) {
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
	var late bool
	killer.Go(func() {
		late = outlasts(ctx, cmd.Process.Pid, limit)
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
	case late:
		result.End = judge.TimedOut
	default:
		result.End, result.Status = judge.Failed, state.String()
	}
	return result, nil
}

// outlasts waits until ctx is done or the process has used its time, and tells whether it has.
// Time spent waiting for a processor is the machine's fault, and is given back up to maxStretch.
func outlasts(ctx context.Context, pid int, limit time.Duration) bool {
	started := time.Now()
	for left := limit; left > 0; {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(max(left, limit/20)):
		}
		left = min(limit+queued(pid), maxStretch*limit) - time.Since(started)
	}
	return true
}

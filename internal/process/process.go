// Package process is the one way to run a child process, and to end it with all its descendants.
//
// The caller fills in an [exec.Cmd], made without a context. [Run] runs it to its end, [Start] leaves
// it running, and [Limits.Run] also bounds its time, memory and output. None of them is a sandbox.
package process

import (
	"context"
	"os/exec"
	"sync"
	"time"
)

// A Process is a running command with its descendants.
type Process struct {
	output pipes
	await  func() error // waits for the command alone, and fills in exit
	exit   exit

	mu     sync.Mutex
	family *family // nil once it has been waited for, since its number may then be another's
}

// An exit is what the system knows of a process that has ended.
type exit struct {
	failure string // such as "exit status 1"; empty after status 0
	cpu     time.Duration
	peak    int64 // bytes of memory, or 0 if that is unknown
}

// Start starts cmd in a group of its own, which the terminal's Ctrl-C does not reach. The caller must call Wait.
//
// On Unix the command outlives this process if that is killed. So it should read a pipe from this process, and call [KillOwnGroup] at its end.
func Start(cmd *exec.Cmd) (*Process, error) { return start(cmd, execute) }

// start has launch start the command, once its output goes to files.
func start(cmd *exec.Cmd, launch func(*Process, *exec.Cmd) error) (*Process, error) {
	p := &Process{}
	err := p.output.attach(cmd)
	if err == nil {
		err = launch(p, cmd)
	}
	if err != nil {
		p.output.drain()
		return nil, err
	}
	return p, nil
}

func execute(p *Process, cmd *exec.Cmd) (err error) {
	p.family, err = startFamily(cmd)
	p.await = func() error {
		err := cmd.Wait()
		if state := cmd.ProcessState; state != nil {
			p.exit = exit{cpu: state.UserTime() + state.SystemTime(), peak: p.family.peakMemory(state)}
			if !state.Success() {
				p.exit.failure = state.String()
			}
		}
		return err
	}
	return err
}

// Kill ends the command and its descendants. Any goroutine may call it, at any time.
func (p *Process) Kill() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.family != nil {
		p.family.kill()
	}
}

// Wait waits for the command to exit, ends the descendants that it left, and waits for the last of the output.
// The error and the command's ProcessState are as after [exec.Cmd.Wait]. Call it once.
func (p *Process) Wait() error {
	err := p.await()
	p.mu.Lock()
	p.family.kill()
	p.family.release()
	p.family = nil
	p.mu.Unlock()
	p.output.drain()
	return err
}

// Run starts cmd and waits for it. If ctx is done first, it kills the command and returns ctx's error.
func Run(ctx context.Context, cmd *exec.Cmd) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	dieWithParent(cmd)
	p, err := Start(cmd)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, p.Kill)()
	if err = p.Wait(); err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

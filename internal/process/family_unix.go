//go:build unix

package process

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// A family is a program with its descendants: here, a process group.
type family struct {
	leader *os.Process
	pid    int // the leader's
	mark   mark
}

func startFamily(cmd *exec.Cmd) (*family, error) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.Setpgid = true
	m := markDescendants(cmd)
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &family{cmd.Process, cmd.Process.Pid, m}, nil
}

// kill stops the family. Its signals fail only if nobody is left to stop.
func (f *family) kill() {
	_ = syscall.Kill(-f.pid, syscall.SIGKILL)
	_ = f.leader.Kill() // it may have left its group
}

// release clears up after kill, once the leader has been waited for.
func (f *family) release() {
	reap(-f.pid)
	f.mark.killStrays(0)
}

// peakMemory is the most bytes that the leader had in use, or 0. A child starts
// out with its parent's peak, so only a higher one is known to be its own.
func (f *family) peakMemory(state *os.ProcessState) int64 {
	var own syscall.Rusage
	if syscall.Getrusage(syscall.RUSAGE_SELF, &own) != nil {
		return 0
	}
	usage, ok := state.SysUsage().(*syscall.Rusage)
	switch {
	case !ok || usage.Maxrss <= own.Maxrss:
		return 0
	case runtime.GOOS == "darwin":
		return int64(usage.Maxrss) //nolint:unconvert // it has 32 bits on some systems
	}
	return int64(usage.Maxrss) << 10 //nolint:unconvert // likewise
}

// reap waits for the children of this process that pid selects, as in wait4.
func reap(pid int) {
	for {
		if _, err := syscall.Wait4(pid, nil, 0, nil); err != nil && !errors.Is(err, syscall.EINTR) {
			return
		}
	}
}

// KillOwnGroup ends this process, which [Start] started, and its descendants. It is for a child whose parent has gone.
func KillOwnGroup() {
	_ = syscall.Kill(-os.Getpid(), syscall.SIGKILL) // it fails if this process leads no group
	os.Exit(0)
}

// GrowStack lets the main thread of each later child have a stack of up to want bytes, and returns what it will get.
func GrowStack(want int64) int64 {
	var limit syscall.Rlimit
	_ = syscall.Getrlimit(syscall.RLIMIT_STACK, &limit) // it fails only for an unknown resource
	had := limit.Cur
	if limit.Cur = max(had, min(limit.Max, uint64(want))); syscall.Setrlimit(syscall.RLIMIT_STACK, &limit) != nil {
		limit.Cur = had
	}
	return int64(min(limit.Cur, uint64(want)))
}

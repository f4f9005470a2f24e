//go:build unix

package process

import (
	"errors"
	"os"
	"os/exec"
	"syscall"
)

// A family is a program with its descendants: here, a process group.
type family struct {
	leader *os.Process
	mark   mark
}

func start(cmd *exec.Cmd) (family, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	m := markDescendants(cmd)
	err := cmd.Start()
	return family{cmd.Process, m}, err
}

// kill stops the family. Its signals fail only if nobody is left to stop.
func (f family) kill() {
	_ = syscall.Kill(-f.leader.Pid, syscall.SIGKILL)
	_ = f.leader.Kill() // it may have left its group
}

// bury clears up after kill, once the leader has been waited for.
func (f family) bury() {
	reap(-f.leader.Pid)
	f.mark.killStrays()
}

// reap waits for the children of this process that pid selects, as in wait4.
func reap(pid int) {
	for {
		if _, err := syscall.Wait4(pid, nil, 0, nil); err != nil && !errors.Is(err, syscall.EINTR) {
			return
		}
	}
}

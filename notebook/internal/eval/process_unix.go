//go:build unix

package eval

import (
	"os"
	"syscall"
)

// ownProcessGroup keeps the signals meant for a front away from its worker, even while that starts.
func ownProcessGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// killGroup ends the worker and the commands that its cells started. It fails only if they have ended already.
func killGroup(p *os.Process) { _ = syscall.Kill(-p.Pid, syscall.SIGKILL) }

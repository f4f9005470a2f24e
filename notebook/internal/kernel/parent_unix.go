//go:build unix

package kernel

import (
	"errors"
	"os"
	"syscall"
)

var firstParent = os.Getppid()

// hasEnded also looks at our own parent, because a process that has died but is
// not yet reaped still takes signals.
func hasEnded(pid int) bool {
	return pid == firstParent && os.Getppid() != pid || errors.Is(syscall.Kill(pid, 0), syscall.ESRCH)
}

package eval

import (
	"os"
	"syscall"
)

// ownProcessGroup keeps the console's Ctrl-C away from the worker, even while it starts.
func ownProcessGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// killGroup ends the worker. It fails only if that has ended already.
func killGroup(p *os.Process) { _ = p.Kill() }

// takeMessagePipes leaves the pipes to the session where they are, since no path leads a cell to them.
func takeMessagePipes() (requests, replies *os.File, err error) { return os.Stdin, os.Stdout, nil }

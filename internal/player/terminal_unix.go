//go:build !windows

package player

import (
	"os"

	"golang.org/x/term"
)

const keyboard = "/dev/tty"

// makeRaw avoids keys.Fd, after which closing keys would no longer end a read.
func makeRaw(keys, _ *os.File) (restore func(), err error) {
	conn, err := keys.SyscallConn()
	if err != nil {
		return nil, err
	}
	var fd int
	if err := conn.Control(func(open uintptr) { fd = int(open) }); err != nil {
		return nil, err
	}
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	return func() { _ = term.Restore(fd, cooked) }, nil // fails only if the terminal is gone
}

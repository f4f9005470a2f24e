//go:build unix

package tty

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// Await returns when reading the terminal would not block, or ctx has ended.
func Await(ctx context.Context, terminal *os.File) {
	for ctx.Err() == nil {
		if HasKey(terminal) {
			return
		}
	}
}

// HasKey reports whether the terminal can be read within PasteGap. It uses select
// because poll does not work on the terminals of macOS.
func HasKey(terminal *os.File) bool {
	fd := int(terminal.Fd())
	for {
		var readable unix.FdSet
		readable.Set(fd)
		timeout := unix.NsecToTimeval(int64(PasteGap))
		if n, err := unix.Select(fd+1, &readable, nil, nil, &timeout); !errors.Is(err, unix.EINTR) {
			return n > 0 || err != nil // the read will report the error
		}
	}
}

// Suspend does what Ctrl-Z does outside raw mode, and returns after the shell's fg.
func Suspend() {
	if unix.Kill(0, unix.SIGTSTP) == nil {
		time.Sleep(100 * time.Millisecond) // another thread may take the signal, a moment later
	}
}

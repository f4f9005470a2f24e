//go:build unix

package tty

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func obeysEscapes(*os.File) bool { return true }

// KeysAsEscapes has nothing to do: a terminal knows no other way to deliver keys.
func KeysAsEscapes(*os.File) (restore func()) { return func() {} }

// read does not block, since a terminal is ready only when it has a whole line.
func read(_ context.Context, terminal *os.File) (string, error) {
	var text [4096]byte
	n, err := terminal.Read(text[:])
	return string(text[:n]), err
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

//go:build unix

package repl

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// awaitInput returns when reading the terminal would not block, or ctx has ended.
// It uses select because poll does not work on the terminals of macOS.
func awaitInput(ctx context.Context, terminal *os.File) {
	fd := int(terminal.Fd())
	for ctx.Err() == nil {
		var readable unix.FdSet
		readable.Set(fd)
		timeout := unix.NsecToTimeval(int64(50 * time.Millisecond))
		n, err := unix.Select(fd+1, &readable, nil, nil, &timeout)
		if n > 0 || err != nil && !errors.Is(err, unix.EINTR) {
			return
		}
	}
}

//go:build unix

package eval

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// takeMessagePipes moves the pipes to the session off descriptors 0 and 1. A folder takes their
// place, so that compiled code which opens /dev/stdin behind a cell's back gets an error.
func takeMessagePipes() (requests, replies *os.File, err error) {
	folder, err := os.Open("/")
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	move := func(fd uintptr) *os.File {
		moved, failure := unix.FcntlInt(fd, unix.F_DUPFD_CLOEXEC, 0)
		err = errors.Join(err, failure, unix.Dup2(int(folder.Fd()), int(fd)))
		return os.NewFile(uintptr(moved), "session")
	}
	requests, replies = move(0), move(1)
	return requests, replies, err
}

//go:build unix

package files

import (
	"os"
	"os/signal"
	"syscall"
	"time"
)

// holdSignals puts off the signals that would end the process while it has a temporary file.
// Release sends again the one that came meanwhile.
func holdSignals() (release func()) {
	held := make(chan os.Signal, 1)
	signal.Notify(held, syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM)
	return func() {
		signal.Stop(held)
		if len(held) > 0 && syscall.Kill(os.Getpid(), (<-held).(syscall.Signal)) == nil {
			time.Sleep(100 * time.Millisecond) // another thread takes it, and no new write may begin first
		}
	}
}

package kernel

import (
	"context"
	"strconv"
	"time"
)

const parentPoll = 500 * time.Millisecond

// watchParent calls stop once the process that JPY_PARENT_PID names has ended. A
// kernel that was started by hand has no such process.
func watchParent(ctx context.Context, parent string, stop func()) {
	id, err := strconv.Atoi(parent)
	if err != nil || id <= 0 {
		return
	}
	for !hasEnded(id) {
		select {
		case <-time.After(parentPoll):
		case <-ctx.Done():
			return
		}
	}
	stop()
}

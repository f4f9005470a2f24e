package worker

import (
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// stackLimit allows recursion 100,000 calls deep, and ends a runaway one in about a second.
const stackLimit = 256 << 20

// limitMemory ends the process, in the words of Go's own fatal errors, once it holds more than limit bytes.
// It polls, since the operating systems' limits are not portable and count address space that is never used.
// The result polls at once, so that the blame falls on the right cell.
func limitMemory(ctx context.Context, limit int64, stderr io.Writer) (poll func()) {
	debug.SetMaxStack(stackLimit)
	debug.SetGCPercent(400)             // yaegi makes garbage at every step, on a heap that is mostly tiny
	debug.SetMemoryLimit(limit / 4 * 3) // garbage is collected before it can count
	poll = func() {
		samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
		metrics.Read(samples)
		if samples[0].Value.Uint64()+samples[1].Value.Uint64() > uint64(limit) {
			fmt.Fprintf(stderr, "fatal error: out of memory: past the limit of %d MiB\n", limit>>20)
			os.Exit(2)
		}
	}
	go func() {
		for range time.Tick(25 * time.Millisecond) {
			if ctx.Err() != nil {
				return
			}
			poll()
		}
	}()
	return poll
}

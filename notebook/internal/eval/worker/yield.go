package worker

import (
	"runtime"
	"time"
)

// A timeSlice shares out WebAssembly's one thread, on which nothing preempts a loop. There each tick burns fuel.
type timeSlice struct {
	fuel   int
	rested time.Time
}

// yield lets timers and other goroutines run. Now and then it sleeps, since only then does the page's next message arrive.
func (t *timeSlice) yield() {
	const ticks, longestRun = 1000, 100 * time.Millisecond
	t.fuel = ticks
	if time.Since(t.rested) < longestRun {
		runtime.Gosched()
		return
	}
	t.rested = time.Now()
	time.Sleep(time.Millisecond)
}

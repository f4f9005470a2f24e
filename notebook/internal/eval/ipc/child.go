package ipc

import (
	"context"
	"crypto/rand"
	"fmt"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// A Screen sends the renderings of values to the session. Its methods are what cells call.
type Screen func(kind Kind, id string, values ...any)

// A Label is shown as it is, without quotes.
type Label string

// Echo shows the values of a bare expression, which are the result if it is the cell's last.
func (s Screen) Echo(last bool, values ...any) {
	kind := Display
	if last {
		kind = Result
	}
	s(kind, "", values...)
}

// Show displays a value.
func (s Screen) Show(value any) { s(Display, "", value) }

// Live makes a random ID, since a notebook's page outlasts the kernel and remembers the IDs of earlier ones.
func (s Screen) Live(value any) *View {
	view := &View{s, rand.Text()}
	s(Display, view.id, value)
	return view
}

// A View is a displayed value that can be replaced.
type View struct {
	screen Screen
	id     string
}

// Update replaces what the view shows.
func (v *View) Update(value any) { v.screen(Update, v.id, value) }

// LimitMemory calls exceeded once the process holds more than limit bytes, unless ctx is done.
// It polls, since the operating systems' limits are not portable and count address space that is never used.
// The result polls at once, so that the blame falls on the right cell.
func LimitMemory(ctx context.Context, limit int64, exceeded func(error)) (poll func()) {
	debug.SetMemoryLimit(limit / 4 * 3)
	over := func() bool {
		samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
		metrics.Read(samples)
		return samples[0].Value.Uint64()+samples[1].Value.Uint64() > uint64(limit)
	}
	poll = func() {
		if !over() {
			return
		}
		runtime.GC() // garbage must not count, and on a busy machine the collector falls behind
		if over() {
			exceeded(fmt.Errorf("out of memory: past the limit of %d MiB", limit>>20))
		}
	}
	go func() {
		for ticks := time.Tick(25 * time.Millisecond); ctx.Err() == nil; <-ticks {
			poll()
		}
	}()
	return poll
}

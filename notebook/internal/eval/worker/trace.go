package worker

import (
	"fmt"
	"slices"
	"strings"
	"sync"
)

// mostFrames bounds a trace, and what recovered panics leave behind.
const mostFrames = 20

// A trace gathers the calls that a panic has unwound, innermost first.
// It is told which functions those are, and knows which line each had reached.
type trace struct {
	mu     sync.Mutex
	slots  map[string]slot
	frames []string
	depth  int // of the calls unwound, repeats included
}

type slot struct {
	line           *int
	function, file string
}

func (t *trace) track(line *int, name, function, file string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.slots == nil {
		t.slots = map[string]slot{}
	}
	t.slots[name] = slot{line, function, file}
}

// unwound records that a panic has left the function that owns the named slot.
//
// yaegi panics anew in each call that it leaves, which takes time quadratic in their
// number. So a deep panic is announced early, and an interrupt cuts it short.
func (r *cellRuntime) unwound(slot string) {
	const slowDepth = 2000
	if depth, frames := r.trace.add(slot); depth == slowDepth {
		notice := "warning: a panic is leaving deep recursion, which is slow; an interrupt skips the wait"
		r.warn(strings.Join(append([]string{notice}, frames...), "\n  "))
	}
	r.tick()
}

// add makes one frame of a run of recursive calls, since they share a slot.
func (t *trace) add(name string) (depth int, frames []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.depth++
	s := t.slots[name]
	if s.line == nil || *s.line == 0 || len(t.frames) == mostFrames {
		return t.depth, t.frames
	}
	frame := frameAt(s.file, *s.line)
	if s.function != "" {
		frame += ", in " + s.function
	}
	t.frames = slices.Compact(append(t.frames, frame))
	return t.depth, t.frames
}

func frameAt(file string, line int) string { return fmt.Sprintf("at %s:%d", file, line) }

func (t *trace) take() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	frames := t.frames
	t.frames, t.depth = nil, 0
	return frames
}

func (t *trace) reset() { t.take() }

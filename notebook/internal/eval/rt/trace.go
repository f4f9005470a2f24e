package rt

import (
	"fmt"
	"slices"
	"sync"
)

// mostFrames bounds a trace, and what recovered panics leave behind.
const mostFrames = 20

// A Trace gathers the calls that a panic has unwound, innermost first.
// It is told which functions those are, and knows which line each had reached.
type Trace struct {
	mu     sync.Mutex
	slots  map[string]slot
	frames []string
}

type slot struct {
	line           *int
	function, file string
}

func (t *Trace) track(line *int, name, function, file string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.slots == nil {
		t.slots = map[string]slot{}
	}
	t.slots[name] = slot{line, function, file}
}

// Unwound records that a panic has left the function that owns the named slot.
// Calls of one function share its slot, so a run of recursive calls is one frame.
func (t *Trace) Unwound(name string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	s := t.slots[name]
	if s.line == nil || *s.line == 0 || len(t.frames) == mostFrames {
		return
	}
	frame := fmt.Sprintf("at %s:%d", s.file, *s.line)
	if s.function != "" {
		frame += ", in " + s.function
	}
	t.frames = slices.Compact(append(t.frames, frame))
}

func (t *Trace) take() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	frames := t.frames
	t.frames = nil
	return frames
}

func (t *Trace) reset() { t.take() }

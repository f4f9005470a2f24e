package worker

import (
	"fmt"
	"go/token"
	"slices"
	"strings"
	"sync"

	"snakelab/notebook/internal/eval/mend"
)

// mostFrames bounds a trace, and what recovered panics leave behind.
const mostFrames = 20

// A trace gathers the calls that a panic has unwound, innermost first.
type trace struct {
	mu     sync.Mutex
	frames []string
	last   token.Pos // the start of the function of the last frame
	depth  int       // of the calls unwound, repeats included
}

// unwound records that a panic has left a function.
//
// yaegi panics anew in each call that it leaves, which takes time quadratic in their
// number. So a deep panic is announced early, and an interrupt cuts it short.
func (r *cellRuntime) unwound(place mend.Place) {
	const slowDepth = 2000
	if depth, frames := r.trace.add(place); depth == slowDepth {
		notice := "warning: a panic is leaving deep recursion, which is slow; an interrupt skips the wait"
		r.warn(strings.Join(append([]string{notice}, frames...), "\n  "))
	}
	r.tick()
}

// add makes one frame of a run of recursive calls.
func (t *trace) add(place mend.Place) (depth int, frames []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.depth++
	if place.At.Filename == "" || place.Start == t.last || len(t.frames) == mostFrames {
		return t.depth, t.frames
	}
	frame := fmt.Sprintf("at %s:%d", place.At.Filename, place.At.Line)
	if place.Function != "" {
		frame += ", in " + place.Function
	}
	t.frames, t.last = slices.Compact(append(t.frames, frame)), place.Start
	return t.depth, t.frames
}

func (t *trace) take() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	frames := t.frames
	t.frames, t.last, t.depth = nil, token.NoPos, 0
	return frames
}

func (t *trace) reset() { t.take() }

// Package progress lets long work say how far it has come, without knowing who listens.
package progress

import (
	"fmt"
	"sync/atomic"
	"time"
)

const (
	patience = 300 * time.Millisecond // work that ends sooner says nothing
	interval = 100 * time.Millisecond
)

var watcher atomic.Pointer[func(line string)]

// Watch has show called with a line about any long work, up to ten times a second, and
// with "" when that work is over. It is called on the goroutine that does the work, so it
// can stop the work by panicking, except when the line is "".
func Watch(show func(line string)) { watcher.Store(&show) }

// A Task is one piece of work, for one goroutine.
type Task struct {
	name        string
	done, total int
	show        func(line string)
	began       time.Time
	due         time.Duration
}

// Start begins work of so many steps, or of an unknown number if total is 0.
func Start(name string, total int) *Task {
	t := &Task{name: name, total: total, due: patience}
	if show := watcher.Load(); show != nil {
		t.show, t.began = *show, time.Now()
	}
	return t
}

// Step counts one step.
func (t *Task) Step() {
	if t.done++; t.show == nil {
		return
	}
	if elapsed := time.Since(t.began); elapsed >= t.due {
		t.due = elapsed + interval
		t.show(t.line())
	}
}

func (t *Task) line() string {
	if t.total == 0 {
		return fmt.Sprintf("%s: %d tried", t.name, t.done)
	}
	return fmt.Sprintf("%s: %d of %d (%d%%)", t.name, t.done, t.total, 100*t.done/t.total)
}

// End takes the line away, if one was shown.
func (t *Task) End() {
	if t.due > patience {
		t.show("")
	}
}

package kernel

import (
	"crypto/rand"
	"maps"
	"slices"
	"time"

	"snakelab/notebook/internal/eval"
)

// A browser draws every update that it is sent, and tells nobody when it falls behind.
// So it gets updateGap for each. A loop that never pauses also takes the processor from
// the browser, so the gap grows by skipGap for each update that the loop made.
const (
	updateGap  = 100 * time.Millisecond
	skipGap    = 20 * time.Millisecond
	longestGap = time.Second // that skipGap adds up to
)

// updates holds the newest update of each display until the client has had time
// for the last ones. The cell does not wait: it replaces what is held.
type updates struct {
	held  map[string]eval.Output // by display
	count int                    // of updates since the last were sent
	timer *time.Timer            // runs while any is held
	due   time.Time
}

func (o *output) update(out eval.Output) {
	if o.updates.held == nil {
		o.updates.held = map[string]eval.Output{}
	}
	o.updates.held[out.ID] = out
	o.updates.count++
	switch wait := time.Until(o.updates.due); {
	case o.updates.timer != nil:
	case wait > 0:
		o.updates.timer = o.after(wait, o.sendUpdates)
	default:
		o.sendUpdates()
	}
}

func (o *output) sendUpdates() {
	held := o.updates.held
	if len(held) == 0 {
		return
	}
	if o.updates.timer != nil {
		o.updates.timer.Stop()
	}
	var rest time.Duration
	for _, id := range slices.Sorted(maps.Keys(held)) {
		size := o.display("update_display_data", held[id], object{"transient": transient(id)})
		rest += max(updateGap, transferTime(size))
	}
	rest = max(rest, min(time.Duration(o.updates.count)*skipGap, longestGap))
	o.updates = updates{due: time.Now().Add(rest)}
}

// Progress is a display of its own. The protocol can take away all of a cell's outputs, but
// never one. So the display is taken away while it is the only output, and else left empty.
type progress struct {
	id      string // of the display, if the cell has one
	line    string
	hasMore bool // whether the cell has any other output
}

// showProgress shows a line about long work, or takes it away if it is empty.
func (o *output) showProgress(line string) {
	p := &o.progress
	if line == p.line {
		return
	}
	p.line = line
	switch {
	case p.id == "":
		p.id = rand.Text()
		o.display("display_data", eval.Output{Text: line}, object{"transient": transient(p.id)})
	case line == "" && !p.hasMore:
		delete(o.updates.held, p.id)
		p.id = ""
		o.publish("clear_output", object{"wait": false})
		o.pace(0)
	default:
		o.update(eval.Output{ID: p.id, Text: line})
	}
}

// clearProgress comes before any other output.
func (o *output) clearProgress() {
	if !o.progress.hasMore {
		o.showProgress("")
		o.progress.hasMore = true
	}
}

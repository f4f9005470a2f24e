package kernel

import (
	"maps"
	"slices"
	"time"

	"snakelab/notebook/internal/eval"
)

// A browser draws every update that it is sent, and tells nobody when it falls behind.
// So it gets updateGap for each. A loop that runs flat out is no film to watch, and takes
// the processor from the browser, so the gap is also at least skipGap for each update made.
const (
	updateGap  = 100 * time.Millisecond
	skipGap    = 20 * time.Millisecond
	longestGap = time.Second // that skipping brings about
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

package kernel

import (
	"maps"
	"slices"
	"time"

	"snakelab/notebook/internal/eval"
)

// updateGap is the least time that a client gets to draw an update. A browser draws
// every one that it is sent, and tells nobody when it falls behind.
const updateGap = 50 * time.Millisecond

// updates holds the newest update of each display until the client has had time
// for the last ones. The cell does not wait: it replaces what is held.
type updates struct {
	held  map[string]eval.Output // by display
	timer *time.Timer            // runs while any is held
	due   time.Time
}

func (o *output) update(out eval.Output) {
	if o.updates.held == nil {
		o.updates.held = map[string]eval.Output{}
	}
	o.updates.held[out.ID] = out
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
	o.updates = updates{due: time.Now().Add(rest)}
}

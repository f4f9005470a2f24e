package kernel

import (
	"crypto/rand"

	"snakelab/notebook/internal/eval"
)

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

// makeWay comes before any output but progress.
func (o *output) makeWay() {
	if !o.progress.hasMore {
		o.showProgress("")
		o.progress.hasMore = true
	}
}

package kernel

import (
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"sync"
	"time"

	"snakelab/notebook/internal/eval/ipc"
)

// Jupyter's server discards output once a cell has sent 3,000 messages, or 3 MB of
// text, within three seconds. A cell may run ahead of the rates below by burst, and
// is then made to wait, so any three seconds hold at most 2,700 messages or 2.7 MB.
const (
	messagesPerSecond = 600
	bytesPerSecond    = 600_000
	burst             = 1500 * time.Millisecond

	// Printed text is sent once there is this much, or it is this old.
	batchSize = 32 << 10
	batchAge  = 25 * time.Millisecond
)

// An output publishes what one cell emits, in order.
type output struct {
	publish func(msgType string, content object) (size int)
	ctx     context.Context // the cell's: an interrupt ends any waiting
	count   int
	result  string // the text of the cell's value

	mu       sync.Mutex
	stream   string // where text was printed
	text     []byte
	timer    *time.Timer
	updates  updates
	progress progress
	nextSend time.Time // when the next message would go if there were no burst
}

func (o *output) emit(out ipc.Output) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if out.Kind == ipc.Progress {
		o.showProgress(out.Text)
		return
	}
	o.clearProgress()
	switch out.Kind {
	case ipc.Stdout:
		o.print("stdout", out.Text)
	case ipc.Stderr:
		o.print("stderr", out.Text)
	case ipc.Display:
		o.display("display_data", out, object{"transient": transient(out.ID)})
	case ipc.Update:
		o.update(out)
	case ipc.Result:
		o.result = out.Text
		o.sendUpdates()
		o.display("execute_result", out, object{"execution_count": o.count})
	}
}

// print adds to the batch. The evaluator emits whole characters, and a batch ends
// only where an emission does, so no character is split.
func (o *output) print(stream, text string) {
	if stream != o.stream {
		o.sendText()
		o.stream = stream
	}
	o.text = append(o.text, text...)
	if len(o.text) >= batchSize {
		o.sendText()
	} else if o.timer == nil {
		o.timer = o.after(batchAge, o.sendText)
	}
}

func (o *output) display(msgType string, out ipc.Output, content object) (size int) {
	o.sendText()
	content["data"], content["metadata"] = bundle(out), object{}
	defer o.pace(0)
	return o.publish(msgType, content)
}

// after calls send later, in turn with the cell's emissions.
func (o *output) after(wait time.Duration, send func()) *time.Timer {
	return time.AfterFunc(wait, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		send()
	})
}

// flush sends all that is held back.
func (o *output) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sendText()
	o.sendUpdates()
}

func (o *output) sendText() {
	if o.timer != nil {
		o.timer.Stop()
		o.timer = nil
	}
	if len(o.text) == 0 {
		return
	}
	size := o.publish("stream", object{"name": o.stream, "text": string(o.text)})
	o.text = o.text[:0]
	o.pace(size)
}

// pace waits, if need be, after a message that held size bytes of text.
func (o *output) pace(size int) {
	if now := time.Now(); o.nextSend.Before(now) {
		o.nextSend = now
	}
	o.nextSend = o.nextSend.Add(max(time.Second/messagesPerSecond, transferTime(size)))
	if wait := time.Until(o.nextSend) - burst; wait > 0 {
		select {
		case <-time.After(wait):
		case <-o.ctx.Done():
		}
	}
}

func transferTime(size int) time.Duration { return time.Duration(size) * time.Second / bytesPerSecond }

func bundle(out ipc.Output) object {
	data := object{"text/plain": out.Text}
	for mime, content := range out.Data {
		data[mime] = content
	}
	return data
}

func transient(displayID string) object {
	if displayID == "" {
		return object{}
	}
	return object{"display_id": displayID}
}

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
	held  map[string]ipc.Output // by display
	count int                   // of updates since the last were sent
	timer *time.Timer           // runs while any is held
	due   time.Time
}

func (o *output) update(out ipc.Output) {
	if o.updates.held == nil {
		o.updates.held = map[string]ipc.Output{}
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
		o.display("display_data", ipc.Output{Text: line}, object{"transient": transient(p.id)})
	case line == "" && !p.hasMore:
		delete(o.updates.held, p.id)
		p.id = ""
		o.publish("clear_output", object{"wait": false})
		o.pace(0)
	default:
		o.update(ipc.Output{ID: p.id, Text: line})
	}
}

// clearProgress comes before any other output.
func (o *output) clearProgress() {
	if !o.progress.hasMore {
		o.showProgress("")
		o.progress.hasMore = true
	}
}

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

// A browser draws every update that it is sent, and tells nobody when it falls behind.
// So it gets updateGap for each. A loop that never pauses also takes the processor from
// the browser, so the gap grows by skipGap for each update that the loop made.
const (
	updateGap  = 100 * time.Millisecond
	skipGap    = 20 * time.Millisecond
	longestGap = time.Second // that skipGap adds up to
)

// An output publishes what one cell emits, in order. It holds back printed text, and
// the newest update of each display, until the client has had time for the last ones.
type output struct {
	publish func(msgType string, content object) (size int)
	ctx     context.Context // the cell's: an interrupt ends any waiting
	count   int
	result  *string // the text of the cell's value

	mu       sync.Mutex
	ticking  bool      // whether a call of tick is coming
	nextSend time.Time // when the next message would go if there were no burst

	stream string // where text was printed
	text   []byte

	held      map[string]ipc.Output // updates, by display
	updates   int                   // since the last were sent
	updateDue time.Time

	progress  ipc.Output // the display of long work, if the cell has one
	hasOthers bool       // whether the cell has any other output
}

var streamOf = map[ipc.Kind]string{ipc.Stdout: "stdout", ipc.Stderr: "stderr"}

func (o *output) emit(out ipc.Output) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if out.Kind != ipc.Progress && !o.hasOthers {
		o.showProgress("")
		o.hasOthers = true
	}
	switch out.Kind {
	case ipc.Progress:
		o.showProgress(out.Text)
	case ipc.Stdout, ipc.Stderr:
		if streamOf[out.Kind] != o.stream {
			o.sendText()
		}
		// The evaluator emits whole characters, and a batch ends only where an emission does, so none is split.
		o.stream, o.text = streamOf[out.Kind], append(o.text, out.Text...)
		if len(o.text) >= batchSize {
			o.sendText()
		}
	case ipc.Display:
		o.display("display_data", out)
	case ipc.Update:
		o.hold(out)
	case ipc.Result:
		o.result = &out.Text
		o.sendUpdates()
		o.display("execute_result", out)
	}
	o.sendWhenDue()
}

// sendWhenDue sends the updates if it is time, and sees to it that a tick comes for all that is still held.
func (o *output) sendWhenDue() {
	if !time.Now().Before(o.updateDue) {
		o.sendUpdates()
	}
	if !o.ticking && len(o.text)+len(o.held) > 0 {
		o.ticking = true
		time.AfterFunc(batchAge, o.tick)
	}
}

func (o *output) tick() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.ticking = false
	o.sendText()
	o.sendWhenDue()
}

// flush sends all that is held back.
func (o *output) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.sendText()
	o.sendUpdates()
}

func (o *output) sendText() {
	if len(o.text) > 0 {
		o.pace(o.publish("stream", object{"name": o.stream, "text": string(o.text)}))
		o.text = o.text[:0]
	}
}

func (o *output) hold(update ipc.Output) {
	if o.held == nil {
		o.held = map[string]ipc.Output{}
	}
	o.held[update.ID] = update
	o.updates++
}

func (o *output) sendUpdates() {
	if len(o.held) == 0 {
		return
	}
	var rest time.Duration
	for _, id := range slices.Sorted(maps.Keys(o.held)) {
		rest += max(updateGap, transferTime(o.display("update_display_data", o.held[id])))
	}
	rest = max(rest, min(time.Duration(o.updates)*skipGap, longestGap))
	o.held, o.updates, o.updateDue = nil, 0, time.Now().Add(rest)
}

// showProgress shows a line about long work, or takes it away if it is empty. The protocol can take away all
// of a cell's outputs, but never one. So the display is taken away while it is the only output, and else left empty.
func (o *output) showProgress(line string) {
	switch {
	case line == o.progress.Text:
	case o.progress.ID == "":
		o.progress = ipc.Output{ID: rand.Text(), Text: line}
		o.display("display_data", o.progress)
	case line == "" && !o.hasOthers:
		o.progress, o.held = ipc.Output{}, nil
		o.publish("clear_output", object{"wait": false})
		o.pace(0)
	default:
		o.progress.Text = line
		o.hold(o.progress)
	}
}

func (o *output) display(msgType string, out ipc.Output) (size int) {
	o.sendText()
	content := object{"data": bundle(out), "metadata": object{}}
	if out.Kind == ipc.Result {
		content["execution_count"] = o.count
	} else if out.ID != "" {
		content["transient"] = object{"display_id": out.ID}
	}
	defer o.pace(0)
	return o.publish(msgType, content)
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

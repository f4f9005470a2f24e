package kernel

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"snakelab/notebook/internal/eval/ipc"
)

// The clock in this test is synctest's, so nothing really waits.
func TestPaceStaysUnderTheServersLimits(t *testing.T) {
	for size, limit := range map[int]int{0: 3000, batchSize: 3_000_000 / batchSize} {
		synctest.Test(t, func(t *testing.T) {
			out := &output{ctx: t.Context()}
			sent := 0
			for start := time.Now(); time.Since(start) < 3*time.Second && sent <= limit; sent++ {
				out.pace(size)
			}
			if sent > limit || sent < limit*3/4 {
				t.Errorf("sent %d messages of %d bytes in three seconds, want a little under %d", sent, size, limit)
			}
		})
	}
}

// A page is what a client shows of one cell.
type page struct {
	*output
	ids, texts []string // of its outputs
	updates    int
}

func newPage(t *testing.T) *page {
	p := &page{}
	p.output = &output{ctx: t.Context(), publish: p.receive}
	return p
}

func (p *page) receive(msgType string, content object) (size int) {
	data, _ := content["data"].(object)
	transient, _ := content["transient"].(object)
	text, _ := data["text/plain"].(string)
	id, _ := transient["display_id"].(string)
	switch msgType {
	case "stream":
		p.ids, p.texts = append(p.ids, ""), append(p.texts, content["text"].(string))
	case "update_display_data":
		p.updates++
		if at := slices.Index(p.ids, id); at >= 0 {
			p.texts[at] = text
		}
	case "clear_output":
		p.ids, p.texts = nil, nil
	default:
		p.ids, p.texts = append(p.ids, id), append(p.texts, text)
	}
	return len(text)
}

func (p *page) expect(t *testing.T, want ...string) {
	t.Helper()
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.texts) < len(want) || !slices.Equal(p.texts[:len(want)], want) {
		t.Errorf("the page shows %.20q, want it to begin %.20q", p.texts, want)
	}
}

func TestOnlyTheNewestUpdatesAreSent(t *testing.T) {
	const frames = 2694
	for _, test := range []struct {
		pause         time.Duration // between frames
		padding, sent int
	}{
		{time.Millisecond, 0, 10},
		{50 * time.Millisecond, 0, frames / 2},
		{50 * time.Millisecond, 600_000, frames / 11},
		{250 * time.Millisecond, 0, frames * 2},
	} {
		synctest.Test(t, func(t *testing.T) {
			p, pad, start := newPage(t), strings.Repeat(" ", test.padding), time.Now()
			p.emit(ipc.Output{Kind: ipc.Display, ID: "board"})
			p.emit(ipc.Output{Kind: ipc.Display, ID: "count"})
			for i := 1; i <= frames; i++ {
				p.emit(ipc.Output{Kind: ipc.Update, ID: "board", Text: pad})
				p.emit(ipc.Output{Kind: ipc.Update, ID: "count", Text: fmt.Sprint(i)})
				p.emit(ipc.Output{Kind: ipc.Stdout, Text: "."})
				time.Sleep(test.pause)
			}
			if took := time.Since(start); took > frames*test.pause {
				t.Errorf("the cell was held up, and took %v", took)
			}
			time.Sleep(2 * time.Second) // the cell goes on with other work
			p.expect(t, pad, fmt.Sprint(frames))
			if p.updates < test.sent*3/4 || p.updates > test.sent*5/4 {
				t.Errorf("%+v: %d updates were sent", test, p.updates)
			}

			p.emit(ipc.Output{Kind: ipc.Update, ID: "count", Text: "last but one"})
			p.emit(ipc.Output{Kind: ipc.Update, ID: "count", Text: "last"})
			p.flush()
			p.expect(t, pad, "last")
		})
	}
}

func TestProgressGoesAndTakesNothingWithIt(t *testing.T) {
	// A step is a line of progress, "-" for its end, or a display in brackets.
	for steps, want := range map[string][]string{
		"1 2":             {"2"},
		"1 2 -":           nil,
		"1 2 - 3 - [a]":   {"[a]"},
		"1 [a] 2 [b] 3":   {"[a]", "3", "[b]"},
		"[a] 1 - 2 - [b]": {"[a]", "", "[b]"},
		"- [a] -":         {"[a]"},
	} {
		p := newPage(t)
		for step := range strings.FieldsSeq(steps) {
			kind := ipc.Progress
			if step[0] == '[' {
				kind = ipc.Display
			}
			p.emit(ipc.Output{Kind: kind, Text: strings.Trim(step, "-")})
		}
		if p.flush(); !slices.Equal(p.texts, want) {
			t.Errorf("after %s the page shows %q, want %q", steps, p.texts, want)
		}
	}
}

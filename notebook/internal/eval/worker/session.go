package worker

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"time"

	"snakelab/core"
	"snakelab/core/lab"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/rich"
)

func (r *cellRuntime) echo(last bool, values ...any) {
	r.stopClock()
	ipc.Screen(r.display).Echo(last, values...)
}

// report fails the cell for an error from its last call. After an earlier call the cell goes on, as Go would.
func (r *cellRuntime) report(last bool, where string, err error) {
	r.stopClock()
	if message := rich.SpellOut(r.lang().Error(err)); last {
		r.fail(&ipc.Error{Name: ipc.ReturnedError, Message: message})
	} else {
		r.warn(r.lang().Say("%s: unchecked error: %s", where, message))
	}
}

// display makes the renderings within reach of an interrupt, since a huge value takes seconds.
func (r *cellRuntime) display(kind ipc.Kind, id string, values ...any) {
	output := &ipc.Output{Kind: kind, ID: id}
	r.await(func() {
		output.Text = rich.Text(r.lang(), values...)
		if r.settings.Rich && len(values) == 1 {
			output.Data = rich.Of(r.lang(), native.Canonical(values[0]))
		}
	})
	r.Send(ipc.Reply{Output: output})
}

// showProgress returns the watcher of long work. It also ends interrupted work that calls no interpreted code.
// Work keeps the watcher that it began with, so it ends even if another cell has started since the interrupt.
func (r *cellRuntime) showProgress(ctx context.Context) func(line string) {
	return func(line string) {
		if ctx.Err() == nil {
			r.Send(ipc.Reply{Output: &ipc.Output{Kind: ipc.Progress, Text: line}})
		} else if line != "" {
			runtime.Goexit()
		}
	}
}

// The functions below serve commands. Each leaves what the session has asked for in the cell's ipc.Done.

func (r *cellRuntime) startClock() { r.change(func() { r.began = time.Now() }) }

// stopClock comes before a value is shown, which is no part of its time.
func (r *cellRuntime) stopClock() {
	r.change(func() {
		if !r.began.IsZero() {
			r.done.Took, r.began = max(1, time.Since(r.began)), time.Time{}
		}
	})
}

// returnValue takes a string, a scenario or a divergence.
func (r *cellRuntime) returnValue(value any) {
	switch value := native.Unbox(value).(type) {
	case string:
		r.change(func() { r.done.Texts = []string{value} })
	case lab.Divergence:
		r.returnValue(value.GameA)
		r.returnValue(value.GameB)
	case core.Scenario:
		if err := value.Err(); err != nil {
			r.report(true, "", err)
		} else {
			r.change(func() { r.done.Games = append(r.done.Games, value.Parts()) })
		}
	}
}

// summarize returns the beginning of each value's text, for a list of variables.
func (r *cellRuntime) summarize(values ...any) {
	const width = 60
	for _, value := range values {
		var whole string
		r.await(func() { whole = rich.Text(r.lang(), value) })
		text, _, more := strings.Cut(whole, "\n")
		if runes := []rune(text); len(runes) > width || more {
			text = string(runes[:min(width, len(runes))]) + " ..."
		}
		r.change(func() { r.done.Texts = append(r.done.Texts, text) })
	}
}

// questions are the requests for input. Each has a serial number, since an interrupt may leave one unanswered.
type questions struct {
	asking  sync.Mutex
	serial  int
	answers chan ipc.Input
}

// answer delivers the session's reply to a request for input. It displaces one that an interrupt left unread.
func (r *cellRuntime) answer(answer ipc.Input) {
	select {
	case <-r.answers:
	default:
	}
	r.answers <- answer
}

func (r *cellRuntime) ask() string {
	r.asking.Lock()
	defer r.asking.Unlock()
	r.tick()
	r.serial++
	r.Send(ipc.Reply{WantInput: r.serial})
	for {
		select {
		case answer := <-r.answers:
			if answer.Serial == r.serial {
				return answer.Text
			}
		case <-r.context().Done():
			runtime.Goexit()
		}
	}
}

package worker

import (
	"crypto/rand"
	"runtime"
	"strings"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/native"
	"snakelab/notebook/internal/rich"
)

// A label is shown as it is, without quotes.
type label string

// A View is a displayed value that can be replaced.
type View struct {
	r  *cellRuntime
	id string
}

// Update replaces what the view shows.
func (v *View) Update(value any) { v.r.display(ipc.Update, v.id, value) }

func (r *cellRuntime) show(value any) { r.display(ipc.Display, "", value) }

// live makes a random ID, since a notebook's page outlasts the kernel and remembers the IDs of earlier ones.
func (r *cellRuntime) live(value any) *View {
	view := &View{r, rand.Text()}
	r.display(ipc.Display, view.id, value)
	return view
}

func (r *cellRuntime) echo(last bool, values ...any) {
	kind := ipc.Display
	if last {
		kind = ipc.Result
	}
	r.display(kind, "", values...)
}

// report fails the cell for an error from its last call. After an earlier call the cell goes on, as Go would.
func (r *cellRuntime) report(last bool, where string, err error) {
	if last {
		r.fail(&ipc.Error{Name: ipc.ReturnedError, Message: rich.SpellOut(r.lang().Error(err))})
	} else {
		r.warn(r.lang().Say("%s: unchecked error: %s", where, rich.SpellOut(r.lang().Error(err))))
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
	r.Sync()
	r.send(ipc.Reply{Output: output})
}

// showProgress returns the watcher of long work. That is a tick too, for work that calls no interpreted code.
// Work keeps the watcher that it began with, so it ends even if another cell has started since the interrupt.
func (r *cellRuntime) showProgress(interrupted <-chan struct{}) func(line string) {
	return func(line string) {
		select {
		case <-interrupted:
			if line != "" {
				runtime.Goexit()
			}
		default:
			if r.settings.Progress {
				r.Sync()
				r.send(ipc.Reply{Output: &ipc.Output{Kind: ipc.Progress, Text: line}})
			}
		}
	}
}

// sendResult makes text the result, whole and as it is.
func (r *cellRuntime) sendResult(text string) {
	r.send(ipc.Reply{Output: &ipc.Output{Kind: ipc.Result, Text: text}})
}

// summary returns the beginning of a value's text, for a list of variables.
func (r *cellRuntime) summary(value any) string {
	const width = 60
	var text string
	r.await(func() { text = rich.Text(r.lang(), value) })
	text, _, more := strings.Cut(text, "\n")
	if runes := []rune(text); len(runes) > width {
		text, more = string(runes[:width]), true
	}
	if more {
		text += " ..."
	}
	return text
}

package rt

import (
	"crypto/rand"
	"fmt"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/mend"
	"snakelab/notebook/internal/rich"
)

// A displayed value is cut at these sizes, in bytes. Printing it shows it all.
const (
	longestLine  = 4 << 10
	longestValue = 1 << 20
)

// A label is shown as it is, without quotes.
type label string

// A View is a displayed value that can be replaced.
type View struct {
	r  *Runtime
	id string
}

// Update replaces what the view shows.
func (v *View) Update(value any) { v.r.display(ipc.Update, v.id, value) }

func (r *Runtime) show(value any) { r.display(ipc.Display, "", value) }

// live makes a random ID, since a notebook's page outlasts the kernel and remembers the IDs of earlier ones.
func (r *Runtime) live(value any) *View {
	view := &View{r, rand.Text()}
	r.display(ipc.Display, view.id, value)
	return view
}

func (r *Runtime) echo(last bool, values ...any) {
	kind := ipc.Display
	if last {
		kind = ipc.Result
	}
	r.display(kind, "", values...)
}

// report fails the cell for an error from its last call. After an earlier call the cell goes on, as Go would.
func (r *Runtime) report(last bool, where string, err error) {
	if last {
		r.Fail(&ipc.Error{Name: ipc.ReturnedError, Message: spellOut(err.Error())})
	} else {
		r.Warn(where + ": unchecked error: " + spellOut(err.Error()))
	}
}

func (r *Runtime) display(kind ipc.Kind, id string, values ...any) {
	texts := make([]string, len(values))
	separator := ", "
	for i, value := range values {
		texts[i] = shorten(r.text(value))
		if strings.Contains(texts[i], "\n") {
			separator = "\n"
		}
	}
	output := &ipc.Output{Kind: kind, ID: id, Text: strings.Join(texts, separator)}
	if r.settings.Rich && len(values) == 1 {
		r.await(func() { output.Data = rich.Of(mend.Canonical(values[0])) })
	}
	r.Sync()
	r.send(ipc.Reply{Output: output})
}

// showProgress returns the watcher of long work. That is a tick too, for work that calls no interpreted code.
// Work keeps the watcher that it began with, so it ends even if another cell has started since the interrupt.
func (r *Runtime) showProgress(interrupted <-chan struct{}) func(line string) {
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

// text is format within reach of an interrupt, since a huge value takes seconds.
func (r *Runtime) text(value any) (text string) {
	r.await(func() { text = spellOut(format(value)) })
	return text
}

// format quotes a string, so that "9" and 9 differ, unless it is several lines of text.
func format(value any) string {
	switch value := value.(type) {
	case nil:
		return "nil"
	case string:
		if !strings.Contains(strings.TrimSuffix(value, "\n"), "\n") || !utf8.ValidString(value) {
			return strconv.Quote(value)
		}
	}
	text := strings.TrimSuffix(fmt.Sprintf("%+v", value), "\n")
	if list := reflect.ValueOf(value); list.Kind() == reflect.Slice && list.Type().Name() == "" && strings.Contains(text, "\n") {
		return stack(list)
	}
	return text
}

// spellOut writes the control characters that a terminal would obey as Go does in a string. Line ends and tabs stay.
func spellOut(text string) string {
	var spelt strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		layout := r == '\n' || r == '\t' || strings.HasPrefix(text, "\r\n")
		if unicode.IsControl(r) && !layout || r == utf8.RuneError && size == 1 {
			spelt.WriteString(strings.Trim(strconv.Quote(text[:size]), `"`))
		} else {
			spelt.WriteString(text[:size])
		}
		text = text[size:]
	}
	return spelt.String()
}

// stack puts elements such as boards one below another, where fmt would run them together.
func stack(list reflect.Value) string {
	parts := make([]string, list.Len())
	for i := range parts {
		parts[i] = fmt.Sprintf("[%d] %s", i, format(list.Index(i).Interface()))
	}
	return strings.Join(parts, "\n")
}

func shorten(text string) string {
	limit := longestValue
	if !strings.Contains(text, "\n") {
		limit = longestLine
	}
	if len(text) <= limit {
		return text
	}
	return fmt.Sprintf("%s ... (%d more bytes; fmt.Println prints all)", strings.ToValidUTF8(text[:limit], ""), len(text)-limit)
}

// giveBack hands text to the session whole, for a command that needs the value of an expression.
func (r *Runtime) giveBack(text string) {
	r.send(ipc.Reply{Output: &ipc.Output{Kind: ipc.Result, Text: text}})
}

// summary returns the beginning of a value's text, for a list of variables.
func (r *Runtime) summary(value any) string {
	const width = 60
	text, _, more := strings.Cut(r.text(value), "\n")
	if runes := []rune(text); len(runes) > width {
		text, more = string(runes[:width]), true
	}
	if more {
		text += " ..."
	}
	return text
}

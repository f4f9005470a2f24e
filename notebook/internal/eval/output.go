package eval

import (
	"strings"

	"snakelab/internal/text"
)

// printableAfterInterrupt is how many bytes a cell may still print once interrupted, so that a slow front catches up.
const printableAfterInterrupt = 8 << 10

// emit passes an output to the front, within the limits.
func (r *run) emit(output Output) {
	if r.io.Emit == nil || output.Kind == Progress && !r.options.Progress {
		return
	}
	if r.ctx.Err() != nil {
		if r.late += len(output.Text); r.late > printableAfterInterrupt {
			return
		}
	}
	limit := r.options.OutputLimit
	if limit == 0 || output.Kind == Result || output.Kind == Update || output.Kind == Progress {
		r.io.Emit(output)
		return
	}
	room := limit - r.printed
	r.printed += len(output.Text)
	for _, rendering := range output.Data {
		r.printed += len(rendering)
	}
	switch {
	case r.printed <= limit:
		r.io.Emit(output)
	case room >= 0:
		if output.Kind != Display {
			r.io.Emit(Output{Kind: output.Kind, Text: strings.ToValidUTF8(output.Text[:room], "") + "\n"})
		}
		r.io.Emit(Output{Kind: Stderr, Text: r.say("warning: the cell wrote more than %d bytes, and the rest is dropped", limit) + "\n"})
	}
}

func (r *run) println(line string) { r.emit(Output{Kind: Stdout, Text: line + "\n"}) }

func (r *run) warn(line string) {
	r.emit(Output{Kind: Stderr, Text: r.say("warning: %s", line) + "\n"})
}

func (r *run) say(p text.Phrase, args ...any) string { return r.Language().Say(p, args...) }

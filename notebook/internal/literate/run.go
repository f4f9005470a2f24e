package literate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"strings"

	"snakelab/notebook/internal/eval"
)

// The most that a run may put into a notebook. A loop that prints for ever soon meets one of the two.
const (
	maxBytes = 32 << 20
	maxLines = 250_000
)

var errTooMuchOutput = fmt.Errorf("the notebook's outputs passed the limit of %d MiB or %d lines", maxBytes>>20, maxLines)

// Run runs the cells in order, in a new session in the notebook's folder, and replaces
// the outputs that are stale. If a cell fails or ctx ends, the notebook stays as it was.
func (nb *Notebook) Run(ctx context.Context) error {
	return nb.run(ctx, func(*cell) bool { return false })
}

// RunSteady is [Notebook.Run], but a cell whose output varies keeps the output that it has.
func (nb *Notebook) RunSteady(ctx context.Context) error { return nb.run(ctx, (*cell).varies) }

func (nb *Notebook) run(ctx context.Context, keepsOutputs func(*cell) bool) error {
	if err := nb.requireGo(); err != nil {
		return err
	}
	session, err := eval.Start(eval.Options{Dir: filepath.Dir(nb.path), Rich: true})
	if err != nil {
		return err
	}
	defer session.Close()

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	rec := &recorder{stop: stop, cells: map[*cell][]*recorded{}, displays: map[string]*recorded{}}
	var ran []int // indices of cells
	for i, c := range nb.cells {
		if !c.runs() {
			continue
		}
		ran = append(ran, i)
		err := rec.run(ctx, session, c, len(ran))
		if ctx.Err() != nil {
			return fmt.Errorf("%s: stopped: %w", nb.place(i), context.Cause(ctx))
		}
		if err != nil {
			return fmt.Errorf("%s: the cell failed:\n%s", nb.place(i), nb.withPositions(visible(err.Error()), ran))
		}
	}
	nb.refresh(rec, keepsOutputs)
	return nil
}

var position = regexp.MustCompile(`\bcell \d+:\d+`)

// withPositions turns the evaluator's "cell 3:2", line 2 of the third cell that ran, into a place in the file.
func (nb *Notebook) withPositions(message string, ran []int) string {
	return position.ReplaceAllStringFunc(message, func(text string) string {
		var count, line int
		if _, err := fmt.Sscanf(text, "cell %d:%d", &count, &line); err != nil || count < 1 || count > len(ran) {
			return text
		}
		if nb.format == Markdown {
			return fmt.Sprintf("%s:%d", nb.path, nb.cells[ran[count-1]].line+line)
		}
		return fmt.Sprintf("cell %d:%d", ran[count-1]+1, line)
	})
}

// refresh waits for the last cell because any cell may update an earlier one's display.
func (nb *Notebook) refresh(rec *recorder, keepsOutputs func(*cell) bool) {
	count := 0
	for _, c := range nb.cells {
		if c.kind != codeCell || c.skipped() {
			continue
		}
		if fresh := rec.outputs(c); !keepsOutputs(c) && !current(c.outputs, fresh) {
			c.outputs, c.changed = fresh, true
		}
		if !c.runs() {
			continue
		}
		if count++; c.count != count {
			c.count, c.renumbered = count, true
		}
	}
}

// recorder collects the outputs of a run.
type recorder struct {
	cells    map[*cell][]*recorded
	displays map[string]*recorded // those that can be updated, by their id
	bytes    int
	lines    int
	stop     context.CancelCauseFunc
}

type recorded struct {
	kind outputKind
	text strings.Builder // a stream may come in very many pieces
	rich map[string]string
}

func (r *recorded) size() int {
	size := r.text.Len()
	for _, content := range r.rich {
		size += len(content)
	}
	return size
}

var kindOf = map[eval.Kind]outputKind{eval.Stdout: stdout, eval.Stderr: stderr, eval.Result: result, eval.Display: display}

// run names the cell as the kernel would, so that a stored warning or error is the same from both.
func (rec *recorder) run(ctx context.Context, session *eval.Session, c *cell, count int) error {
	err := session.Run(ctx, c.source, eval.IO{Name: fmt.Sprint("cell ", count), Emit: func(o eval.Output) { rec.add(c, o) }})
	var cellErr *eval.Error
	if c.mayFail() && errors.As(err, &cellErr) {
		rec.last(c, failure).text.WriteString(failed(cellErr.Name, cellErr.Message).text)
		return nil
	}
	return err
}

func (rec *recorder) add(c *cell, o eval.Output) {
	if rec.full() {
		return
	}
	r := rec.displays[o.ID]
	if o.Kind != eval.Update {
		r = rec.last(c, kindOf[o.Kind])
	}
	if r == nil {
		return
	}
	rec.bytes -= r.size()
	if o.Kind == eval.Update {
		r.text.Reset()
	} else {
		rec.lines += strings.Count(o.Text, "\n")
	}
	if o.ID != "" {
		rec.displays[o.ID] = r
	}
	r.text.WriteString(strings.ToValidUTF8(o.Text, "\ufffd")) // as JSON would, or it could never be current
	r.rich = maps.Clone(o.Data)
	delete(r.rich, mimeText)
	if rec.bytes += r.size(); rec.full() {
		rec.stop(errTooMuchOutput)
	}
}

func (rec *recorder) full() bool { return rec.bytes > maxBytes || rec.lines > maxLines }

// last returns the output of c to write to: the stream that is under way, or a new one.
func (rec *recorder) last(c *cell, kind outputKind) *recorded {
	outputs := rec.cells[c]
	if n := len(outputs); n > 0 && kind.isStream() && outputs[n-1].kind == kind {
		return outputs[n-1]
	}
	rec.lines++ // even an empty display takes one
	r := &recorded{kind: kind}
	rec.cells[c] = append(outputs, r)
	return r
}

func (rec *recorder) outputs(c *cell) []output {
	var outputs []output
	for _, r := range rec.cells[c] {
		outputs = append(outputs, output{kind: r.kind, text: r.text.String(), rich: r.rich})
	}
	return outputs
}

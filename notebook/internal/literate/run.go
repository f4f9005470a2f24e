package literate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"snakelab/notebook/internal/eval"
)

// maxOutput bounds the bytes that a run may put into a notebook. It is what stops a loop that prints for ever.
const maxOutput = 32 << 20

var errTooMuchOutput = fmt.Errorf("the notebook's outputs passed the limit of %d MiB", maxOutput>>20)

// Run runs the cells in order, in a new session in the notebook's folder, and replaces
// the outputs that are stale. If a cell fails or ctx ends, the notebook stays as it was.
func (nb *Notebook) Run(ctx context.Context) error {
	if language := nb.language(); language != "go" {
		return fmt.Errorf("%s: its cells are in %q, not Go", nb.path, language)
	}
	session, err := eval.Start(eval.Options{Dir: filepath.Dir(nb.path), Rich: true})
	if err != nil {
		return err
	}
	defer session.Close()

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	rec := &recorder{stop: stop, cells: map[*cell][]*recorded{}, displays: map[string]*recorded{}}
	for i, c := range nb.cells {
		if !c.runs() {
			continue
		}
		if err := rec.run(ctx, session, c); err != nil {
			return fmt.Errorf("%s: %w", nb.place(i), err)
		}
	}
	nb.refresh(rec)
	return nil
}

// refresh waits for the last cell because any cell may update an earlier one's display.
func (nb *Notebook) refresh(rec *recorder) {
	count := 0
	for _, c := range nb.cells {
		if c.kind != codeCell || c.skip {
			continue
		}
		if fresh := rec.outputs(c); !current(c.outputs, fresh) {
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
	size     int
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

func (rec *recorder) run(ctx context.Context, session *eval.Session, c *cell) error {
	err := session.Run(ctx, c.source, eval.IO{Emit: func(o eval.Output) { rec.add(c, o) }})
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	var cellErr *eval.Error
	if c.mayFail && errors.As(err, &cellErr) {
		rec.last(c, failure).text.WriteString(failed(cellErr.Name, cellErr.Message).text)
		return nil
	}
	return err
}

func (rec *recorder) add(c *cell, o eval.Output) {
	if rec.size > maxOutput {
		return
	}
	r := rec.displays[o.ID]
	if o.Kind != eval.Update {
		r = rec.last(c, kindOf[o.Kind])
	}
	if r == nil {
		return
	}
	rec.size -= r.size()
	if o.Kind == eval.Update {
		r.text.Reset()
	} else if o.ID != "" {
		rec.displays[o.ID] = r
	}
	r.text.WriteString(strings.ToValidUTF8(o.Text, "\ufffd")) // as JSON would, or it could never be current
	r.rich = maps.Clone(o.Data)
	delete(r.rich, mimeText)
	if rec.size += r.size(); rec.size > maxOutput {
		rec.stop(errTooMuchOutput)
	}
}

// last returns the output of c to write to: the stream that is under way, or a new one.
func (rec *recorder) last(c *cell, kind outputKind) *recorded {
	outputs := rec.cells[c]
	if n := len(outputs); n > 0 && kind.isStream() && outputs[n-1].kind == kind {
		return outputs[n-1]
	}
	const overhead = 64 // so that a flood of empty displays meets the limit too
	rec.size += overhead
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

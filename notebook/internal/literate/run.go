package literate

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"snakelab/notebook/internal/eval"
	"snakelab/notebook/internal/eval/ipc"
)

// The most that a run may put into a notebook. A loop that prints for ever soon meets one of the two.
const (
	maxBytes = 32 << 20
	maxLines = 250_000
)

var errTooMuchOutput = fmt.Errorf("the notebook's outputs passed the limit of %d MiB or %d lines", maxBytes>>20, maxLines)

// run runs the cells in order, in a new session in the notebook's folder, and replaces the outputs that are stale.
// If keepVarying, a cell whose output varies keeps the one that it has. If a cell fails or ctx ends, nothing is replaced.
func (nb *Notebook) run(ctx context.Context, keepVarying bool) error {
	if err := nb.requireGo(); err != nil {
		return err
	}
	session, err := eval.Start(eval.Options{Dir: filepath.Dir(nb.path), Rich: true, Notebooks: nb.library.Cells})
	if err != nil {
		return err
	}
	defer session.Close()

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	rec := &recorder{cells: map[*cell][]*output{}, displays: map[string]*output{}}
	var ran []int // indices of cells
	for i, c := range nb.cells {
		if !c.runs() {
			continue
		}
		ran = append(ran, i)
		// The cell is named as the kernel would name it, so that a stored warning or error is the same from both.
		err := session.Run(ctx, c.source, eval.IO{Name: fmt.Sprint("cell ", len(ran)), Emit: func(o ipc.Output) {
			rec.add(c, o)
			if rec.full() {
				stop(errTooMuchOutput)
			}
		}})
		if ctx.Err() != nil {
			return fmt.Errorf("%s: stopped: %w", nb.place(i), context.Cause(ctx))
		}
		if cellErr, ok := errors.AsType[*ipc.Error](err); ok && c.has(mayFailTag) {
			rec.cells[c] = append(rec.cells[c], new(failed(cellErr.Name, cellErr.Message)))
		} else if err != nil {
			return fmt.Errorf("%s: the cell failed:\n%s", nb.place(i), nb.withPositions(visible(err.Error()), ran))
		}
	}
	// This waits for the last cell because any cell may update an earlier one's display.
	for _, c := range nb.cells {
		if c.kind == codeCell && !c.has(skipTag) && (!keepVarying || !c.has(variesTag) && !c.has(nbvalTag)) {
			nb.store(c, rec.outputs(c))
		}
	}
	nb.hasRun = true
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

// store gives c fresh outputs, unless those that it has say the same.
// An .ipynb that was exported from Markdown holds their portable form, and is no less current for that.
func (nb *Notebook) store(c *cell, fresh []output) {
	current := slices.EqualFunc(c.outputs, fresh, func(s, f output) bool { return s.equal(f) || s.equal(f.portable()) })
	if !current && (nb.format != Markdown || trimmed(outputBlock(c.outputs, "")) != trimmed(outputBlock(fresh, ""))) {
		c.outputs, c.changed = fresh, true
	}
}

// recorder collects the outputs of a run.
type recorder struct {
	cells    map[*cell][]*output
	displays map[string]*output // those that can be updated, by their id
	text     strings.Builder    // of the latest output; a stream may come in very many pieces
	bytes    int
	lines    int
}

var kindOf = map[ipc.Kind]outputKind{ipc.Stdout: stdout, ipc.Stderr: stderr, ipc.Result: result, ipc.Display: display}

func (rec *recorder) add(c *cell, o ipc.Output) {
	words := strings.ToValidUTF8(o.Text, "\ufffd") // as JSON would, or it could never be current
	fresh, outputs := &output{kindOf[o.Kind], words, o.Data}, rec.cells[c]
	switch old := rec.displays[o.ID]; {
	case rec.full() || o.Kind == ipc.Update && old == nil:
		return
	case o.Kind == ipc.Update:
		rec.count(old, -1)
		old.text, old.rich = fresh.text, fresh.rich
	case fresh.kind.isStream() && len(outputs) > 0 && outputs[len(outputs)-1].kind == fresh.kind:
		rec.text.WriteString(words)
		outputs[len(outputs)-1].text = rec.text.String()
	default:
		rec.text.Reset()
		rec.text.WriteString(words)
		rec.cells[c], rec.displays[o.ID] = append(outputs, fresh), fresh
		rec.lines += 1 + 3*len(fresh.rich) // what a .md puts around it
	}
	rec.count(fresh, +1)
}

// count adds an output's size to the totals, or takes it away.
func (rec *recorder) count(o *output, sign int) {
	rec.lines += sign * (strings.Count(o.text, "\n") + strings.Count(o.rich[mimeMarkdown], "\n"))
	rec.bytes += sign * len(o.text)
	for _, content := range o.rich {
		rec.bytes += sign * len(content)
	}
}

func (rec *recorder) full() bool { return rec.bytes > maxBytes || rec.lines > maxLines }

func (rec *recorder) outputs(c *cell) (outputs []output) {
	for _, o := range rec.cells[c] {
		outputs = append(outputs, *o)
	}
	return coalesced(outputs)
}

// Check runs the cells and writes nothing. It returns a diff from the stored
// outputs to the fresh ones, which is empty if the notebook is current. It leaves out a cell that is marked as varying.
func (nb *Notebook) Check(ctx context.Context) (string, error) {
	stored := nb.listing()
	if err := nb.run(ctx, true); err != nil {
		return "", err
	}
	if nb.format == Jupyter {
		return nb.diff(stored, nb.listing()), nil
	}
	fresh, pictures := nb.markdown("")
	before, _ := decoded(nb.original) // it was read, and the other was made from it
	after, _ := decoded(string(fresh))
	report := []string{nb.diff(before, after)}
	for _, name := range slices.Sorted(maps.Keys(pictures)) {
		if !nb.hasPicture(name) {
			report = append(report, "missing or altered picture: "+nb.picture(name).path+"\n")
		}
	}
	for _, name := range nb.unusedPictures(fresh) {
		report = append(report, "unused picture: "+nb.picture(name).path+"\n")
	}
	return strings.Join(report, ""), nil
}

func (nb *Notebook) diff(stored, fresh string) string {
	patch := diff.Diff(nb.path+" (stored)", []byte(stored), nb.path+" (fresh)", []byte(fresh))
	_, afterCommand, _ := strings.Cut(withLF(string(patch)), "\n")
	return visible(afterCommand)
}

// listing is the code and outputs of a notebook in a form that diffs well, which
// JSON does not. It leaves out what two right runs may differ in, such as the counts.
func (nb *Notebook) listing() string {
	var b strings.Builder
	for i, c := range nb.cells {
		if !c.runs() {
			continue
		}
		fmt.Fprintf(&b, "\n%s\n", c.source)
		for _, o := range c.outputs {
			fmt.Fprintf(&b, "[cell %d]\n%s", i+1, fenced(o))
			for _, mime := range slices.Sorted(maps.Keys(o.rich)) {
				fmt.Fprintf(&b, "%s %s\n", mime, digest(o.rich[mime], 8))
			}
		}
	}
	return b.String()
}

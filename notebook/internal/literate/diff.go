package literate

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// Diff runs the cells and writes nothing. It returns a diff from the stored
// outputs to the fresh ones, which is empty if the notebook is current.
func (nb *Notebook) Diff(ctx context.Context) (string, error) {
	stored := nb.listing()
	if err := nb.RunSteady(ctx); err != nil {
		return "", err
	}
	if nb.format == Jupyter {
		return nb.diff(stored, nb.listing()), nil
	}
	fresh := nb.markdown(pictureFolder(nb.path))
	pictures, err := nb.pictureChanges(nb.folder(), filepath.Base(nb.path), fresh)
	before, _ := decoded(nb.original) // it was read, and the other was made from it
	after, _ := decoded(fresh)
	return nb.diff(before, after) + pictures.report(filepath.Dir(nb.path)), err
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

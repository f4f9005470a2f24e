package notebook

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"snakelab/notebook/internal/literate"
)

// The .ipynb files are left out: exporting the Markdown gives the same bytes.
//
//go:embed *.md *.pictures
var builtins embed.FS

// Builtins returns the sorted names of the notebooks that are built into the program.
// Each function that reads a notebook takes such a name in place of a file's path.
func Builtins() []string {
	files, _ := fs.Glob(builtins, "*.md") // the pattern is well formed
	for i, file := range files {
		files[i] = strings.TrimSuffix(file, ".md")
	}
	slices.Sort(files)
	return files
}

func openBook(name string) (*literate.Notebook, error) {
	names := Builtins()
	if slices.Contains(names, name) {
		return literate.OpenEmbedded(builtins, name+".md")
	}
	if _, err := os.Stat(name); os.IsNotExist(err) {
		return nil, fmt.Errorf("%s is no file, and no built-in notebook (%s)", name, strings.Join(names, ", "))
	}
	return literate.Open(name)
}

// Title returns a notebook's first heading.
func Title(name string) (string, error) {
	nb, err := openBook(name)
	if err != nil {
		return "", err
	}
	return nb.Title(), nil
}

// Refresh runs the cells of a .md or .ipynb file and stores their outputs in it.
// If a cell fails or ctx ends, the file stays as it was.
func Refresh(ctx context.Context, path string) (changed bool, err error) {
	if slices.Contains(Builtins(), path) {
		return false, fmt.Errorf("%s is built in; write a copy to run with: snakelab notebook export %[1]s -o %[1]s.md", path)
	}
	nb, err := openBook(path)
	if err != nil {
		return false, err
	}
	if err := nb.Run(ctx); err != nil {
		return false, err
	}
	return nb.Save()
}

// Check runs a notebook's cells and writes nothing. It returns a diff from the
// stored outputs to the fresh ones, which is empty if the notebook is current.
func Check(ctx context.Context, name string) (diff string, err error) {
	nb, err := openBook(name)
	if err != nil {
		return "", err
	}
	return nb.Diff(ctx)
}

// Convert returns a notebook, with the outputs that it has, in the format "ipynb", "html" or "md".
func Convert(name, format string) ([]byte, error) {
	nb, err := openBook(name)
	if err != nil {
		return nil, err
	}
	return nb.Encode(literate.Format(format))
}

// Export writes to a file what [Convert] returns, and beside Markdown its pictures.
// It overwrites neither Markdown nor a copy of a built-in notebook.
func Export(name, format, path string) error {
	nb, err := openBook(name)
	if err != nil {
		return err
	}
	return nb.Export(path, literate.Format(format))
}

// View says how to show a notebook in a terminal.
type View struct {
	Width   int // in columns; prose is wrapped to it, code and outputs never are
	Colour  bool
	Section string // the heading or anchor of the only section to show, if not empty
}

// Text returns a notebook as text for a terminal, with each picture in its text form.
func Text(name string, view View) (string, error) {
	nb, err := openBook(name)
	if err != nil {
		return "", err
	}
	return nb.Text(literate.View(view))
}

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

// A Book is an open notebook.
type Book struct {
	name string
	nb   *literate.Notebook
}

// Open reads a built-in notebook, or a .md or .ipynb file. Unless warn is nil, it is told of what is
// amiss but stops nothing, such as a missing picture, and of each backup that is made.
func Open(name string, warn func(message string)) (*Book, error) {
	var err error
	book, names := &Book{name: name}, Builtins()
	if slices.Contains(names, name) {
		book.nb, err = literate.OpenEmbedded(builtins, name+".md", warn)
	} else if book.nb, err = literate.Open(name, warn); err != nil && isMissing(name) {
		err = fmt.Errorf("%s is no file, and no built-in notebook (%s)", name, strings.Join(names, ", "))
	}
	if err != nil {
		return nil, err
	}
	return book, nil
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return os.IsNotExist(err)
}

// Refresh runs the cells and stores their outputs in the notebook's file.
// If a cell fails or ctx ends, the file stays as it was.
func (b *Book) Refresh(ctx context.Context) (changed bool, err error) {
	if slices.Contains(Builtins(), b.name) {
		return false, fmt.Errorf("%s is built in; write a copy to run with: snakelab notebook export %[1]s -o %[1]s.md", b.name)
	}
	if err := b.nb.Run(ctx); err != nil {
		return false, err
	}
	return b.nb.Save()
}

// Check runs the cells and writes nothing. It returns a diff from the stored outputs to the fresh
// ones, which is empty if the notebook is current. It leaves out a cell that is marked as varying.
func (b *Book) Check(ctx context.Context) (diff string, err error) { return b.nb.Diff(ctx) }

// Convert returns the notebook, with the outputs that it has, in the format "ipynb", "html" or "md".
func (b *Book) Convert(format string) ([]byte, error) { return b.nb.Encode(literate.Format(format)) }

// Export writes to a file what [Book.Convert] returns, and beside Markdown its pictures.
// What it replaces is kept as a backup, unless that is an untouched earlier export.
func (b *Book) Export(format, path string) error { return b.nb.Export(path, literate.Format(format)) }

// View says how to show a notebook in a terminal.
type View struct {
	Width   int // in columns; prose is wrapped to it, code and outputs never are
	Colour  bool
	Section string // the heading or fold, or its anchor, that alone is shown, if not empty
}

// Text returns the notebook as text for a terminal, with each picture in its text form.
func (b *Book) Text(view View) (string, error) { return b.nb.Text(literate.View(view)) }

// with opens a notebook for a caller that wants no warnings.
func with[T any](name string, do func(*Book) (T, error)) (result T, err error) {
	book, err := Open(name, nil)
	if err != nil {
		return result, err
	}
	return do(book)
}

// Title returns a notebook's first heading.
func Title(name string) (string, error) {
	return with(name, func(b *Book) (string, error) { return b.nb.Title(), nil })
}

// Refresh is [Open] and [Book.Refresh].
func Refresh(ctx context.Context, path string) (changed bool, err error) {
	return with(path, func(b *Book) (bool, error) { return b.Refresh(ctx) })
}

// Check is [Open] and [Book.Check].
func Check(ctx context.Context, name string) (diff string, err error) {
	return with(name, func(b *Book) (string, error) { return b.Check(ctx) })
}

// Convert is [Open] and [Book.Convert].
func Convert(name, format string) ([]byte, error) {
	return with(name, func(b *Book) ([]byte, error) { return b.Convert(format) })
}

// Export is [Open] and [Book.Export].
func Export(name, format, path string) error {
	_, err := with(name, func(b *Book) (*Book, error) { return b, b.Export(format, path) })
	return err
}

// Text is [Open] and [Book.Text].
func Text(name string, view View) (string, error) {
	return with(name, func(b *Book) (string, error) { return b.Text(view) })
}

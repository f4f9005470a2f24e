package literate

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/moby/sys/atomicwriter"
)

// Save writes the notebook back to its file, and reports whether anything changed.
// It refuses if the file was edited after it was read.
func (nb *Notebook) Save() (changed bool, err error) {
	if nb.embedded {
		return false, fmt.Errorf("%s is built in and cannot be changed", nb.path)
	}
	onDisk, err := os.ReadFile(nb.path)
	if err != nil {
		return false, err
	}
	if !bytes.Equal(onDisk, nb.original) {
		return false, fmt.Errorf("%s changed while its cells ran, so it was left alone; run it again", nb.path)
	}
	if nb.format == Markdown {
		return nb.writeMarkdown(nb.path)
	}
	data := nb.jupyter()
	return !bytes.Equal(data, nb.original), writeFile(nb.path, data)
}

// Encode returns the notebook as one file of the given format, with the outputs that it has.
func (nb *Notebook) Encode(format Format) ([]byte, error) {
	switch {
	case format == Jupyter:
		return nb.jupyter(), nil
	case format == HTML:
		return nb.html()
	case format == Markdown && nb.format == Markdown:
		return nb.markdown(pictureFolder(nb.path)), nil
	}
	return nil, fmt.Errorf("%s: an .%s cannot be written as .%s", nb.path, nb.format, format)
}

// Export writes the notebook to another file. It replaces an earlier export, but
// nothing that may hold somebody's work: no .md, and no copy of a built-in notebook.
func (nb *Notebook) Export(path string, format Format) error {
	data, err := nb.Encode(format)
	if err != nil {
		return err
	}
	if target, err := os.Stat(path); err == nil {
		if source, err := os.Stat(nb.path); err == nil && !nb.embedded && os.SameFile(source, target) {
			return fmt.Errorf("%s is the notebook itself", path)
		}
		if format == Markdown || formatOf(path) == Markdown || nb.embedded && format == Jupyter {
			return fmt.Errorf("%s exists and may hold your work; remove it or choose another name", path)
		}
	}
	if format == Markdown {
		_, err := nb.writeMarkdown(path)
		return err
	}
	return writeFile(path, data)
}

// writeMarkdown adds pictures, replaces the text and only then removes pictures,
// so that wherever it is stopped, the file has every picture that it links to.
func (nb *Notebook) writeMarkdown(path string) (changed bool, err error) {
	dir, folder := filepath.Dir(path), pictureFolder(path)
	if _, err := os.Stat(dir); err != nil {
		return false, err
	}
	text := nb.markdown(folder)
	pictures, err := nb.pictureChanges(os.DirFS(dir), folder, text)
	if err != nil {
		return false, err
	}
	if err := pictures.add(dir); err != nil {
		return false, err
	}
	if err := writeFile(path, text); err != nil {
		return false, err
	}
	return !bytes.Equal(text, nb.original) || pictures.report(dir) != "", pictures.prune(dir)
}

// writeFile replaces a file in one step, through any symbolic link and with the
// mode that it had. A file that already holds data is not touched.
func writeFile(path string, data []byte) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return atomicwriter.WriteFile(path, data, 0o644)
	}
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file", path)
	}
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, data) {
		return nil
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	return atomicwriter.WriteFile(path, data, info.Mode().Perm())
}

package literate

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"snakelab/internal/files"
)

// Save writes the notebook back to its file, and reports whether anything changed.
// It refuses if the file was edited after it was read.
func (nb *Notebook) Save() (changed bool, err error) {
	if nb.embedded != nil {
		return false, fmt.Errorf("%s is built in and cannot be changed", nb.path)
	}
	onDisk, err := nb.readFile(nb.path)
	if err != nil {
		return false, err
	}
	if !bytes.Equal(onDisk, nb.original) {
		return false, fmt.Errorf("%s changed while its cells ran, so it was left alone; run it again", nb.path)
	}
	write := func(data []byte) error {
		changed = !bytes.Equal(data, nb.original)
		switch {
		case len(data) > maxFile:
			return fmt.Errorf("%s would pass the limit of %d MiB, so it was left alone", nb.path, maxFile>>20)
		case changed && files.Text(nb.original) != strings.TrimPrefix(string(nb.original), byteOrderMark):
			nb.warnf("it is written back as UTF-8")
			return nb.output(nb.path, "recoded", data)
		}
		return files.Write(nb.path, data)
	}
	if nb.format == Jupyter {
		err = write(nb.jupyter())
		return changed, err
	}
	redrawn, err := nb.writeMarkdown(nb.path, write)
	return changed || redrawn, err
}

// Encode returns the notebook as one file of the given format, with the outputs that it has.
func (nb *Notebook) Encode(format Format) ([]byte, error) {
	nb.warnOfLostPictures()
	switch format {
	case Jupyter:
		return nb.jupyter(), nil
	case HTML:
		return nb.html(), nil
	case nb.format:
		return nb.markdown(pictureFolder(nb.path)), nil
	case Markdown:
		converted, err := nb.asMarkdown(pictureFolder(nb.path))
		if err != nil {
			return nil, err
		}
		if len(converted.assets()) > 0 {
			nb.warnf("the Markdown links to pictures, which are written only when it is exported to a file")
		}
		return converted.markdown(pictureFolder(nb.path)), nil
	}
	return nil, fmt.Errorf("%s: an .%s cannot be written as .%s", nb.path, nb.format, format)
}

func (nb *Notebook) warnOfLostPictures() {
	for _, err := range nb.lost {
		nb.warnf("%v; the output's text stands in until 'snakelab notebook run' draws it again", err)
	}
}

// Export writes the notebook to another file. Unless that holds an untouched earlier export, it is kept as a backup.
func (nb *Notebook) Export(path string, format Format) error {
	if nb.embedded == nil && files.Same(path, nb.path) {
		return fmt.Errorf("%s is the notebook itself", path)
	}
	write := func(data []byte) error { return nb.output(path, string(format), data) }
	if format != Markdown || isStream(path) {
		data, err := nb.Encode(format)
		if err != nil {
			return err
		}
		return write(data)
	}
	nb.warnOfLostPictures()
	converted, err := nb.asMarkdown(pictureFolder(followed(path)))
	if err == nil {
		_, err = converted.writeMarkdown(followed(path), write)
	}
	return err
}

// isStream reports whether path is a pipe, a device or our own output, beside which no pictures belong.
func isStream(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular() || files.Same(path, os.Stdout.Name())
}

func (nb *Notebook) output(path, kind string, data []byte) error {
	notice, err := files.Output(path, kind, data)
	if notice != "" && nb.warn != nil {
		nb.warn(notice)
	}
	return err
}

// writeMarkdown adds pictures, has the text written and only then removes pictures,
// so that wherever it is stopped, the file has every picture that it links to.
func (nb *Notebook) writeMarkdown(path string, write func([]byte) error) (redrawn bool, err error) {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if _, err := os.Stat(dir); err != nil {
		return false, err
	}
	text := nb.markdown(pictureFolder(path))
	before, err := nb.pictureChanges(os.DirFS(dir), name, text)
	if err != nil {
		return false, err
	}
	if err := before.add(dir); err != nil {
		return false, err
	}
	if err := write(text); err != nil {
		return false, err
	}
	after, err := nb.pictureChanges(os.DirFS(dir), name, text) // there may be a new backup
	if err != nil {
		return false, err
	}
	return before.report(dir) != "", after.prune(dir)
}

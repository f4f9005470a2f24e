package literate

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"snakelab/internal/files"
)

// Refresh runs the cells and stores their outputs in the notebook's file, and reports whether anything changed.
// If a cell fails or ctx ends, the file stays as it was.
func (nb *Notebook) Refresh(ctx context.Context) (changed bool, err error) {
	if nb.embedded != nil {
		return false, fmt.Errorf("%s is built in; write a copy to run with: snakelab notebook export %[1]s -o %[1]s.md", strings.TrimSuffix(nb.path, ".md"))
	}
	if err := nb.run(ctx, false); err != nil {
		return false, err
	}
	return nb.Save()
}

// Save writes the notebook back to its file, with the outputs of the last run. It refuses if the file was edited after it was read.
func (nb *Notebook) Save() (changed bool, err error) {
	onDisk, err := nb.readFile(nb.path)
	if err != nil {
		return false, err
	}
	if onDisk != nb.original {
		return false, fmt.Errorf("%s changed while its cells ran, so it was left alone; run it again", nb.path)
	}
	write := func(data []byte) error {
		switch changed = string(data) != nb.original; {
		case !changed:
			return nil
		case len(data) > maxFile:
			return fmt.Errorf("%s would pass the limit of %d MiB, so it was left alone", nb.path, maxFile>>20)
		case !utf8.ValidString(nb.original):
			nb.warnf("it is written back as UTF-8")
		case !files.AreNoted(nb.path, nb.replacedBlocks()):
			nb.warnf("an output that is replaced may have been edited by hand")
		default:
			return files.Write(nb.path, data)
		}
		return nb.reportBackup(files.Replace(nb.path, data))
	}
	if nb.format == Jupyter {
		err = write(nb.jupyter())
		return changed, err
	}
	redrawn, err := nb.writeMarkdown(nb.path, write)
	if err == nil {
		var made []string
		for _, c := range nb.cells {
			if c.runs() {
				made = append(made, trimmed(outputBlock(c.outputs, pictureFolder(nb.path))))
			}
		}
		files.NoteParts(nb.path, made)
	}
	return changed || redrawn, err
}

// replacedBlocks returns the output blocks that saving will overwrite with other words.
func (nb *Notebook) replacedBlocks() (blocks []string) {
	for _, c := range nb.cells {
		if old := trimmed(c.block); c.changed && old != "" && old != trimmed(c.outputText(pictureFolder(nb.path))) {
			blocks = append(blocks, old)
		}
	}
	return blocks
}

// Encode returns the notebook as one file of the given format, with the outputs that it has.
func (nb *Notebook) Encode(format Format) ([]byte, error) {
	nb.warnOfLostPictures()
	switch format {
	case Jupyter:
		return nb.jupyter(), nil
	case HTML:
		escaped := strings.Count(nb.original, "<") + strings.Count(nb.original, ">") + strings.Count(nb.original, "&")
		if len(nb.original)+len("&lt;")*escaped > 2*maxFile {
			return nil, fmt.Errorf("%s: its text, as HTML, would pass the limit of %d MiB", nb.path, 2*maxFile>>20)
		}
		return nb.LivePage(noScripts, ""), nil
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
	write := func(data []byte) error { return nb.reportBackup(files.Output(path, string(format), data)) }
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

// reportBackup passes on the notice of a backup.
func (nb *Notebook) reportBackup(notice string, err error) error {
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
	mode := fs.FileMode(0o666)
	if info, err := os.Stat(path); err == nil {
		mode &= info.Mode() | 0o600
	}
	if err := before.add(dir, mode); err != nil {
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

package literate

import (
	"context"
	"fmt"
	"os"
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
	if onDisk, err := nb.content(); err != nil {
		return false, err
	} else if onDisk != nb.original {
		return false, fmt.Errorf("%s changed while its cells ran, so it was left alone; run it again", nb.path)
	}
	if nb.format == Jupyter {
		data := nb.jupyter()
		return string(data) != nb.original, nb.overwrite(data, nil, nil)
	}
	var replaced, made []string // output blocks
	for _, c := range nb.cells {
		if old := trimmed(c.block); c.changed && old != "" && old != trimmed(c.outputText(pictureFolder(nb.path))) {
			replaced = append(replaced, old)
		}
		if c.runs() {
			made = append(made, trimmed(outputBlock(c.outputs, pictureFolder(nb.path))))
		}
	}
	data, pictures := nb.markdown("")
	redrawn, err := nb.writeWithPictures(data, pictures, func(data []byte) error { return nb.overwrite(data, replaced, made) })
	return string(data) != nb.original || redrawn, err
}

// overwrite keeps a backup if the file is recoded, or if a run on this machine did not store each of the replaced outputs.
func (nb *Notebook) overwrite(data []byte, replaced, made []string) error {
	if len(data) > maxFile {
		return fmt.Errorf("%s would pass the limit of %d MiB, so it was left alone", nb.path, maxFile>>20)
	}
	reason := "an output that is replaced may have been edited by hand"
	if !utf8.ValidString(nb.original) {
		reason, replaced = "it is written back as UTF-8", []string{nb.original}
	}
	notice, err := files.Revise(nb.path, data, replaced, made)
	if notice != "" {
		nb.warnf("%s", reason)
	}
	return nb.reportBackup(notice, err)
}

// reportBackup passes on the notice of a backup.
func (nb *Notebook) reportBackup(notice string, err error) error {
	if notice != "" && nb.warn != nil {
		nb.warn(notice)
	}
	return err
}

// Encode returns the notebook as one file of the given format, with the outputs that it has.
func (nb *Notebook) Encode(format Format) ([]byte, error) {
	data, pictures, err := nb.convert(format, "")
	if len(pictures) > 0 && nb.format != Markdown {
		nb.warnf("the Markdown links to pictures, which are written only when it is exported to a file")
	}
	return data, err
}

// Export writes the notebook to another file. Unless that holds an untouched earlier export, it is kept as a backup.
func (nb *Notebook) Export(path string, format Format) error {
	if nb.embedded == nil && files.Same(path, nb.path) {
		return fmt.Errorf("%s is the notebook itself", path)
	}
	write := func(data []byte) error { return nb.reportBackup(files.Output(path, string(format), data)) }
	info, err := os.Stat(path)
	// No pictures belong beside a pipe, a device or our own output.
	if format != Markdown || err == nil && !info.Mode().IsRegular() || files.Same(path, os.Stdout.Name()) {
		data, err := nb.Encode(format)
		if err != nil {
			return err
		}
		return write(data)
	}
	data, pictures, err := nb.convert(format, locate(path).path)
	if err == nil {
		_, err = locate(path).writeWithPictures(data, pictures, write)
	}
	return err
}

// convert returns the notebook in a format. For Markdown, the path and the pictures are those of [Notebook.markdown].
func (nb *Notebook) convert(format Format, path string) (data []byte, pictures map[string]asset, err error) {
	for _, err := range nb.lost {
		nb.warnf("%v; the output's text stands in until 'snakelab notebook run' draws it again", err)
	}
	switch format {
	case Jupyter:
		return nb.jupyter(), nil, nil
	case HTML:
		escaped := strings.Count(nb.original, "<") + strings.Count(nb.original, ">") + strings.Count(nb.original, "&")
		if len(nb.original)+len("&lt;")*escaped > 2*maxFile {
			return nil, nil, fmt.Errorf("%s: its text, as HTML, would pass the limit of %d MiB", nb.path, 2*maxFile>>20)
		}
		return nb.LivePage(noScripts, ""), nil, nil
	case Markdown:
		if nb, err = nb.asMarkdown(); err == nil {
			data, pictures = nb.markdown(path)
		}
		return data, pictures, err
	}
	return nil, nil, fmt.Errorf("%s: an .%s cannot be written as .%s", nb.path, nb.format, format)
}

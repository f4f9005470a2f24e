package literate

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"snakelab/internal/files"
	"snakelab/internal/text"
)

const byteOrderMark = "\ufeff"

// A Library is a folder of built-in Markdown notebooks. Each is named by its file, without ".md".
// Their cells run in the current folder, and they cannot be saved.
type Library struct{ FS fs.FS }

// Names returns the sorted names of the built-in notebooks.
func (l Library) Names() (names []string) {
	if l.FS != nil {
		names, _ = fs.Glob(l.FS, "*.md") // the pattern is well formed
	}
	for i, file := range names {
		names[i] = strings.TrimSuffix(file, ".md")
	}
	slices.Sort(names)
	return names
}

// Open reads a built-in notebook, or else a .md or .ipynb file. Unless warn is nil,
// it is told, now and later, of each backup and of what is amiss but stops nothing.
func (l Library) Open(name string, warn func(string)) (*Notebook, error) {
	nb := &Notebook{location: locate(name), library: l, warn: warn}
	if slices.Contains(l.Names(), name) {
		nb.location = location{name + ".md", l.FS}
	} else if _, err := os.Stat(name); os.IsNotExist(err) {
		return nil, text.Errorf("%s is no file, and no built-in notebook (%s)", name, strings.Join(l.Names(), ", "))
	}
	return nb, nb.read()
}

func (nb *Notebook) read() (err error) {
	if nb.format = formatOf(nb.path); nb.format == "" {
		return fmt.Errorf("%s: a notebook's name ends in .md or .ipynb", nb.path)
	}
	if nb.original, err = nb.content(); err != nil {
		return err
	}
	text, err := decoded(nb.original)
	switch {
	case err != nil:
	case max(strings.Count(text, "\n"), strings.Count(text, `\n"`)) > maxFileLines:
		err = fmt.Errorf("it has more than the limit of %d lines", maxFileLines)
	case nb.format == Markdown:
		err = nb.parseMarkdown(text)
	default:
		err = nb.parseJupyter([]byte(text))
	}
	switch err = cmp.Or(err, nb.checkCells()); {
	case err != nil:
		return fmt.Errorf("%s: %w", nb.path, err)
	case nb.hasCode():
	case strings.Contains(withLF(text), "\r"):
		nb.warnf("it has no Go cell, and some of its lines end in CR alone; save it with LF or CRLF")
	default:
		nb.warnf("it has no Go cell")
	}
	return nil
}

// decoded refuses what files.Text could only guess at, since a run writes the text back.
func decoded(data string) (string, error) {
	text := strings.TrimPrefix(data, byteOrderMark)
	if !utf8.ValidString(text) {
		if text = files.Text([]byte(data)); strings.ContainsRune(text, utf8.RuneError) {
			bad := slices.IndexFunc(strings.SplitN(data, "\n", maxFileLines), func(line string) bool { return !utf8.ValidString(line) })
			return "", fmt.Errorf("line %d: this is not UTF-8 text; save the file as UTF-8", bad+1)
		}
	}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return text, nil
}

// encoded gives the notebook's new text the byte order mark and the CR line ends that its file had.
func (nb *Notebook) encoded(text []byte) []byte {
	if strings.HasPrefix(nb.original, byteOrderMark) {
		text = append([]byte(byteOrderMark), text...)
	}
	if strings.Contains(nb.original, "\r") && !strings.Contains(nb.original, "\n") {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r"))
	}
	return text
}

// A location is a file or a folder, on disk or built in.
type location struct {
	path     string
	embedded fs.FS // nil on disk
}

// locate follows a symbolic link: a notebook's pictures and data lie beside the file itself.
func locate(path string) location {
	if _, err := os.Readlink(path); err == nil {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
	}
	return location{path: path}
}

// beside returns where a relative link in the file leads.
func (l location) beside(link string) location {
	return location{filepath.Join(filepath.Dir(l.path), unescapedPath(link)), l.embedded}
}

func (l location) content() (string, error) {
	if l.embedded != nil {
		data, err := fs.ReadFile(l.embedded, filepath.ToSlash(l.path))
		return string(data), err
	}
	data, err := files.Read(l.path, maxFile)
	return string(data), err
}

// files returns the names of the regular files in a folder.
func (l location) files() (names []string) {
	folder := os.DirFS(l.path)
	if l.embedded != nil {
		folder, _ = fs.Sub(l.embedded, l.path) // a built-in notebook's paths are valid
	}
	all, _ := fs.Glob(folder, "*") // the pattern is well formed
	return slices.DeleteFunc(all, func(name string) bool {
		info, err := fs.Stat(folder, name)
		return err != nil || !info.Mode().IsRegular()
	})
}

// unescapedPath takes a link that is not validly escaped, such as 100%.png, as it stands.
func unescapedPath(link string) string {
	if name, err := url.PathUnescape(link); err == nil {
		return name
	}
	return link
}

// readAsset reads the picture that a link leads to.
func (nb *Notebook) readAsset(link string) (asset, error) {
	mime, known := mimeOf[strings.ToLower(path.Ext(link))]
	if !known {
		return asset{}, fmt.Errorf("%s is no SVG, PNG, JPEG, GIF or WebP file", link)
	}
	if nb.assetBytes > maxFile {
		return asset{}, errTooManyImages
	}
	content, err := nb.beside(link).content()
	nb.assetBytes += len(content)
	return newAsset(mime, content), err
}

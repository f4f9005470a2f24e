package literate

import (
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
	nb := &Notebook{path: followed(name), library: l, warn: warn}
	if slices.Contains(l.Names(), name) {
		nb.path, nb.embedded = name+".md", l.FS
	} else if _, err := os.Stat(name); os.IsNotExist(err) {
		return nil, text.Errorf("%s is no file, and no built-in notebook (%s)", name, strings.Join(l.Names(), ", "))
	}
	return nb, nb.read()
}

// followed returns the file that a link stands for: a notebook's pictures and data lie beside the file itself.
func followed(path string) string {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			return target
		}
	}
	return path
}

func (nb *Notebook) read() (err error) {
	if nb.format = formatOf(nb.path); nb.format == "" {
		return fmt.Errorf("%s: a notebook's name ends in .md or .ipynb", nb.path)
	}
	if nb.original, err = nb.readFile(nb.path); err != nil {
		return err
	}
	if err := nb.parse(); err != nil {
		return fmt.Errorf("%s: %w", nb.path, err)
	}
	return nil
}

func (nb *Notebook) parse() error {
	text, err := decoded(nb.original)
	if err != nil {
		return err
	}
	switch {
	case max(strings.Count(text, "\n"), strings.Count(text, `\n"`)) > maxFileLines:
		err = fmt.Errorf("it has more than the limit of %d lines", maxFileLines)
	case nb.format == Markdown:
		err = nb.parseMarkdown(text)
	case strings.Count(text, `"output_type"`) > maxLines:
		err = fmt.Errorf("it has more than the limit of %d outputs", maxLines)
	default:
		nb.fields, nb.cells, err = parseJupyter([]byte(text))
	}
	if err = cmp.Or(err, nb.checkSize()); err != nil {
		return err
	}
	switch {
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
func (nb *Notebook) encoded(text string) []byte {
	if strings.HasPrefix(nb.original, byteOrderMark) {
		text = byteOrderMark + text
	}
	if strings.Contains(nb.original, "\r") && !strings.Contains(nb.original, "\n") {
		text = strings.ReplaceAll(text, "\n", "\r")
	}
	return []byte(text)
}

func (nb *Notebook) readFile(name string) (string, error) {
	if nb.embedded != nil {
		data, err := fs.ReadFile(nb.embedded, name)
		return string(data), err
	}
	data, err := files.Read(name, maxFile)
	return string(data), err
}

// beside returns the path of the file that a relative link leads to.
func (nb *Notebook) beside(link string) string {
	if nb.embedded != nil {
		return path.Clean(unescapedPath(link))
	}
	return filepath.Join(filepath.Dir(nb.path), filepath.FromSlash(unescapedPath(link)))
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
	content, err := nb.readFile(nb.beside(link))
	nb.assetBytes += len(content)
	return newAsset(mime, content), err
}

// folder returns the folder that holds the notebook.
func (nb *Notebook) folder() fs.FS {
	if nb.embedded != nil {
		return nb.embedded
	}
	return os.DirFS(filepath.Dir(nb.path))
}

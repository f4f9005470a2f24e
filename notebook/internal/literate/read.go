package literate

import (
	"bytes"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"snakelab/internal/files"
)

// The most that a notebook may hold. Prose has the low limit because its syntax tree is many times its size.
const (
	maxFile   = 64 << 20 // and as much again in the pictures that it links to
	maxSource = 4 << 20  // of prose and code
	maxCells  = 100_000
)

var (
	errTooMuchSource = fmt.Errorf("its prose and code are larger than the limit of %d MiB", maxSource>>20)
	errTooManyCells  = fmt.Errorf("it has more than the limit of %d cells", maxCells)
	errTooManyImages = fmt.Errorf("the notebook's pictures passed the limit of %d MiB", maxFile>>20)
)

const byteOrderMark = "\ufeff"

// Open reads the notebook in a .md or .ipynb file. Warn is told, now and later, of what is amiss but stops nothing.
func Open(path string, warn func(string)) (*Notebook, error) {
	nb := &Notebook{path: followed(path), warn: warn}
	return nb, nb.read()
}

// OpenEmbedded reads a notebook that lies in the root of folder.
// Its cells run in the current folder, and it cannot be saved.
func OpenEmbedded(folder fs.FS, name string, warn func(string)) (*Notebook, error) {
	nb := &Notebook{path: name, embedded: folder, warn: warn}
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
	nb.format = formatOf(nb.path)
	if nb.format != Markdown && nb.format != Jupyter {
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
	if nb.format == Jupyter {
		nb.fields, nb.cells, err = parseJupyter([]byte(text))
	} else {
		err = nb.parseMarkdown(text)
	}
	size := 0
	for _, c := range nb.cells {
		size += len(c.source)
	}
	switch {
	case err != nil:
		return err
	case size > maxSource:
		return errTooMuchSource
	case nb.hasCode():
	case strings.Contains(withLF(text), "\r"):
		nb.warnf("it has no Go cell, and some of its lines end in CR alone; save it with LF or CRLF")
	default:
		nb.warnf("it has no Go cell")
	}
	return nil
}

// decoded refuses what files.Text could only guess at, since a run writes the text back.
func decoded(data []byte) (string, error) {
	text := files.Text(data)
	if !utf8.Valid(data) && strings.ContainsRune(text, utf8.RuneError) {
		number := 0
		for line := range bytes.Lines(data) {
			if number++; !utf8.Valid(line) {
				return "", fmt.Errorf("line %d: this is not UTF-8 text; save the file as UTF-8", number)
			}
		}
	}
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	return text, nil
}

// dressed gives the notebook's new text the byte order mark and the CR line ends that its file had.
func (nb *Notebook) dressed(text string) []byte {
	if bytes.HasPrefix(nb.original, []byte(byteOrderMark)) {
		text = byteOrderMark + text
	}
	if bytes.Contains(nb.original, []byte("\r")) && !bytes.Contains(nb.original, []byte("\n")) {
		text = strings.ReplaceAll(text, "\n", "\r")
	}
	return []byte(text)
}

func (nb *Notebook) readFile(name string) ([]byte, error) {
	if nb.embedded != nil {
		return fs.ReadFile(nb.embedded, name)
	}
	return files.Read(name, maxFile)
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
	return newAsset(mime, string(content)), err
}

// folder returns the folder that holds the notebook.
func (nb *Notebook) folder() fs.FS {
	if nb.embedded != nil {
		return nb.embedded
	}
	return os.DirFS(filepath.Dir(nb.path))
}

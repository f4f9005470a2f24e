package literate

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// The pictures of name.md are files in name.pictures, each named by the hash of
// its content. Three things follow:
//
//   - A new picture overwrites no old one, so replacing the .md is the one step
//     that takes a notebook from its old state to its new one.
//   - A picture that changes changes its link, so it shows in a diff.
//   - A file that is not named by its own hash is somebody's work, and is never deleted.

func pictureFolder(notebook string) string {
	return strings.TrimSuffix(filepath.Base(notebook), filepath.Ext(notebook)) + ".pictures"
}

func pictureName(svg string) string { return digest(withLF(svg), 8) + ".svg" }

// digest returns the first bytes of text's hash, in hexadecimal.
func digest(text string, size int) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:size])
}

// pictureChanges is what a folder needs to be right for a notebook.
type pictureChanges struct {
	folder  string
	missing map[string]string // or damaged; from name to SVG
	orphans []string
}

// pictureChanges compares the named folder in parent with the pictures of nb,
// whose Markdown is text. A picture that the prose links to is no orphan.
func (nb *Notebook) pictureChanges(parent fs.FS, folder string, text []byte) (pictureChanges, error) {
	changes := pictureChanges{folder: folder, missing: map[string]string{}}
	for _, c := range nb.cells {
		for _, o := range c.outputs {
			if svg := o.rich[mimeSVG]; svg != "" {
				changes.missing[pictureName(svg)] = withLF(svg)
			}
		}
	}
	entries, err := fs.ReadDir(parent, folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return changes, err
	}
	for _, entry := range entries {
		name := entry.Name()
		if !entry.Type().IsRegular() || path.Ext(name) != ".svg" {
			continue
		}
		svg, err := fs.ReadFile(parent, path.Join(folder, name))
		if err != nil {
			return changes, err
		}
		if name != pictureName(string(svg)) {
			continue
		}
		delete(changes.missing, name)
		if !bytes.Contains(text, []byte(name)) {
			changes.orphans = append(changes.orphans, name)
		}
	}
	return changes, nil
}

// report has a line for each change, with paths that start from dir.
func (p pictureChanges) report(dir string) string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(p.missing)) {
		fmt.Fprintf(&b, "missing or altered picture: %s\n", filepath.Join(dir, p.folder, name))
	}
	for _, name := range p.orphans {
		fmt.Fprintf(&b, "unused picture: %s\n", filepath.Join(dir, p.folder, name))
	}
	return b.String()
}

func (p pictureChanges) add(dir string) error {
	for name, svg := range p.missing {
		if err := os.MkdirAll(filepath.Join(dir, p.folder), 0o755); err != nil {
			return err
		}
		if err := writeFile(filepath.Join(dir, p.folder, name), []byte(svg)); err != nil {
			return err
		}
	}
	return nil
}

func (p pictureChanges) prune(dir string) error {
	for _, name := range p.orphans {
		if err := os.Remove(filepath.Join(dir, p.folder, name)); err != nil {
			return err
		}
	}
	if left, err := os.ReadDir(filepath.Join(dir, p.folder)); err == nil && len(left) == 0 && len(p.orphans) > 0 {
		return os.Remove(filepath.Join(dir, p.folder))
	}
	return nil
}

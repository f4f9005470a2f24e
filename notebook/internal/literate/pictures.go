package literate

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"snakelab/internal/files"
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

const assetName = `[0-9a-f]{16}\.(?:svg|png|jpg|gif|webp|html)`

var assetNames = regexp.MustCompile(assetName)

// digest returns the first bytes of text's hash, in hexadecimal.
func digest(text string, size int) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:size])
}

// pictureChanges is what a folder needs to be right for a notebook.
type pictureChanges struct {
	folder  string
	missing map[string]string // or damaged; from name to content
	orphans []string
}

// pictureChanges says what the folder of pictures needs if text, which is the Markdown of nb,
// is to be the named file in parent. A picture that the prose or a backup links to is no orphan.
func (nb *Notebook) pictureChanges(parent fs.FS, name string, text []byte) (pictureChanges, error) {
	changes := pictureChanges{folder: pictureFolder(name), missing: map[string]string{}}
	for _, a := range nb.assets() {
		changes.missing[a.name()] = a.content
	}
	entries, err := fs.ReadDir(parent, changes.folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return changes, err
	}
	linked := map[string]bool{}
	for _, link := range assetNames.FindAll(append(backupsOf(parent, name), text...), -1) {
		linked[string(link)] = true
	}
	for _, entry := range entries {
		name := entry.Name()
		if !entry.Type().IsRegular() || assetNames.FindString(name) != name {
			continue
		}
		content, err := fs.ReadFile(parent, path.Join(changes.folder, name))
		if err != nil {
			return changes, err
		}
		if name != newAsset(mimeOf[path.Ext(name)], string(content)).name() {
			continue
		}
		delete(changes.missing, name)
		if !linked[name] {
			changes.orphans = append(changes.orphans, name)
		}
	}
	return changes, nil
}

// assets returns the files that nb needs in its folder of pictures.
func (nb *Notebook) assets() []asset {
	assets := slices.Clone(nb.images)
	for _, c := range nb.cells {
		for _, o := range c.outputs {
			assets = append(assets, o.assets()...)
		}
	}
	return assets
}

// backupsOf returns the texts that [files.Output] has kept of a file, one after another.
func backupsOf(parent fs.FS, name string) (texts []byte) {
	entries, _ := fs.ReadDir(parent, ".") // what cannot be read links to nothing
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), name+".bak") {
			text, _ := fs.ReadFile(parent, entry.Name())
			texts = append(texts, files.Text(text)...)
		}
	}
	return texts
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
	for name, content := range p.missing {
		if err := os.MkdirAll(filepath.Join(dir, p.folder), 0o777); err != nil {
			return err
		}
		if err := files.Write(filepath.Join(dir, p.folder, name), []byte(content)); err != nil {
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

package literate

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/url"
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

var (
	assetNames       = regexp.MustCompile(assetName)
	notebookOrBackup = regexp.MustCompile(`(?i)\.(md|markdown|ipynb)(\.bak\d*)?$`)
)

// digest returns the first bytes of text's hash, in hexadecimal.
func digest(text string, size int) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:size])
}

// pictureChanges is what a folder needs to be right for a notebook.
type pictureChanges struct {
	folder  string
	needed  []string
	missing map[string]string // or damaged; from name to content
	orphans []string
}

// pictureChanges says what the folder of pictures needs if text, which is the Markdown of nb,
// is to be the named file in parent.
func (nb *Notebook) pictureChanges(parent fs.FS, name string, text []byte) (pictureChanges, error) {
	changes := pictureChanges{folder: pictureFolder(name), missing: map[string]string{}}
	for _, a := range nb.assets() {
		changes.missing[a.name()] = a.content
	}
	changes.needed = slices.Collect(maps.Keys(changes.missing))
	entries, err := fs.ReadDir(parent, changes.folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return changes, err
	}
	linked := map[string]bool{}
	for _, link := range assetNames.FindAll(text, -1) {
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
	changes.keepLinked(parent, name)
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

// keepLinked keeps the orphans that another notebook in the folder links to, such as a copy or a backup.
func (p *pictureChanges) keepLinked(parent fs.FS, name string) {
	entries, _ := fs.ReadDir(parent, ".") // what cannot be read links to nothing
	for _, entry := range entries {
		if len(p.orphans) == 0 || entry.Name() == name || !notebookOrBackup.MatchString(entry.Name()) {
			continue
		}
		if info, err := fs.Stat(parent, entry.Name()); err != nil || !info.Mode().IsRegular() || info.Size() > maxFile {
			continue
		}
		data, _ := fs.ReadFile(parent, entry.Name())
		other, linked := files.Text(data), map[string]bool{}
		for _, at := range assetNames.FindAllStringIndex(other, -1) {
			if before := other[:at[0]]; strings.HasSuffix(before, p.folder+"/") || strings.HasSuffix(before, url.PathEscape(p.folder)+"/") {
				linked[other[at[0]:at[1]]] = true
			}
		}
		p.orphans = slices.DeleteFunc(p.orphans, func(name string) bool { return linked[name] })
	}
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

// add writes the missing pictures, and leaves none of the notebook's with more rights than mode gives.
func (p pictureChanges) add(dir string, mode fs.FileMode) error {
	for _, name := range p.needed {
		path := filepath.Join(dir, p.folder, name)
		if content, isMissing := p.missing[name]; isMissing {
			if err := os.MkdirAll(filepath.Dir(path), mode|mode&0o444>>2); err != nil { // who may read it may enter it
				return err
			}
			if empty, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL, mode); err == nil {
				empty.Close() // files.Write keeps its mode
			}
			if err := files.Write(path, []byte(content)); err != nil {
				return err
			}
		}
		if info, err := os.Stat(path); err == nil && info.Mode().Perm()&^mode != 0 {
			_ = os.Chmod(path, info.Mode().Perm()&mode) // fails if the file is somebody else's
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

// The images of the prose travel with a notebook: those in NAME.pictures become an
// .ipynb's attachments, and attachments become files in the new NAME.pictures.

var imageLink = regexp.MustCompile(`(!\[[^\]]*\]\()([^\s)]+)`)

// moveImages returns c's prose with each such image at the link that move gives it.
func (nb *Notebook) moveImages(c *cell, prose string, move func(asset) string) string {
	attachments := c.attachments()
	return imageLink.ReplaceAllStringFunc(prose, func(text string) string {
		match := imageLink.FindStringSubmatch(text)
		link := unescapedPath(match[2])
		var picture asset
		if encoded, ok := strings.CutPrefix(link, asset{mime: mimeSVG}.dataURI()); ok && nb.format == Jupyter {
			picture, _ = output{rich: map[string]string{mimeSVG: encoded}}.image()
		} else if strings.HasPrefix(link, attachmentScheme) || nb.format == Markdown && path.Dir(link) == pictureFolder(nb.path) {
			picture = nb.proseImage(attachments, match[2])
		}
		if picture.mime == "" {
			return text
		}
		return match[1] + move(picture)
	})
}

const attachmentScheme = "attachment:"

// proseImage returns the attachment or file that a link names, or else warns and returns no picture.
// An attachment counts towards the limit each time that it is shown.
func (nb *Notebook) proseImage(attachments map[string]asset, link string) asset {
	var err error
	name, isAttached := strings.CutPrefix(unescapedPath(link), attachmentScheme)
	picture, found := attachments[name]
	if !isAttached {
		picture, err = nb.readAsset(link[:strings.IndexAny(link+"?", "?#")])
	} else if !found {
		err = errors.New("the cell has no such attachment")
	} else if nb.assetBytes += len(picture.content); nb.assetBytes > maxFile {
		err = errTooManyImages
	}
	if err != nil {
		nb.warnf("the image %s is left out: %v", link, err)
		return asset{}
	}
	return picture
}

// attachImages puts prose and its images in the fields of c.
func (nb *Notebook) attachImages(c *cell, prose string) {
	attachments := object{}
	c.fields["source"] = encodeLines(nb.moveImages(c, prose, func(a asset) string {
		if a.mime == mimeSVG {
			return a.dataURI() // JupyterLab shows no attached SVG
		}
		attachments[a.name()] = encode(object{a.mime: encode(base64.StdEncoding.EncodeToString([]byte(a.content)))})
		return attachmentScheme + a.name()
	}))
	if len(attachments) > 0 {
		c.fields["attachments"] = encode(attachments)
	}
}

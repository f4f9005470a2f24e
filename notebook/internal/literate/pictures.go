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

func (l location) picture(name string) location {
	return l.beside(url.PathEscape(pictureFolder(l.path)) + "/" + name)
}

// hasPicture reports whether the notebook's folder of pictures has that file, and its name is its hash.
func (l location) hasPicture(name string) bool {
	content, err := l.picture(name).content()
	return err == nil && name == newAsset(mimeOf[path.Ext(name)], content).name()
}

// unusedPictures returns those that neither the notebook's text nor another
// notebook beside it, such as a copy or a backup, links to.
func (l location) unusedPictures(text []byte) []string {
	folder, unused := pictureFolder(l.path), map[string]bool{}
	for _, name := range l.picture("").files() {
		unused[name] = true
	}
	for _, name := range assetNames.FindAll(text, -1) {
		delete(unused, string(name))
	}
	maps.DeleteFunc(unused, func(name string, _ bool) bool { return !l.hasPicture(name) })
	for _, name := range l.beside(".").files() {
		if len(unused) == 0 || name == filepath.Base(l.path) || !notebookOrBackup.MatchString(name) {
			continue
		}
		data, _ := l.beside(url.PathEscape(name)).content() // what cannot be read links to nothing
		other := files.Text([]byte(data))
		for _, at := range assetNames.FindAllStringIndex(other, -1) {
			if before := other[:at[0]]; strings.HasSuffix(before, folder+"/") || strings.HasSuffix(before, url.PathEscape(folder)+"/") {
				delete(unused, other[at[0]:at[1]])
			}
		}
	}
	return slices.Sorted(maps.Keys(unused))
}

// writeWithPictures adds pictures, has the text written and only then removes pictures,
// so that wherever it is stopped, the file has every picture that it links to.
func (l location) writeWithPictures(text []byte, pictures map[string]asset, write func([]byte) error) (redrawn bool, err error) {
	if _, err := os.Stat(filepath.Dir(l.path)); err != nil {
		return false, err
	}
	mode := fs.FileMode(0o666) // no picture has more rights than its notebook
	if info, err := os.Stat(l.path); err == nil {
		mode &= info.Mode() | 0o600
	}
	for name, picture := range pictures {
		file := l.picture(name).path
		if !l.hasPicture(name) {
			redrawn = true
			_ = os.Mkdir(filepath.Dir(file), mode|mode&0o444>>2) // who may read it may enter it. Write reports a failure
			if empty, err := os.OpenFile(file, os.O_CREATE|os.O_EXCL, mode); err == nil {
				empty.Close() // files.Write keeps its mode
			}
			if err := files.Write(file, []byte(picture.content)); err != nil {
				return false, err
			}
		}
		if info, err := os.Stat(file); err == nil && info.Mode().Perm()&^mode != 0 {
			_ = os.Chmod(file, info.Mode().Perm()&mode) // fails if the file is somebody else's
		}
	}
	if err := write(text); err != nil {
		return false, err
	}
	for _, name := range l.unusedPictures(text) { // only now, since there may be a new backup
		redrawn, err = true, errors.Join(err, os.Remove(l.picture(name).path))
	}
	if info, statErr := os.Lstat(l.picture("").path); redrawn && statErr == nil && info.IsDir() {
		os.Remove(l.picture("").path) // fails, rightly, unless it is empty
	}
	return redrawn, err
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
func (nb *Notebook) attachImages(c *cell, prose string, fields object) {
	attachments := object{}
	fields["source"] = encodeLines(nb.moveImages(c, prose, func(a asset) string {
		if a.mime == mimeSVG {
			return a.dataURI() // JupyterLab shows no attached SVG
		}
		attachments[a.name()] = encode(object{a.mime: encode(base64.StdEncoding.EncodeToString([]byte(a.content)))})
		return attachmentScheme + a.name()
	}))
	if len(attachments) > 0 {
		fields["attachments"] = encode(attachments)
	}
}

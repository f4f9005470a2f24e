package literate

import (
	"encoding/base64"
	"path"
	"regexp"
	"strings"
)

// The images of the prose travel with a notebook: those in NAME.pictures become an
// .ipynb's attachments, and attachments become files in the new NAME.pictures.

var imageLink = regexp.MustCompile(`(!\[[^\]]*\]\()([^\s)]+)`)

// moveImages returns c's prose with each such image at the link that move gives it.
func (nb *Notebook) moveImages(c *cell, prose string, move func(asset) string) string {
	attachments := c.attachments()
	return imageLink.ReplaceAllStringFunc(prose, func(text string) string {
		match := imageLink.FindStringSubmatch(text)
		link := unescapedPath(match[2])
		if name, ok := strings.CutPrefix(link, "attachment:"); ok && attachments[name].mime != "" {
			return match[1] + move(attachments[name])
		}
		if encoded, ok := strings.CutPrefix(link, asset{mime: mimeSVG}.dataURI()); ok && nb.format == Jupyter {
			if svg, err := base64.StdEncoding.DecodeString(encoded); err == nil {
				return match[1] + move(newAsset(mimeSVG, string(svg)))
			}
		}
		if nb.format != Markdown || path.Dir(link) != pictureFolder(nb.path) {
			return text
		}
		picture, err := nb.readAsset(match[2])
		if err != nil {
			nb.warnf("the image %s is left out: %v", link, err)
			return text
		}
		return match[1] + move(picture)
	})
}

// attachImages gives the fields of an .ipynb's cell c's prose and its images.
func (nb *Notebook) attachImages(c *cell, prose string, fields object) {
	attachments := object{}
	fields["source"] = encodeLines(nb.moveImages(c, prose, func(a asset) string {
		if a.mime == mimeSVG {
			return a.dataURI() // JupyterLab shows no attached SVG
		}
		attachments[a.name()] = encode(object{a.mime: encode(base64.StdEncoding.EncodeToString([]byte(a.content)))})
		return "attachment:" + a.name()
	}))
	if len(attachments) > 0 {
		fields["attachments"] = encode(attachments)
	}
}

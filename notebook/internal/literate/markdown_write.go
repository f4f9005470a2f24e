package literate

import (
	"bytes"
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// markdown returns the text of a Markdown notebook, and by name the files that its folder of pictures needs.
// If the text is for the file at another path, the images of the prose move there too.
func (nb *Notebook) markdown(path string) (text []byte, pictures map[string]asset) {
	folder, pictures := pictureFolder(cmp.Or(path, nb.path)), map[string]asset{}
	keep := func(a asset) string {
		pictures[a.name()] = a
		return a.link(folder)
	}
	b := bytes.NewBuffer(make([]byte, 0, len(nb.original)*3/2)) // growing would hold most of it twice
	b.WriteString(nb.frontMatter)
	for _, c := range nb.cells {
		if c.kind == proseCell && (path != "" || nb.format == Jupyter) {
			b.WriteString(nb.moveImages(c, c.verbatim, keep))
		} else {
			b.WriteString(c.verbatim)
		}
		b.WriteString(c.outputText(folder))
		for _, o := range c.outputs {
			for _, a := range o.assets() {
				keep(a)
			}
		}
	}
	return nb.encoded(b.Bytes()), pictures
}

// outputText returns c's output block. One that is current stays as it was written, with the author's captions.
func (c *cell) outputText(pictureFolder string) string {
	switch {
	case !c.changed && c.pictures != "":
		return strings.ReplaceAll(c.block, "]("+c.pictures+"/", "]("+url.PathEscape(pictureFolder)+"/")
	case !c.changed:
		return c.block
	case len(c.outputs) == 0:
		return ""
	case !strings.HasSuffix(c.verbatim, "\n"):
		return endLinesLike(c.verbatim, "\n"+outputBlock(c.outputs, pictureFolder))
	}
	return endLinesLike(c.verbatim, outputBlock(c.outputs, pictureFolder))
}

// asMarkdown gives the cells of an .ipynb what a .md needs of them.
func (nb *Notebook) asMarkdown() (*Notebook, error) {
	if nb.format == Markdown {
		return nb, nil
	}
	frontMatter, err := nb.newFrontMatter()
	converted := &Notebook{location: nb.location, format: Jupyter, warn: nb.warn, frontMatter: frontMatter}
	for i, source := range nb.relinked(Markdown) {
		c := new(*nb.cells[i])
		metadata, prose := c.authored(), strings.Trim(markLines.ReplaceAllString(source, ""), "\n")
		switch {
		case strings.TrimSpace(c.source) == "" && len(metadata) == 0:
			continue
		case c.kind == codeCell || c.kind == rawCell && c.isInactive():
			c.verbatim, c.changed = fence(c.info(), c.source), true
		case c.kind != proseCell:
			c.verbatim = c.inRegion(string(rawCell), c.source)
		case len(metadata) == 0 && standsAlone(prose+"\n"):
			c.verbatim = prose + "\n"
		default:
			c.verbatim = c.inRegion("region", prose)
		}
		if c.kind != codeCell && !standsAlone(c.verbatim) {
			return nil, fmt.Errorf("%s leaves a fence or a comment open, which in Markdown would swallow the cells after it", nb.place(i))
		}
		if len(converted.cells) > 0 || frontMatter != "" {
			c.verbatim = "\n" + c.verbatim
		}
		converted.cells = append(converted.cells, c)
	}
	return converted, cmp.Or(nb.requireGo(), err)
}

// standsAlone reports whether text reads back as one cell that is not code, and lets the next cell begin.
func standsAlone(text string) bool {
	var probe Notebook
	if probe.parseMarkdown(text+"\n"+fence("go", "")) != nil || probe.frontMatter != "" {
		return false
	}
	cells := slices.DeleteFunc(probe.cells, (*cell).isBlank)
	return len(cells) == 2 && cells[0].kind != codeCell && cells[1].kind == codeCell
}

func (a asset) link(pictureFolder string) string {
	return url.PathEscape(pictureFolder) + "/" + a.name()
}

// fence returns text in a fence that nothing in the text can close.
func fence(info, text string) string {
	ticks := "```"
	for run := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
		ticks = max(ticks, run+"`")
	}
	return ticks + info + "\n" + text + "\n" + ticks + "\n"
}

// The output block that follows a cell in a Markdown notebook. A git host hides
// the comments, shows the picture and folds its text away:
//
//	<!-- output -->
//	```stdout
//	what the cell printed
//	```
//
//	![what it shows](name.pictures/0123456789abcdef.svg)
//
//	<!-- markdown -->
//	> the value's own *Markdown*, quoted so that nothing in it can reach further
//
//	[as HTML](name.pictures/fedcba9876543210.html)
//
//	<details><summary>text</summary>
//
//	```result
//	the same value as text
//	```
//
//	</details>
//
//	<!-- end output -->
const (
	outputStart = "<!-- output -->"
	outputEnd   = "<!-- end output -->"
	quoteStart  = "<!-- markdown -->"
	foldedText  = "<details><summary>text</summary>"
	openText    = "<details open><summary>text</summary>"
	textEnd     = "</details>"
	noNewline   = " no-newline" // on the fence of a stream whose last line is unfinished
)

var (
	outputFence = regexp.MustCompile("^(```+)(stdout|stderr|result|display|error)(" + noNewline + ")?$")
	assetLine   = regexp.MustCompile(`^(?:!\[.*\]|\[as HTML\])\((\S+)/(` + assetName + `)\)$`)
	markup      = regexp.MustCompile("[\\\\`*_~<>&\\[\\]]")
)

func outputBlock(outputs []output, pictureFolder string) string {
	var b strings.Builder
	b.WriteString("\n" + outputStart + "\n")
	for _, o := range outputs {
		o = o.portable()
		if len(o.rich) == 0 {
			b.WriteString(fenced(o))
			continue
		}
		if !strings.HasSuffix(b.String(), "\n\n") {
			b.WriteString("\n")
		}
		picture, hasPicture := o.image()
		if hasPicture {
			b.WriteString("![" + markup.ReplaceAllString(picture.altText(), `\$0`) + "](" + picture.link(pictureFolder) + ")\n\n")
		}
		prose := o.rich[mimeMarkdown]
		if prose != "" {
			b.WriteString(quoteStart + "\n> " + strings.ReplaceAll(prose, "\n", "\n> ") + "\n\n")
		}
		if page := o.ownHTML(); page != "" {
			b.WriteString("[as HTML](" + newAsset(mimeHTML, page).link(pictureFolder) + ")\n\n")
		}
		switch {
		case !hasPicture && prose == "":
			b.WriteString(fenced(o))
		case o.tabular():
			b.WriteString(openText + "\n\n" + fenced(o) + "\n" + textEnd + "\n\n")
		default:
			b.WriteString(foldedText + "\n\n" + fenced(o) + "\n" + textEnd + "\n\n")
		}
	}
	return b.String() + outputEnd + "\n"
}

func fenced(o output) string {
	info, text := string(o.kind), o.text
	if o.kind.isStream() {
		var finished bool
		if text, finished = strings.CutSuffix(text, "\n"); !finished {
			info += noNewline
		}
	}
	return fence(info, text)
}

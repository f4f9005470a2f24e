package literate

import (
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// markdown returns the text of a Markdown notebook, with its pictures in the named folder.
func (nb *Notebook) markdown(pictureFolder string) []byte {
	var b strings.Builder
	b.WriteString(nb.frontMatter)
	for _, c := range nb.cells {
		b.WriteString(c.verbatim)
		b.WriteString(c.outputText(pictureFolder))
	}
	return nb.encoded(b.String())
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

// asMarkdown returns the Markdown notebook that holds what nb does, with the images of its prose in the named folder.
func (nb *Notebook) asMarkdown(pictureFolder string) (_ *Notebook, err error) {
	converted := &Notebook{format: Markdown}
	move := func(a asset) string {
		converted.images = append(converted.images, a)
		return a.link(pictureFolder)
	}
	if nb.format == Markdown {
		converted.frontMatter, converted.original = nb.frontMatter, nb.original
		for _, c := range nb.cells {
			copied := *c
			if c.kind == proseCell {
				copied.verbatim = nb.moveImages(c, c.verbatim, move)
			}
			converted.cells = append(converted.cells, &copied)
		}
		return converted, nil
	}
	if err := nb.requireGo(); err != nil {
		return nil, err
	}
	// Only in a file that jupytext could have written is any key after a fence a cell's metadata.
	needsKernel := slices.ContainsFunc(nb.cells, func(c *cell) bool { return c.kind == codeCell && !isJupyters(c.authored()) })
	if converted.frontMatter, err = frontMatterFor(nb.fields["metadata"], needsKernel); err != nil {
		return nil, err
	}
	sources := nb.relinked(Markdown)
	for i, c := range nb.cells {
		metadata := c.authored()
		if strings.TrimSpace(c.source) == "" && len(metadata) == 0 {
			continue
		}
		written := &cell{kind: c.kind, outputs: c.outputs, changed: true}
		switch {
		case c.kind == codeCell || c.kind == rawCell && c.isInactive():
			written.verbatim = fence(c.info(), c.source)
		case c.kind == proseCell:
			prose := nb.moveImages(c, strings.Trim(sources[i], "\n"), move)
			if written.verbatim = prose + "\n"; len(metadata) > 0 || !standsAlone(written.verbatim) {
				written.verbatim = inRegion("region", metadata, prose)
			}
		default:
			written.verbatim = inRegion(string(rawCell), metadata, c.source)
		}
		if c.kind != codeCell && !standsAlone(written.verbatim) {
			return nil, fmt.Errorf("%s leaves a fence or a comment open, which in Markdown would swallow the cells after it", nb.place(i))
		}
		if len(converted.cells) > 0 || converted.frontMatter != "" {
			written.verbatim = "\n" + written.verbatim
		}
		converted.cells = append(converted.cells, written)
	}
	return converted, nil
}

// standsAlone reports whether text reads back as one cell that is not code, and lets the next cell begin.
func standsAlone(text string) bool {
	var probe Notebook
	if probe.parseMarkdown(text+"\n"+fence("go", "")) != nil || probe.frontMatter != "" {
		return false
	}
	cells := slices.DeleteFunc(probe.cells, func(c *cell) bool { return c.isBlank() })
	return len(cells) == 2 && cells[0].kind != codeCell && cells[1].kind == codeCell
}

func (a asset) link(pictureFolder string) string {
	return url.PathEscape(pictureFolder) + "/" + a.name()
}

// fence returns text in a fence that nothing in the text can close.
func fence(info, text string) string {
	longest, run := 2, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	ticks := strings.Repeat("`", longest+1)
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
	assetLine   = regexp.MustCompile(`^(?:!\[.*\]|\[as HTML\])\((\S+/` + assetName + `)\)$`)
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

package literate

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// markdown returns the text of a Markdown notebook, with its pictures in the named folder.
func (nb *Notebook) markdown(pictureFolder string) []byte {
	var b strings.Builder
	b.WriteString(nb.frontMatter)
	for _, c := range nb.cells {
		b.WriteString(c.verbatim)
		if len(c.outputs) == 0 {
			continue
		}
		block := outputBlock(c.outputs, pictureFolder)
		if !strings.HasSuffix(c.verbatim, "\n") {
			block = "\n" + block
		}
		b.WriteString(endLinesLike(c.verbatim, block))
	}
	return nb.dressed(b.String())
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
	if converted.frontMatter, err = frontMatterFor(nb.fields["metadata"]); err != nil {
		return nil, err
	}
	sources := nb.relinked(Markdown)
	for i, c := range nb.cells {
		if strings.TrimSpace(c.source) == "" {
			continue
		}
		written := &cell{kind: c.kind, outputs: c.outputs}
		switch c.kind {
		case codeCell:
			written.verbatim = fence(c.info(), c.source)
		case proseCell:
			prose := nb.moveImages(c, strings.Trim(sources[i], "\n"), move)
			if written.verbatim = prose + "\n"; !standsAlone(written.verbatim) {
				written.verbatim = inRegion("region", prose)
			}
		default:
			written.verbatim = inRegion(string(rawCell), c.source)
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
	cells := slices.DeleteFunc(probe.cells, func(c *cell) bool { return c.kind == proseCell && c.source == "" })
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

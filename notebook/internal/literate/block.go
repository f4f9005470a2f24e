package literate

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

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

// outputs reads the output block that comes next, if one does. The block is about
// to be overwritten, so a line that outputBlock cannot have written is an error.
func (r *markdownReader) outputs() ([]output, error) {
	line, start, next := r.nextFilledLine(r.done)
	if line != outputStart {
		return nil, nil
	}
	var (
		outputs []output
		rich    = map[string]string{} // of the next output
		tabular bool
	)
	for {
		var at int
		switch line, at, next = r.nextFilledLine(next); {
		case line == outputEnd:
			r.done = next
			return outputs, nil
		case line == "":
			return nil, r.errorAt(start, "this output has no %s", outputEnd)
		case slices.Contains([]string{foldedText, openText, textEnd}, line):
			tabular = line == openText
		case assetLine.MatchString(line):
			// Without its picture, the text stands alone until the next run.
			if a, err := r.nb.readAsset(assetLine.FindStringSubmatch(line)[1]); err != nil {
				r.nb.lost = append(r.nb.lost, fmt.Errorf("line %d: %w", r.lineAt(at), err))
			} else {
				rich[a.mime] = a.rendering()
			}
		case line == quoteStart:
			rich[mimeMarkdown], next = r.quote(next)
		case outputFence.MatchString(line):
			var o output
			if o, next = r.fencedOutput(line, next); len(rich) > 0 {
				o.rich, rich = withImageInHTML(rich, o.text, tabular), map[string]string{}
			}
			outputs = append(outputs, o)
		default:
			return nil, r.errorAt(at, "this line is inside the output that starts on line %d; put %s before it",
				lineAt(r.text, start), outputEnd)
		}
	}
}

// nextFilledLine skips blank lines. It returns an empty line at the end of the text.
func (r *markdownReader) nextFilledLine(offset int) (line string, start, next int) {
	for next = offset; line == "" && next < len(r.text); line = strings.TrimSpace(line) {
		start = next
		line, next = r.lineFrom(start)
	}
	return line, start, next
}

// fencedOutput reads from offset to the fence that closes opening.
func (r *markdownReader) fencedOutput(opening string, offset int) (o output, next int) {
	parts := outputFence.FindStringSubmatch(opening)
	var lines []string
	for next = offset; next < len(r.text); {
		var line string
		if line, next = r.lineFrom(next); strings.TrimSpace(line) == parts[1] {
			break
		}
		lines = append(lines, line)
	}
	o = output{kind: outputKind(parts[2]), text: strings.Join(lines, "\n")}
	if o.kind.isStream() && parts[3] == "" {
		o.text += "\n"
	}
	return o, next
}

// quote reads the quoted lines from offset on.
func (r *markdownReader) quote(offset int) (text string, next int) {
	var lines []string
	for next = offset; strings.HasPrefix(r.text[next:], ">"); {
		var line string
		line, next = r.lineFrom(next)
		lines = append(lines, strings.TrimPrefix(line[1:], " "))
	}
	return strings.Join(lines, "\n"), next
}

package literate

import (
	"io/fs"
	"net/url"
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
	foldedText  = "<details><summary>text</summary>"
	openText    = "<details open><summary>text</summary>"
	textEnd     = "</details>"
	noNewline   = " no-newline" // on the fence of a stream whose last line is unfinished
)

var (
	outputFence = regexp.MustCompile("^(```+)(stdout|stderr|result|display|error)(" + noNewline + ")?$")
	pictureLine = regexp.MustCompile(`^!\[.*\]\((\S+/[0-9a-f]{16}\.svg)\)$`)
	markup      = regexp.MustCompile("[\\\\`*_~<>&\\[\\]]")
)

func outputBlock(outputs []output, pictureFolder string) string {
	var b strings.Builder
	b.WriteString("\n" + outputStart + "\n")
	for _, o := range outputs {
		o = o.portable()
		svg := o.rich[mimeSVG]
		if svg == "" {
			b.WriteString(fenced(o))
			continue
		}
		details := foldedText
		if o.tabular() {
			details = openText
		}
		if !strings.HasSuffix(b.String(), "\n\n") {
			b.WriteString("\n")
		}
		alt := markup.ReplaceAllString(altText(svg), `\$0`)
		b.WriteString("![" + alt + "](" + url.PathEscape(pictureFolder) + "/" + pictureName(svg) + ")\n\n")
		b.WriteString(details + "\n\n" + fenced(o) + "\n" + textEnd + "\n\n")
	}
	return b.String() + outputEnd + "\n"
}

// fenced returns o's text in a fence that nothing in the text can close.
func fenced(o output) string {
	longest, run := 2, 0
	for _, r := range o.text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence, info, text := strings.Repeat("`", longest+1), string(o.kind), o.text
	if o.kind.isStream() {
		var finished bool
		if text, finished = strings.CutSuffix(text, "\n"); !finished {
			info += noNewline
		}
	}
	return fence + info + "\n" + text + "\n" + fence + "\n"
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
		svg     string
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
		case pictureLine.MatchString(line):
			svg = r.picture(pictureLine.FindStringSubmatch(line)[1])
		case outputFence.MatchString(line):
			var o output
			if o, next = r.fencedOutput(line, next); svg != "" {
				o, svg = o.withPicture(svg, tabular), ""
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

// picture returns the SVG at link. If it is missing, the text stands alone until the next run.
func (r *markdownReader) picture(link string) string {
	name, err := url.PathUnescape(link)
	if err != nil {
		return ""
	}
	svg, err := fs.ReadFile(r.folder, name)
	if err != nil {
		return ""
	}
	return withLF(string(svg))
}

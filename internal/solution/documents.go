package solution

import (
	"cmp"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// A block is a fenced block of Markdown, or a notebook's cell.
type block struct {
	code     string
	language *language // nil if neither its tag nor its code says
	place    int       // its first line, or the cell's number
}

var (
	reads  = regexp.MustCompile(`\b(input|stdin|cin|scanf(_s)?|Scanner|Scan|Fscan|System\.\W?in|readLine|readln|readFileSync|open)\b`)
	prints = regexp.MustCompile(`(?i)print|\b(cout|puts|stdout|System\.out|console\.log)\b`)
	turns  = regexp.MustCompile(`["'][LD]["']`)
)

func (b block) isProgram() bool {
	return b.language != nil && reads.MatchString(b.code) && prints.MatchString(b.code)
}

// choose returns the index of the block to judge, or -1 if none is a whole program. People
// write their attempts in order, beside other problems, so it is the last one that knows a turn.
func choose(blocks []block) (chosen, programs int) {
	chosen = -1
	for i, b := range blocks {
		if b.isProgram() {
			programs++
			if chosen < 0 || turns.MatchString(b.code) || !turns.MatchString(blocks[chosen].code) {
				chosen = i
			}
		}
	}
	return chosen, programs
}

func among(programs int) string {
	if programs < 2 {
		return ""
	}
	return fmt.Sprintf(", one of %d programs in the file", programs)
}

// fromProse finds the program in Markdown, or in a file whose name does not say what it holds.
// Lines keep their numbers, for the compiler's messages.
func fromProse(prose string) (source, error) {
	blocks := fencedBlocks([]byte(prose))
	chosen, programs := choose(blocks)
	if chosen >= 0 {
		b := blocks[chosen]
		note := fmt.Sprintf("judging the %s from line %d%s", b.language.name, b.place, among(programs))
		return source{text: strings.Repeat("\n", b.place-1) + b.code, language: b.language, note: note}, nil
	}
	var joined block // a program that is explained piece by piece
	for _, b := range blocks {
		if joined.language = cmp.Or(joined.language, b.language); b.language != nil && b.language == joined.language {
			joined.code += strings.Repeat("\n", max(b.place-1-strings.Count(joined.code, "\n"), 0)) + b.code
		}
	}
	if joined.isProgram() {
		return source{text: joined.code, language: joined.language, note: "judging its blocks of " + joined.language.name + " as one program"}, nil
	}
	if whole := (block{code: prose, language: languageOf(prose)}); whole.isProgram() {
		return source{text: prose, language: whole.language, note: "read as " + whole.language.name}, nil
	}
	return source{}, errNoProgram
}

func fencedBlocks(markdown []byte) (blocks []block) {
	line, counted := 1, 0
	document := goldmark.DefaultParser().Parse(text.NewReader(markdown))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it fails only if we do
		if fence, ok := node.(*ast.FencedCodeBlock); ok && entering && fence.Lines().Len() > 0 {
			start := fence.Lines().At(0).Start
			line, counted = line+strings.Count(string(markdown[counted:start]), "\n"), start
			code := string(fence.Lines().Value(markdown))
			// The code outranks its tag, which people choose for its colours.
			tagged := languageNamed(strings.ToLower(string(fence.Language(markdown))))
			blocks = append(blocks, block{code, cmp.Or(languageOf(code), tagged), line})
		}
		return ast.WalkContinue, nil
	})
	return blocks
}

// magic matches a line for IPython, such as %%time or !pip.
var magic = regexp.MustCompile(`(?m)^(%%?|!)[a-z].*`)

// fromNotebook joins a Jupyter notebook's cells of code, leaving out every whole program but one.
func fromNotebook(document string) (source, error) {
	var notebook struct {
		Cells []struct {
			Type   string `json:"cell_type"`
			Source cellText
		}
	}
	if err := json.Unmarshal([]byte(document), &notebook); err != nil {
		return source{}, fmt.Errorf("it is no Jupyter notebook: %w", err)
	}
	var blocks []block
	for i, cell := range notebook.Cells {
		if code := magic.ReplaceAllString(string(cell.Source), ""); cell.Type == "code" {
			blocks = append(blocks, block{code + "\n", languageOf(code), i + 1})
		}
	}
	note := "judging its cells as one program"
	if chosen, programs := choose(blocks); programs > 1 {
		kept := blocks[chosen]
		note = fmt.Sprintf("judging cell %d%s", kept.place, among(programs))
		blocks = slices.DeleteFunc(blocks, func(b block) bool { return b != kept && !serves(b, kept) })
	}
	var joined block
	for _, b := range blocks {
		joined.code += b.code
	}
	if joined.language = languageOf(joined.code); !joined.isProgram() {
		return source{}, errNoProgram
	}
	return source{text: joined.code, language: joined.language, note: note}, nil
}

// serves reports whether a cell belongs to one of several programs: it prepares for it, or calls it.
func serves(cell, program block) bool {
	if cell.place < program.place {
		return !reads.MatchString(cell.code) && !prints.MatchString(cell.code)
	}
	return cell.place == program.place+1 && !reads.MatchString(cell.code)
}

// cellText is stored as a string or as a list of lines.
type cellText string

func (t *cellText) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = cellText(strings.Join(lines, ""))
	return nil
}

package solution

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	markdowntext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"snakelab/internal/text"
)

// A block is a fenced block of Markdown, the code between two notes in plain text, or a notebook's cell.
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

// among adds to a note that there were other programs.
func among(programs int, note text.Message) text.Message {
	if programs < 2 {
		return note
	}
	return text.NewMessage("%s, one of %d programs in the file", note, programs)
}

// fromProse finds the program in Markdown, or in a file whose name does not say what it holds.
// Lines keep their numbers, for the compiler's messages.
func fromProse(prose string) (source, error) {
	for _, split := range []func(string) []block{fencedBlocks, betweenNotes} {
		blocks := split(prose)
		if chosen, programs := choose(blocks); chosen >= 0 {
			b := blocks[chosen]
			note := among(programs, text.NewMessage("judging the %s from line %d", b.language.name, b.place))
			if b.code == prose {
				note = text.NewMessage("read as %s", b.language.name)
			}
			return source{text: strings.Repeat("\n", b.place-1) + b.code, language: b.language, note: note}, nil
		}
		var joined block // a program that is explained piece by piece
		for _, b := range blocks {
			if joined.language = cmp.Or(joined.language, b.language); b.language != nil && b.language == joined.language {
				joined.code += strings.Repeat("\n", max(b.place-1-strings.Count(joined.code, "\n"), 0)) + b.code
			}
		}
		if joined.isProgram() {
			return source{text: joined.code, language: joined.language, note: text.NewMessage("judging its blocks of %s as one program", joined.language.name)}, nil
		}
	}
	return source{}, errNoProgram
}

// noteLine matches a line that is written for people, once comments and literals are blanked.
var noteLine = regexp.MustCompile(`^(` + strings.Join([]string{
	`(\S.*)?\p{Hangul} +\p{Hangul}[^;{]*`, // two Korean words in a row
	`([^\pL\s]\PL*)?\p{Hangul}[^=(;{]*`,   // a Korean heading
	`[A-Z]\w*:? \w+ [^=(;{]+`,             // an English sentence or title
	`https?:.*`,
	`[-=*_]{3,}`,
}, "|") + `)\s*$`)

// betweenNotes cuts plain text at the notes that its author wrote round the code.
func betweenNotes(prose string) []block {
	whole := languageOf(prose)
	if whole == nil {
		return nil
	}
	var blocks []block
	code, number, from, at := whole.code(prose), 0, 0, 0
	place := 1
	cut := func() {
		if piece := prose[from:at]; strings.ContainsAny(piece, "=(") { // a sample's input has neither
			blocks = append(blocks, block{piece, whole, place})
		}
	}
	for line := range strings.Lines(prose) {
		if number++; noteLine.MatchString(code[at : at+len(line)]) {
			cut()
			from, place = at+len(line), number+1
		}
		at += len(line)
	}
	cut()
	return blocks
}

// liquid matches the tags with which a Jekyll blog marks code.
var liquid = regexp.MustCompile(`(?m)^\{%-? *(?:end)?highlight *([\w+]*).*%\}`)

func fencedBlocks(prose string) (blocks []block) {
	markdown := []byte(liquid.ReplaceAllString(prose, "```$1"))
	// HTML is left as text, or a <details> would swallow the fence on its next line.
	parsers := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() })
	document := parser.NewParser(parser.WithBlockParsers(parsers...)).Parse(markdowntext.NewReader(markdown))
	line, counted := 1, 0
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

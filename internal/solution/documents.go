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
		if joined := joinBlocks(blocks); joined.isProgram() {
			return source{text: joined.code, language: joined.language, note: text.NewMessage("judging its blocks of %s as one program", joined.language.name)}, nil
		}
	}
	return source{}, errNoProgram
}

// joinBlocks makes one of the blocks in the first language, for a program that is explained piece by piece.
func joinBlocks(blocks []block) (joined block) {
	var code strings.Builder
	line := 1
	for _, b := range blocks {
		joined.language = cmp.Or(joined.language, b.language)
		if b.language != nil && b.language == joined.language {
			piece := strings.Repeat("\n", max(b.place-line, 0)) + b.code
			code.WriteString(piece)
			line += strings.Count(piece, "\n")
		}
	}
	joined.code = code.String()
	return joined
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
	blocks := []block{{language: whole, place: 1}}
	code, from, to := whole.code(prose), 0, 0
	for i, line := range strings.SplitAfter(prose, "\n") {
		to += len(line)
		if noteLine.MatchString(code[to-len(line) : to]) {
			blocks, from = append(blocks, block{language: whole, place: i + 2}), to
		}
		blocks[len(blocks)-1].code = prose[from:to]
	}
	// A sample's input has neither sign.
	return slices.DeleteFunc(blocks, func(b block) bool { return !strings.ContainsAny(b.code, "=(") })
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

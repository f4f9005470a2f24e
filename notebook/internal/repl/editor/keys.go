package editor

import (
	"go/scanner"
	"go/token"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/reeflective/readline/inputrc"
)

// bindKeys replaces commands by name, so that whichever keys the user has bound
// to them follow.
func (e *Editor) bindKeys() {
	commands := e.shell.Keymap.Commands()
	e.builtin = maps.Clone(commands)
	maps.Copy(commands, map[string]func(){
		"self-insert":            e.typeKey,
		"accept-line":            e.enter,
		"insert-newline":         func() { e.insert("\n"); e.indent() },
		"complete":               e.tab,
		"menu-complete":          e.tab,
		"possible-completions":   e.tab,
		"previous-history":       e.builtin["up-line-or-history"],
		"next-history":           e.builtin["down-line-or-history"],
		"reverse-search-history": e.startSearch,
		"forward-search-history": e.startSearch,
		"edit-command-line":      e.editElsewhere,
		"vi-edit-command-line":   e.editElsewhere,
		"insert-comment":         func() {}, // see comment-begin in configure
	})
	for name, command := range commands {
		commands[name] = func() {
			e.notice = ""
			if e.search == nil || !e.searchKey(name) {
				command()
			}
		}
	}
	e.shell.Config.Binds["emacs"][string(inputrc.Enmeta('\r'))] = inputrc.Bind{Action: "insert-newline"}
}

// typeKey inserts a character. The library's own command moves the cursor by the
// character's width, so it jumps over a neighbour after each Hangul syllable.
func (e *Editor) typeKey() {
	key := string(e.shell.Keys.Caller())
	if key == "\r\n" { // one grapheme, so it arrives as a character
		e.enter()
		return
	}
	e.shell.History.SkipSave()
	if before := e.beforeCursor(); (key == "}" || key == ")") && strings.HasSuffix(before, "\t") && inMargin(before) {
		e.erase(1)
	}
	if len(key) == 1 || key[0] == '\x1b' {
		e.builtin["self-insert"]()
	} else {
		e.insert(key)
	}
}

func (e *Editor) enter() {
	length := e.shell.Line().Len()
	e.builtin["accept-line"]()
	// Keys that are waiting already were pasted, and bring their own margin.
	if e.shell.Line().Len() > length && e.shell.Keys.Empty() {
		e.indent()
	}
}

func (e *Editor) indent() {
	e.insert(strings.Repeat("\t", depth(e.folds.open(e.beforeCursor()))))
}

// depth returns the indentation for the line that follows code: one step for each
// line that left a bracket open, and none inside a raw string, which a tab would change.
func depth(code string) int {
	file := token.NewFileSet().AddFile("", -1, len(code))
	var s scanner.Scanner
	s.Init(file, []byte(code), nil, 0)
	var open []int // the line of each open bracket
	for {
		pos, tok, text := s.Scan()
		switch tok {
		case token.LBRACE, token.LPAREN, token.LBRACK:
			open = append(open, file.Line(pos))
		case token.RBRACE, token.RPAREN, token.RBRACK:
			open = open[:max(0, len(open)-1)]
		case token.STRING:
			if strings.Count(text, "`") == 1 && text[0] == '`' {
				return 0
			}
		case token.EOF:
			return len(slices.Compact(open))
		}
	}
}

// inMargin reports whether the last line of text is blank.
func inMargin(text string) bool {
	return strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:]) == ""
}

// tab indents in the margin, and elsewhere completes as far as is certain, or
// shows the choices. The library's menu counts bytes where it needs characters.
func (e *Editor) tab() {
	before := e.beforeCursor()
	if inMargin(before) {
		e.insert("\t")
		return
	}
	start, matches := e.Complete(e.text(), len(before))
	typed, certain := before[start:], commonPrefix(matches)
	if len(certain) >= len(typed) && certain != typed {
		e.erase(utf8.RuneCountInString(typed))
		e.insert(certain)
	}
	if len(matches) > 1 {
		width, height := screenSize()
		e.notice = columns(matches, width, max(1, height-rows(e.text(), width)-spareRows))
	}
}

// paste prepares pasted text for the line. Control characters are dropped, since
// drawing the line would send them to the terminal.
func (e *Editor) paste(text string) string {
	text = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
	e.pasted = true
	if fits(e.text() + text) {
		return text
	}
	return e.folds.fold(text)
}

package repl

import (
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/reeflective/readline/inputrc"

	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
)

const ctrlC, ctrlG, ctrlZ = "\x03", "\a", "\x1a"

// bindKeys replaces commands by name, so that whichever keys the user has bound
// to them follow.
func (e *editor) bindKeys() {
	commands := e.shell.Keymap.Commands()
	e.builtin = maps.Clone(commands)
	maps.Copy(commands, map[string]func(){
		"self-insert":            e.typeKey,
		"accept-line":            e.enter,
		"insert-newline":         func() { e.insert("\n"); e.startLine() },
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
		// The library's abort swallows the next key, and then does nothing.
		"abort":      func() {},
		"clear-cell": func() { e.leave(errCleared) },
		"suspend":    func() { e.leave(errSuspended) },
	})
	for name, command := range commands {
		commands[name] = func() {
			e.notice = ""
			if e.search == nil || !e.searchKey(name) {
				command()
			}
			e.offered = e.offered && e.text() != ""
		}
	}
	e.shell.Config.Binds["emacs"][string(inputrc.Enmeta('\r'))] = inputrc.Bind{Action: "insert-newline"}
	for _, binds := range e.shell.Config.Binds {
		binds[ctrlC], binds[ctrlZ] = inputrc.Bind{Action: "clear-cell"}, inputrc.Bind{Action: "suspend"}
	}
}

// typeKey inserts a character. The library's own command moves the cursor by the
// character's width, so it jumps over a neighbour after each Hangul syllable.
func (e *editor) typeKey() {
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

// enter runs the cell if it is complete, and else starts another line.
func (e *editor) enter() {
	if keys := e.shell.Keys.Caller(); e.isSecondHalf(byte(keys[len(keys)-1])) && e.text() == "" {
		return
	}
	if atEnd := e.beforeCursor() == e.text(); atEnd && !e.pasted && !e.takeUnmarked() {
		return
	}
	length := e.shell.Line().Len()
	e.builtin["accept-line"]()
	if e.shell.Line().Len() > length {
		e.startLine()
	}
}

// startLine follows a newline. It folds the lines above if the cell has outgrown the screen.
func (e *editor) startLine() {
	if before := e.beforeCursor(); !fits(e.text()) {
		e.erase(utf8.RuneCountInString(before))
		e.insert(e.folds.fold(e.folds.open(strings.TrimSuffix(before, "\n"))) + "\n")
	}
	// Keys that are waiting already were pasted, and bring their own margin.
	if e.shell.Keys.Empty() {
		e.insert(strings.Repeat("\t", depth(e.folds.open(e.beforeCursor()))))
	}
}

// leave makes Readline return err, with the cursor below the cell.
func (e *editor) leave(err error) {
	e.shell.Display.AcceptLine()
	e.shell.History.Accept(errors.Is(err, errSuspended), false, err)
}

// depth returns the indentation for the line that follows code: one step for each
// line that left a bracket open, and none inside a raw string, which a tab would change.
func depth(code string) int {
	open, _ := compile.Unclosed(code + "(") // inside a string, that opens nothing
	if !slices.Contains(open, len(code)) {
		return 0
	}
	lines := map[int]bool{}
	for _, offset := range open[1:] {
		lines[strings.Count(code[:offset], "\n")] = true
	}
	return len(lines)
}

// inMargin reports whether the last line of text is blank.
func inMargin(text string) bool {
	return strings.TrimSpace(text[strings.LastIndexByte(text, '\n')+1:]) == ""
}

// tab indents in the margin, and elsewhere completes as far as is certain, or
// shows the choices. The library's menu counts bytes where it needs characters.
func (e *editor) tab() {
	before := e.beforeCursor()
	if inMargin(before) {
		e.insert("\t")
		return
	}
	completion := e.session.Complete(e.text(), len(before))
	var matches []string
	for _, match := range completion.Matches {
		matches = append(matches, match.Text)
	}
	typed, certain := before[completion.Start:], commonPrefix(matches)
	if len(certain) >= len(typed) && certain != typed {
		e.erase(utf8.RuneCountInString(typed))
		e.insert(certain)
	}
	if len(matches) > 1 {
		width, height := screenSize()
		e.notice = columns(e.session.Language(), matches, width, max(2, height-rows(e.text(), width)-spareRows))
	}
}

// commonPrefix returns the whole characters with which all the words start.
func commonPrefix(words []string) string {
	if len(words) == 0 {
		return ""
	}
	prefix := words[0]
	for _, word := range words {
		for !strings.HasPrefix(word, prefix) {
			_, size := utf8.DecodeLastRuneInString(prefix)
			prefix = prefix[:len(prefix)-size]
		}
	}
	return prefix
}

// columns lays words out in at most maxRows rows, and counts what is left out.
func columns(lang text.Language, words []string, width, maxRows int) string {
	const gap = 2
	perRow := max(1, width/(text.Widest(words)+gap))
	table := slices.Collect(slices.Chunk(words, perRow))
	if len(table) <= maxRows {
		return text.Table(table)
	}
	return text.Table(table[:maxRows-1]) + "\n" + lang.Say("and %d more", len(words)-perRow*(maxRows-1))
}

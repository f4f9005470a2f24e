package repl

import (
	"os"
	"runtime"
	"strings"
	"unicode"

	"snakelab/internal/tty"
)

// longCell is the number of lines past which a cell is no longer asked after each
// line whether it is complete, since that takes quadratic time.
const longCell = 250

// paste prepares text for the line, when the terminal has marked it as pasted.
func (e *editor) paste(text string) string {
	text = printable(text)
	e.pasted = true
	if fits(e.text() + text) {
		return text
	}
	return e.folds.fold(text)
}

// printable drops control characters, which drawing would send to the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, text)
}

// takeUnmarked adds the keys that come right after an Enter to the cell,
// up to the Enter that completes it. They are a paste that the terminal did not
// mark. Taken as keys, its tabs would complete names, each of its characters would
// redraw the cell, and the library would tear a syllable that spans two reads.
//
// It reports whether an Enter is left for the caller to act on.
func (e *editor) takeUnmarked() (entered bool) {
	var cell strings.Builder
	cell.WriteString(e.folds.open(e.text()))
	entered = true
	for lines := 1; entered && (lines > longCell || !isComplete(cell.String(), true)); lines++ {
		var line string
		if line, entered = e.nextLine(e.nextKey); line == "" && !entered {
			entered = true
			break
		}
		cell.WriteString("\n" + printable(line))
	}
	if cell.String() != e.folds.open(e.text()) {
		e.setText(e.folds.fit(cell.String()))
		e.shell.Display.Refresh()
	}
	return entered
}

// nextLine takes text up to an Enter, a pause, or a key that is the library's to act on.
func (e *editor) nextLine(next func() (key string, ok bool)) (text string, entered bool) {
	var line []byte
	for {
		key, ok := next()
		switch {
		case !ok:
			return string(line), false
		case e.isSecondHalf(key[0]):
		case key == "\r" || key == "\n":
			return string(line), true
		case key < " " && key != "\t" || key == "\x7f":
			e.giveBack(key)
			return string(line), false
		default:
			line = append(line, key...)
		}
	}
}

// isSecondHalf notes a key, and reports whether it is the LF of a CRLF.
func (e *editor) isSecondHalf(key byte) bool {
	afterReturn := e.afterReturn
	e.afterReturn = key == '\r'
	return afterReturn && key == '\n'
}

// queuedKey takes a key that the library has read but not acted on.
func (e *editor) queuedKey() (key string, ok bool) {
	if e.givenBack && !e.shell.Keys.Empty() { // Pop would keep only one byte of a character
		char, _ := e.shell.Keys.ReadKey()
		return string(char), true
	}
	next, empty := e.shell.Keys.Pop()
	return string([]byte{next}), !empty
}

// nextKey reads the terminal as little at a time as it can, so as to leave it what follows the cell.
func (e *editor) nextKey() (key string, ok bool) {
	if key, ok := e.queuedKey(); ok {
		return key, true
	}
	if !tty.HasKey(os.Stdin) {
		return "", false
	}
	if runtime.GOOS == "windows" { // the library reads one character at a time there, and must see every event
		char, _ := e.shell.Keys.ReadKey()
		return string(char), char != 0
	}
	var one [1]byte
	n, _ := os.Stdin.Read(one[:]) // the library will meet the error too
	return string(one[:]), n == 1
}

// giveBack returns a key to the head of the library's queue, which can only be
// added to at its tail.
func (e *editor) giveBack(key string) {
	var keys []byte
	for ok := true; ok; key, ok = e.queuedKey() {
		keys = append(keys, key...)
	}
	e.shell.Keys.Feed(false, []rune(string(keys))...)
	e.givenBack = true
}

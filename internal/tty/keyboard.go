//go:build !js

package tty

import (
	"os"
	"regexp"
	"runtime"
	"slices"
	"unicode/utf8"

	"golang.org/x/term"
)

// Quit stands for each key that leaves a pager or a player, and for a terminal that is gone.
const Quit = "q"

// quitKeys has Ctrl-C, Ctrl-D, and what q types while Korean input is on.
var quitKeys = []string{"Q", "\x03", "\x04", "ㅂ"}

var unfinishedEscape = regexp.MustCompile(`^\x1b([\[O][0-9;]*)?$`)

// A Keyboard is the process's terminal, in raw mode until it is closed. Standard input may be something else.
type Keyboard struct {
	file   *os.File
	cooked *term.State
}

// OpenKeyboard fails if the process has no terminal.
func OpenKeyboard() (*Keyboard, error) {
	name := "/dev/tty"
	if runtime.GOOS == "windows" {
		name = "CONIN$"
	}
	file, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	cooked, err := term.MakeRaw(int(file.Fd()))
	if err != nil {
		file.Close()
		return nil, err
	}
	return &Keyboard{file, cooked}, nil
}

// Close leaves the terminal as it was.
func (k *Keyboard) Close() {
	_ = term.Restore(int(k.file.Fd()), k.cooked) // fails only if the terminal is gone
	k.file.Close()
}

// HasKey reports whether a key is pressed within PasteGap.
func (k *Keyboard) HasKey() bool { return HasKey(k.file) }

// Key waits for a character or an escape sequence. It reads a byte at a time,
// so that what is typed after the last key goes to whoever has the terminal next.
func (k *Keyboard) Key() string {
	var key []byte
	for !utf8.FullRune(key) || unfinishedEscape.Match(key) && k.HasKey() {
		var one [1]byte
		if _, err := k.file.Read(one[:]); err != nil {
			return Quit
		}
		key = append(key, one[0])
	}
	if slices.Contains(quitKeys, string(key)) {
		return Quit
	}
	return string(key)
}

package player

import (
	"errors"
	"io"
	"os"
	"runtime"
	"strings"

	"golang.org/x/term"

	"snakelab/internal/tty"
)

var errNoTerminal = errors.New("there is no terminal")

// The player has a screen of its own, with no cursor, and gives the old one back.
const (
	enterScreen = "\x1b[?1049h\x1b[?25l"
	leaveScreen = "\x1b[?25h\x1b[?1049l"
)

// A terminal is the user's, in raw mode until it is closed.
type terminal struct {
	keys, out *os.File
	restore   func()
	shown     string
	size      [2]int // when it was shown
}

func openTerminal(w io.Writer) (*terminal, error) {
	out, ok := w.(*os.File)
	if !ok || !tty.IsScreen(out) {
		return nil, errNoTerminal
	}
	keyboard := "/dev/tty"
	if runtime.GOOS == "windows" {
		keyboard = "CONIN$"
	}
	keys, err := os.OpenFile(keyboard, os.O_RDWR, 0)
	if err != nil {
		return nil, errNoTerminal
	}
	restore, err := makeRaw(keys)
	if err != nil {
		keys.Close()
		return nil, err
	}
	t := &terminal{keys: keys, out: out, restore: restore}
	if _, err := out.WriteString(enterScreen); err != nil {
		t.close()
		return nil, err
	}
	return t, nil
}

// makeRaw avoids keys.Fd, after which closing keys would no longer end a read.
func makeRaw(keys *os.File) (restore func(), err error) {
	conn, err := keys.SyscallConn()
	if err != nil {
		return nil, err
	}
	var fd int
	if err := conn.Control(func(open uintptr) { fd = int(open) }); err != nil {
		return nil, err
	}
	cooked, err := term.MakeRaw(fd)
	if err != nil {
		return nil, err
	}
	return func() { _ = term.Restore(fd, cooked) }, nil // fails only if the terminal is gone
}

func (t *terminal) close() {
	_, _ = t.out.WriteString(leaveScreen) // fails only if the terminal is gone
	t.restore()
	t.keys.Close()
}

// measure returns the room to draw in. It leaves out the last column, where
// clearing the rest of a line would clear its last character.
func (t *terminal) measure() (width, height int) {
	width, height, err := term.GetSize(int(t.out.Fd()))
	if err != nil || width == 0 || height == 0 {
		width, height = 80, 24
	}
	if size := [2]int{width, height}; size != t.size {
		t.size, t.shown = size, "" // resizing may have spoiled the screen
	}
	return width - 1, height
}

// show replaces the screen with lines, in one write so that it does not flicker.
func (t *terminal) show(lines []string) error {
	const home, clearLine, clearBelow = "\x1b[H", "\x1b[K", "\x1b[J"
	text := home + strings.Join(lines, clearLine+"\r\n") + clearBelow
	if text == t.shown {
		return nil
	}
	t.shown = text
	_, err := t.out.WriteString(text)
	return err
}

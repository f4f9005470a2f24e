package player

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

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
	fd        int // of keys
	cooked    *term.State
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
	t := &terminal{keys: keys, out: out}
	if err := t.makeRaw(); err != nil {
		keys.Close()
		return nil, err
	}
	return t, nil
}

// makeRaw avoids keys.Fd, after which closing keys would no longer end a read.
func (t *terminal) makeRaw() error {
	conn, err := t.keys.SyscallConn()
	if err == nil {
		err = conn.Control(func(fd uintptr) { t.fd = int(fd) })
	}
	if err == nil {
		t.cooked, err = term.MakeRaw(t.fd)
	}
	if err == nil {
		_, _ = t.out.WriteString(enterScreen) // show reports a terminal that is gone
	}
	return err
}

func (t *terminal) close() {
	_, _ = t.out.WriteString(leaveScreen) // fails only if the terminal is gone
	_ = term.Restore(t.fd, t.cooked)      // likewise
	t.keys.Close()
}

// measure returns the room to draw in. It leaves out the last column, where
// clearing the rest of a line would clear its last character.
func (t *terminal) measure() (width, height int) {
	width, height = tty.Size(t.out)
	width, height = cmp.Or(width, 80), cmp.Or(height, 24)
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

// readKeys sends keys until one quits, and then closes the channel. It reads a byte at a
// time and none past that key, so that what is typed next goes to whoever has the terminal next.
func readKeys(ctx context.Context, keyboard io.Reader, keys chan<- string) {
	defer close(keys)
	for {
		key, err := readKey(keyboard)
		if err != nil || slices.Contains([]string{"q", "Q", "ㅂ", "\x03", "\x04"}, key) {
			return
		}
		select {
		case keys <- key:
		case <-ctx.Done():
			return
		}
	}
}

// readKey returns a character, or an escape sequence without its escape.
func readKey(keys io.Reader) (string, error) {
	var (
		key      []byte
		escaped  bool
		sequence bool
		one      [1]byte
	)
	for {
		if _, err := io.ReadFull(keys, one[:]); err != nil {
			return "", err
		}
		b := one[0]
		key = append(key, b)
		switch {
		case b == 0x1b:
			key, escaped, sequence = nil, true, false
		case escaped && len(key) == 1 && (b == '[' || b == 'O'):
			sequence = true
		case sequence && b < ' ': // Ctrl-C works even in the middle of a sequence
			return string(one[:]), nil
		case sequence && b < '@': // a parameter
		case sequence || utf8.FullRune(key):
			return string(key), nil
		}
	}
}

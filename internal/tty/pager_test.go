//go:build unix

package tty

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/creack/pty"
)

func lines(first, last int) (text string) {
	for i := first; i <= last; i++ {
		text += fmt.Sprintf("line%d\n", i)
	}
	return text
}

// session shows text on a terminal of five rows, answers each prompt with one of the keys, and returns the screen's lines.
func session(t *testing.T, pager, text, keys string) (shown string) {
	t.Setenv("TERM", "xterm")
	t.Setenv("PAGER", pager)
	user, terminal, err := pty.Open()
	if err != nil {
		t.Fatal(err)
	}
	defer user.Close()
	if err := pty.Setsize(user, &pty.Winsize{Rows: 5, Cols: 80}); err != nil {
		t.Fatal(err)
	}
	done := make(chan error, 1)
	go func() {
		defer terminal.Close()
		done <- Page(terminal, terminal, text)
	}()
	words := bufio.NewScanner(user)
	words.Split(bufio.ScanWords)
	for words.Scan() {
		switch word := words.Text(); {
		case strings.HasPrefix(strings.ToLower(word), "line") && word != "line,":
			shown += word + "\n"
		case word == "quit" && keys == "":
			t.Fatalf("a prompt too many, after:\n%s", shown)
		case word == "quit":
			shown += "wait\n"
			_, _ = io.WriteString(user, keys[:1]) // if it fails, so does the next read
			keys = keys[1:]
		}
	}
	if err := <-done; err != nil {
		t.Error(err)
	}
	return shown
}

func TestShow(t *testing.T) {
	for _, c := range []struct{ name, pager, text, keys, want string }{
		{"with no pager", "no-such-pager", lines(1, 20), " \rq", lines(1, 4) + "wait\n" + lines(5, 8) + "wait\nline9\nwait\n"},
		{"the user's pager", "tr l L", lines(1, 6), "", strings.ReplaceAll(lines(1, 6), "l", "L")},
		{"a short text", "tr l L", lines(1, 4), "", lines(1, 4)},
		{"paging turned off", "", lines(1, 6), "", lines(1, 6)},
	} {
		if got := session(t, c.pager, c.text, c.keys); got != c.want {
			t.Errorf("%s shows:\n%s\nwant:\n%s", c.name, got, c.want)
		}
	}
}

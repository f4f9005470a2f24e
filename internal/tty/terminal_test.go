//go:build unix

package tty

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"
)

// TestMain is also the program under test, since keys come from a process's own terminal.
func TestMain(m *testing.M) {
	switch text, isChild := os.LookupEnv("TTY_TEST_TEXT"); {
	case !isChild:
		m.Run()
	case text == "":
		echoKeys()
	case Page(os.Stdout, text) != nil:
		os.Exit(1)
	}
}

// start returns the user's end of a terminal of five rows, on which text is paged or else keys are echoed.
func start(t *testing.T, text string, env ...string) *os.File {
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(append(os.Environ(), env...), "TERM=xterm", "LC_ALL=C", "TTY_TEST_TEXT="+text)
	user, err := pty.StartWithSize(child, &pty.Winsize{Rows: 5, Cols: 80})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		user.Close()
		if _ = child.Wait(); child.ProcessState.ExitCode() > 0 { // the test's end may kill it
			t.Error(child.ProcessState)
		}
	})
	return user
}

// echoKeys prints each key up to Quit, and then the line that was left to standard input.
func echoKeys() {
	keys, err := OpenKeyboard()
	if err != nil {
		panic(err)
	}
	fmt.Print("ready ")
	for key := ""; key != Quit; {
		key = keys.Key()
		fmt.Printf("%q ", key)
	}
	rest, _ := bufio.NewReader(os.Stdin).ReadString('\r')
	fmt.Printf("%q\n", rest)
}

func TestKeys(t *testing.T) {
	for typed, want := range map[string]string{
		"nq":                        `"n" "q"`,
		"ㅜ\xffㅂ":                    `"ㅜ" "\xff" "q"`,
		"\x1b[C\x1bOD\x1b[1;5C\x03": `"\x1b[C" "\x1bOD" "\x1b[1;5C" "q"`,
		"\x1b[4~\x04":               `"\x1b[4~" "q"`,
	} {
		user := start(t, "")
		screen := bufio.NewReader(user)
		_, _ = screen.ReadString(' ') // if either fails, so does the next read
		_, _ = io.WriteString(user, typed+"s.Run()\r")
		if got, err := screen.ReadString('\n'); got != want+` "s.Run()\r"`+"\n" {
			t.Errorf("%q is read as %s (%v)", typed, got, err)
		}
	}
}

func TestEscapeAloneDoesNotWaitForMore(t *testing.T) {
	user := start(t, "")
	screen := bufio.NewReader(user)
	_, _ = screen.ReadString(' ') // if either fails, so does the next read
	_, _ = io.WriteString(user, "\x1b")
	if got, err := screen.ReadString(' '); got != `"\x1b" ` {
		t.Errorf("got %s (%v)", got, err)
	}
	_, _ = io.WriteString(user, "q\r")
}

func lines(first, last int) (text string) {
	for i := first; i <= last; i++ {
		text += fmt.Sprintf("line%d\n", i)
	}
	return text
}

// session shows text on a terminal of five rows, answers each prompt with one of the keys, and returns the screen's lines.
func session(t *testing.T, pager, text, keys string) (shown string) {
	user := start(t, text, "PAGER="+pager)
	words := bufio.NewScanner(user)
	words.Split(bufio.ScanWords)
	for words.Scan() {
		switch word := strings.TrimPrefix(words.Text(), "\x1b[K"); {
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

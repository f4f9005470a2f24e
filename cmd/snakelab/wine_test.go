//go:build linux

package main

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/text/encoding/unicode"

	"snakelab/core"
)

const winePatience = 3 * time.Minute

// TestWindowsUnderWine runs the Windows binary.
func TestWindowsUnderWine(t *testing.T) {
	startWine(t)
	t.Run("solve", func(t *testing.T) {
		saveForWine(t, "게임.in", asWindows(t, core.Sample(2).Input()))
		expectFromWine(t, "", 0, "21\n", "solve", `.\게임.in`)
		expectFromWine(t, asWindows(t, core.Sample(3).Input()), 0, "13\n", "solve")
	})
	t.Run("piped REPL", func(t *testing.T) {
		expectFromWine(t, asWindows(t, core.Sample(1).Input()+"fmt.Println(`뱀`, s.Run().Seconds)\n"), 0, "뱀 9\n", "repl")
	})
	t.Run("files in the REPL", func(t *testing.T) {
		saveForWine(t, filepath.Join(os.Getenv("WINEPREFIX"), "drive_c/users/new game.in"), core.Sample(2).Input())
		expectFromWine(t, `:load "C:\users\new game.in"`+"\r\ns.Run().Seconds * 100\r\n", 0, "2100", "repl")
		saveForWine(t, "sum.go", asWindows(t, "package main\nimport \"fmt\"\nfunc main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a * b) }\n"))
		expectFromWine(t, "6\r\n7\r\n", 0, "42", "repl", "sum.go")
	})
	t.Run("notebook", func(t *testing.T) {
		saveForWine(t, "lesson.md", "# 뱀\r\n\r\n```go\r\nSample(2).Run().Seconds * 100\r\n```\r\n")
		expectFromWine(t, "", 0, "", "notebook", "run", "lesson.md")
		expectFromWine(t, "", 0, "2100", "notebook", "show", "lesson.md")
	})
	t.Run("check", func(t *testing.T) {
		check := []string{"check", "--json", "--games", "5", "--timeout", "1m", "--"}
		expectFromWine(t, "", 0, `"verdict":"pass"`, append(check, `.\snakelab.exe`, "solve")...)
		expectFromWine(t, "", 1, `"verdict":"wrong"`, append(check, "cmd", "/c", "echo 0")...) // it is run hundreds of times, and starts quickly
	})
	t.Run("bench", func(t *testing.T) { // it has a clock of its own there
		expectFromWine(t, "", 0, "x faster", "bench", "--engine", "mapset,leap", "--length", "8", "--rounds", "4")
	})
	t.Run("REPL on a console", testWindowsConsole)
	t.Run("console modes", func(t *testing.T) {
		c := openConsole(t, "tty.test.exe", "-test.v")
		c.await("PASS:") // which a test that skips does not print
		c.await("TestConsoleModes")
	})
}

func testWindowsConsole(t *testing.T) {
	c := openConsole(t, "snakelab.exe")
	c.await(">")
	// Each answer is a number that no key of the question shows.
	c.send(strings.ReplaceAll(core.Sample(1).Input(), "\n", "\r") + "s.Run().Seconds * 111\r")
	c.await("999")
	c.send(core.Sample(2).Input() + "s.Run().Seconds * 101\n")
	c.await("2121")
	c.send("strings.Count(`뱀\r뱀\t뱀`, `뱀`) * 1111\r")
	c.await("3333")

	for _, typed := range []string{"", "12"} {
		c.send("var n int; fmt.Println(6 * 707); fmt.Scan(&n)\r")
		c.await("4242")
		c.send(typed)
		c.await(typed)
		c.send("\x03")
		c.await("interrupted")
		c.await(">")
		c.send("5 * 1111\r")
		c.await("5555")
	}
	c.send("fmt.Println(6 * 707); fmt.Scan(&n); n * 1111\r")
	c.await("4242")
	c.send("7\r")
	c.await("7777")

	c.send(":replay Sample(1)\r")
	c.await("paused")
	c.send("ㅜn")
	c.await("(3,4)")
	c.send("q")
	c.await("?1049l")
	c.send("8 * 1111\r")
	c.await("8888")
}

// startWine makes a Windows of the test's own, and goes to a folder that holds snakelab.exe.
func startWine(t *testing.T) {
	wine, server, linker := need(t, "wine"), need(t, "wineserver"), need(t, "ld")
	if os.Getenv("SNAKELAB_RELEASE") == "" {
		t.Skip("a build for Windows is slow, so it needs SNAKELAB_RELEASE=1")
	}
	t.Setenv("WINEPREFIX", t.TempDir())
	t.Setenv("WINEDEBUG", "-all")
	t.Setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=") // no downloads, and no entries in the user's menus
	t.Setenv("LC_ALL", "C.UTF-8")
	t.Setenv("TERM", "xterm")
	t.Setenv("DISPLAY", "")
	t.Setenv("GOOS", "windows")
	t.Setenv("GOARCH", "amd64")
	dir := t.TempDir()
	succeed(t, exec.Command("go", "build", "-trimpath", "-o", dir, "."))
	succeed(t, exec.Command("go", "test", "-trimpath", "-c", "-o", dir, "snakelab/internal/tty"))
	t.Chdir(dir)

	t.Cleanup(func() {
		_ = exec.Command(server, "--kill").Run() // fails if the server has left by itself
		succeed(t, exec.Command(server, "--wait"))
	})
	// Wine's services inherit the streams of the first program, so that one gets none.
	if err := exec.Command(server, "--persistent=60").Run(); err != nil {
		t.Fatal(err)
	}
	if err := exec.Command(wine, "wineboot", "--init").Run(); err != nil {
		t.Fatal(err)
	}
	// Go needs one function of a library that Wine 8 lacks. An older one does the same.
	library := filepath.Join(os.Getenv("WINEPREFIX"), "drive_c/windows/system32/bcryptprimitives.dll")
	if _, err := os.Stat(library); err != nil {
		saveForWine(t, "forward.def", "EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
		succeed(t, exec.Command(linker, "-m", "i386pep", "--shared", "--entry", "0", "-o", library, "forward.def"))
	}
}

func succeed(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, out)
	}
}

// asWindows returns text as PowerShell saves it: in UTF-16, with CRLF.
func asWindows(t *testing.T, text string) string {
	encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(text, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	return encoded
}

func saveForWine(t *testing.T, name, content string) {
	if err := os.WriteFile(name, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func expectFromWine(t *testing.T, stdin string, status int, want string, args ...string) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), winePatience)
	defer cancel()
	cmd := exec.CommandContext(ctx, "wine", append([]string{"snakelab.exe"}, args...)...)
	cmd.Stdin, cmd.WaitDelay = strings.NewReader(stdin), winePatience
	if out, err := cmd.CombinedOutput(); cmd.ProcessState.ExitCode() != status || !strings.Contains(string(out), want) {
		t.Errorf("snakelab %q: %v, want status %d and %q in:\n%s", args, err, status, want, out)
	}
}

// A wineConsole is a program on Wine's console, which draws on a pseudo-terminal.
type wineConsole struct {
	*testing.T
	terminal *os.File
	unseen   string
}

func openConsole(t *testing.T, args ...string) *wineConsole {
	cmd := exec.Command("wine", args...)
	// Wine's console takes escape sequences for text. On a wide one they push no answer over the edge.
	terminal, err := pty.StartWithSize(cmd, &pty.Winsize{Rows: 50, Cols: 1000})
	if err != nil {
		t.Fatal(err)
	}
	stop := func() { _ = cmd.Process.Kill(); terminal.Close() }
	timeout := time.AfterFunc(winePatience, stop)
	t.Cleanup(func() {
		timeout.Stop()
		stop()
		_ = cmd.Wait() // it reports the signal
	})
	return &wineConsole{T: t, terminal: terminal}
}

func (c *wineConsole) send(keys string) {
	if _, err := io.WriteString(c.terminal, keys); err != nil {
		c.Fatal(err)
	}
}

// await reads on to the end of text.
func (c *wineConsole) await(text string) {
	c.Helper()
	for chunk := make([]byte, 4096); !strings.Contains(c.unseen, text); {
		n, err := c.terminal.Read(chunk)
		if err != nil {
			c.Fatalf("waited for %q: %v, after %q", text, err, c.unseen)
		}
		c.unseen += string(chunk[:n])
	}
	_, c.unseen, _ = strings.Cut(c.unseen, text)
}

package repl

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

const (
	screenWidth  = "60"
	screenHeight = "20"
	patience     = time.Minute
)

// wrapper runs the REPL as a job, resumes it if it stops, and says how it ended.
// tmux cannot be asked that: on Linux it often misses the SIGCHLD of a pane's
// process, and then never learns the status.
const wrapper = `set -m
mode=$(stty -g)
report() { status=$?; test "$(stty -g)" = "$mode" && echo "status $status, terminal restored"; }
sh -c 'echo $$ >"$HOME/pid"; exec "$0"' "$0"; report
while test "$status" -gt 128 && read -r _; do fg >/dev/null; report; done
read -r _`

// A screen is this test binary as a REPL, inside a tmux server of its own.
type screen struct {
	*testing.T
	socketDir, home string
}

func openScreen(t *testing.T, env ...string) *screen {
	if _, err := exec.LookPath("tmux"); err != nil {
		t.Skip("needs tmux")
	}
	// A socket's path must be shorter than TempDir's may be.
	s := &screen{t, must(os.MkdirTemp("", "tmux")), t.TempDir()}
	t.Cleanup(func() { os.RemoveAll(s.socketDir) })
	command := []string{"env", "-u", "NO_COLOR", beREPL + "=1", "HOME=" + s.home, "INPUTRC=" + os.DevNull,
		"SNAKELAB_HISTORY=" + filepath.Join(t.TempDir(), "history.jsonl")}
	command = append(append(command, env...), "sh", "-c", wrapper, must(os.Executable()))
	s.tmux(append([]string{"new-session", "-d", "-x", screenWidth, "-y", screenHeight}, command...)...)
	t.Cleanup(func() { s.tmux("kill-server") })
	s.expect(">")
	return s
}

func (s *screen) tmux(args ...string) string {
	s.Helper()
	cmd := exec.Command("tmux", append([]string{"-u", "-L", "snakelab-test", "-f", os.DevNull}, args...)...)
	cmd.Env = append(os.Environ(), "TMUX_TMPDIR="+s.socketDir, "LC_ALL=C.UTF-8")
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.Fatalf("tmux %q: %v\n%s", args, err, out)
	}
	return string(out)
}

// press sends keys by tmux's names for them. Anything else is typed as text.
func (s *screen) press(keys ...string) { s.tmux(append([]string{"send-keys", "--"}, keys...)...) }

// paste marks the text as pasted, if the REPL has asked for that.
func (s *screen) paste(text string) { s.sendText(text, "-p") }

// sendText is a paste from a terminal that does not mark it.
func (s *screen) sendText(text string, flags ...string) {
	path := filepath.Join(s.TempDir(), "clipboard")
	must(0, os.WriteFile(path, []byte(text), 0o600))
	s.tmux(append([]string{"load-buffer", path, ";", "paste-buffer"}, flags...)...)
}

func (s *screen) signal(sig os.Signal) {
	pid := must(os.ReadFile(filepath.Join(s.home, "pid")))
	must(0, must(os.FindProcess(must(strconv.Atoi(strings.TrimSpace(string(pid)))))).Signal(sig))
}

func (s *screen) text() string { return strings.TrimRight(s.tmux("capture-pane", "-p"), "\n") }

func (s *screen) waitUntil(what string, done func() bool) {
	s.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("waited for %q, and the screen shows:\n%s", what, s.text())
		}
	}
}

// expect waits until the screen ends with these rows.
func (s *screen) expect(rows ...string) {
	s.Helper()
	want := "\n" + strings.Join(rows, "\n")
	s.waitUntil(want, func() bool { return strings.HasSuffix("\n"+s.text(), want) })
}

func (s *screen) expectSomewhere(text string) {
	s.Helper()
	s.waitUntil(text, func() bool { return strings.Contains(s.text(), text) })
}

// expectState waits until a tmux format has a value.
func (s *screen) expectState(format, want string) {
	s.Helper()
	s.waitUntil(format+" to be "+want, func() bool { return s.tmux("display", "-p", format) == want+"\n" })
}

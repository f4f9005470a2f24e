//go:build unix

package process

import (
	"context"
	"errors"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"snakelab/core/judge"
)

func shell(t *testing.T, script string, limit time.Duration) judge.Result {
	t.Helper()
	result, err := Limits{Time: limit, Memory: 1 << 30}.Run(t.Context(), exec.Command("sh", "-c", script))
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEnds(t *testing.T) {
	for script, want := range map[string]judge.Result{
		"echo 9; echo log >&2": {End: judge.Finished, Stdout: "9\n", Stderr: "log\n"},
		"echo 9; exit 3":       {End: judge.Failed, Status: "exit status 3", Stdout: "9\n"},
		"kill -KILL $$":        {End: judge.Failed, Status: "signal: killed"},
		"yes":                  {End: judge.Flooded, Stdout: strings.Repeat("y\n", judge.MaxOutput/2)},
	} {
		got := shell(t, script, time.Minute)
		if got.CPU = 0; got != want {
			t.Errorf("%s: end %d, status %q, %d bytes, stderr %q", script, got.End, got.Status, len(got.Stdout), got.Stderr)
		}
	}
}

func TestTimeLimit(t *testing.T) {
	for _, script := range []string{"while :; do :; done", "trap '' TERM INT; sleep 600", "yes >&2"} {
		if got := shell(t, script, 50*time.Millisecond); got.End != judge.TimedOut || len(got.Stderr) > 3*endSize {
			t.Errorf("%s: end %d, with %d bytes of stderr", script, got.End, len(got.Stderr))
		}
	}
}

func TestLongStderrKeepsBothEnds(t *testing.T) {
	got := shell(t, "(echo first; yes | head -n 100000; echo last) >&2", time.Minute).Stderr
	if !strings.HasPrefix(got, "first\n") || !strings.HasSuffix(got, "last\n") || !strings.Contains(got, "...") {
		t.Errorf("kept %d bytes", len(got))
	}
}

func TestChildrenAreStopped(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("elsewhere, init waits for the children in its own time")
	}
	for _, script := range []string{
		"sleep 600 & echo $!",
		"mkfifo ready; setsid sh -c 'sleep 600 & echo $! > ready; wait' & cat ready",
	} {
		t.Chdir(t.TempDir())
		got := shell(t, script, time.Minute)
		pid, err := strconv.Atoi(strings.TrimSpace(got.Stdout))
		if err != nil || got.End != judge.Finished {
			t.Fatalf("%s: %+v", script, got)
		}
		if err := syscall.Kill(pid, 0); !errors.Is(err, syscall.ESRCH) {
			t.Errorf("%s: the child is still there", script)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	time.AfterFunc(10*time.Millisecond, cancel)
	if _, err := (Limits{Time: time.Hour, Memory: 1 << 30}).Run(ctx, exec.Command("sleep", "600")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	ctx, cancel = context.WithCancel(t.Context())
	time.AfterFunc(10*time.Millisecond, cancel)
	if err := Run(ctx, exec.Command("sleep", "600")); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestMemoryIsCapped(t *testing.T) {
	// tail keeps an endless line, and is a child of the shell.
	hog := exec.Command("sh", "-c", "head -c 2000000000 /dev/zero | tail -n 1 >/dev/null")
	if got, err := (Limits{Time: time.Minute, Memory: 32 << 20}).Run(t.Context(), hog); err != nil || got.End != judge.OutOfMemory {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestRunCombinesTheOutputAndDoesNotWaitForDescendants(t *testing.T) {
	var output strings.Builder
	cmd := exec.Command("sh", "-c", "sleep 600 & echo a; echo b >&2; echo c; exit 3")
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := Run(t.Context(), cmd); err == nil || cmd.ProcessState.ExitCode() != 3 || output.String() != "a\nb\nc\n" {
		t.Errorf("got %q, %v", output.String(), err)
	}
}

func TestAStartedProcessAnswersUntilItIsKilled(t *testing.T) {
	cmd := exec.Command("cat")
	requests, _ := cmd.StdinPipe()
	replies, _ := cmd.StdoutPipe()
	p, err := Start(cmd)
	if err != nil {
		t.Fatal(err)
	}
	reply := make([]byte, 1)
	_, _ = requests.Write([]byte("x"))
	if _, err := replies.Read(reply); err != nil || reply[0] != 'x' {
		t.Errorf("got %q, %v", reply, err)
	}
	p.Kill()
	if err := p.Wait(); err == nil || err.Error() != "signal: killed" {
		t.Errorf("got %v", err)
	}
	p.Kill()
}

//go:build !js

package eval

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"strings"

	"snakelab/internal/process"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/worker"
)

const workerVariable = "SNAKELAB_WORKER"

// ServeIfWorker turns the process into a worker, and does not return, if a Session started it as one.
// A worker is the running binary again, so this must be the first call in main and in TestMain.
func ServeIfWorker() {
	if os.Getenv(workerVariable) == "" {
		return
	}
	os.Unsetenv(workerVariable) // a cell may run snakelab itself
	signal.Ignore(os.Interrupt) // the session decides what Ctrl-C means
	stderr := os.Stderr
	requests, replies, err := takeMessagePipes()
	if err == nil {
		err = worker.Serve(requests, replies)
	}
	if err != nil {
		fmt.Fprintln(stderr, "fatal error:", err)
		os.Exit(1)
	}
	process.KillOwnGroup() // the session has gone, and cannot end the commands that cells started
	os.Exit(0)
}

// A host is what a worker runs in: here, a second copy of the binary.
type host struct {
	cmd   *exec.Cmd
	child *process.Process
	crash process.Excerpt // its real standard error, where only Go's runtime writes
}

func (h *host) start(dir string) (requests io.WriteCloser, replies io.Reader, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, nil, err
	}
	h.cmd = exec.Command(self)
	h.cmd.Dir, h.cmd.Env, h.cmd.Stderr = dir, append(os.Environ(), workerVariable+"=1"), &h.crash
	if requests, err = h.cmd.StdinPipe(); err != nil {
		return nil, nil, err
	}
	if replies, err = h.cmd.StdoutPipe(); err != nil {
		return nil, nil, err
	}
	h.child, err = process.Start(h.cmd)
	return requests, replies, err
}

// end waits for the last of the worker's standard error.
func (h *host) end() {
	h.child.Kill()
	_ = h.child.Wait() // exitReason reads the outcome
}

var fatalLine = regexp.MustCompile(`(?m)^(?:fatal error: (?:runtime: )?|(panic: ))(.*)$`)

// exitReason says why the worker went, once it has been ended.
func (h *host) exitReason() string {
	match := fatalLine.FindStringSubmatch(h.crash.String())
	switch {
	case match == nil:
		return "the worker process ended: " + h.cmd.ProcessState.String()
	case match[2] == "stack overflow":
		return ipc.StackOverflow
	}
	message, _, _ := strings.Cut(match[2], " [recovered")
	return match[1] + message
}

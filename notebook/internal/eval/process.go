package eval

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"regexp"
	"strings"
	"sync"
	"time"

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
	if self, err := os.FindProcess(os.Getpid()); err == nil {
		killGroup(self) // the session has gone, and cannot end the commands that cells started
	}
	os.Exit(0)
}

// A process is a running worker.
type process struct {
	cmd      *exec.Cmd
	conn     *ipc.Conn[ipc.Request, ipc.Reply]
	requests io.WriteCloser // the worker ends when this closes
	replies  chan ipc.Reply // closed when the worker has gone
	crash    head           // its real standard error, where only Go's runtime writes
	gone     chan struct{}  // closed with replies, for those who would not take one
	killed   chan struct{}
	kill     func() // ends the worker and waits for it; it may be called again

	lastReader *run // whose IO.Stdin the last cell had, if it had one
}

func startProcess(dir string, settings ipc.Settings) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	p := &process{cmd: exec.Command(self), replies: make(chan ipc.Reply), gone: make(chan struct{}), killed: make(chan struct{})}
	p.cmd.Dir, p.cmd.Env, p.cmd.Stderr = dir, append(os.Environ(), workerVariable+"=1"), &p.crash
	p.cmd.SysProcAttr, p.cmd.WaitDelay = ownProcessGroup(), time.Second
	p.requests, err = p.cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	replies, err := p.cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, fmt.Errorf("starting the worker process: %w", err)
	}
	p.conn = ipc.NewConn[ipc.Request, ipc.Reply](p.requests, replies)
	p.kill = sync.OnceFunc(func() {
		close(p.killed)
		killGroup(p.cmd.Process)
		_ = p.cmd.Wait() // cause reads the outcome
	})
	go p.receive()
	p.send(ipc.Request{Settings: &settings})
	return p, nil
}

// send ignores an error, which means that the worker has gone, as replies is about to show.
func (p *process) send(request ipc.Request) { _ = p.conn.Send(request) }

func (p *process) receive() {
	defer close(p.replies)
	defer close(p.gone)
	for {
		reply, err := p.conn.Receive()
		if err != nil {
			return
		}
		select {
		case p.replies <- reply:
		case <-p.killed:
			return
		}
	}
}

var fatalLine = regexp.MustCompile(`(?m)^(?:fatal error: (?:runtime: )?|(panic: ))(.*)$`)

func (p *process) hasGone() bool {
	select {
	case <-p.gone:
		return true
	default:
		return false
	}
}

// cause says why a worker went.
func (p *process) cause() string {
	p.kill() // which waits for the last of its standard error
	match := fatalLine.FindStringSubmatch(p.crash.String())
	switch {
	case match == nil:
		return "the worker process ended: " + p.cmd.ProcessState.String()
	case match[2] == "stack overflow":
		return ipc.StackOverflow
	}
	message, _, _ := strings.Cut(match[2], " [recovered")
	return match[1] + message
}

// head keeps the beginning of what is written to it.
type head struct{ strings.Builder }

func (h *head) Write(p []byte) (int, error) {
	const kept = 256 << 10
	if h.Len() < kept {
		h.Builder.Write(p)
	}
	return len(p), nil
}

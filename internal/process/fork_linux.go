package process

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// A Forker gives each run of an interpreted program a process of its own, without the interpreter's start.
// On Linux it keeps a server for each run that goes side by side: the command, with SNAKELAB_FORKS set and a socket
// as descriptor 3. Sent three descriptors, a server forks a child with those as its standard streams, and answers
//
//	PID                          at once, and then
//	STATUS MICROSECONDS KIB      as wait4 tells them
//
// SIGHUP tells it that this process has died. On other systems each run starts the command afresh.
type Forker struct {
	Command func() *exec.Cmd

	mu   sync.Mutex
	idle []*server
}

type server struct {
	*Process
	socket  *os.File
	replies *bufio.Reader
}

// Run is [Limits.Run] for the forker's command. Runs may overlap.
func (f *Forker) Run(ctx context.Context, l Limits, stdin *os.File) (Result, error) {
	s, err := f.take()
	if err != nil {
		return Result{}, err
	}
	defer func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		f.idle = append(f.idle, s)
	}()
	return l.supervise(ctx, func(stdout, stderr io.Writer) (child, error) { return s.fork(stdin, stdout, stderr) })
}

// Close ends the servers, once all runs have ended.
func (f *Forker) Close() {
	for _, s := range f.idle {
		s.Kill()
		_ = s.Wait() // it says that it was killed
		s.socket.Close()
	}
	f.idle = nil
}

func (f *Forker) take() (s *server, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if last := len(f.idle) - 1; last >= 0 {
		s, f.idle = f.idle[last], f.idle[:last]
		return s, nil
	}
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "server"), os.NewFile(uintptr(pair[1]), "client")
	defer theirs.Close()
	cmd := f.Command()
	cmd.Env, cmd.ExtraFiles = append(cmd.Environ(), "SNAKELAB_FORKS=1"), []*os.File{theirs}
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGHUP}
	p, err := Start(cmd)
	if err != nil {
		ours.Close()
		return nil, err
	}
	return &server{p, ours, bufio.NewReader(ours)}, nil
}

func (s *server) fork(stdin *os.File, stdout, stderr io.Writer) (c child, err error) {
	output := &pipes{}
	if err = output.attach(&stdout, &stderr); err == nil {
		streams := syscall.UnixRights(int(stdin.Fd()), int(output.writeEnds[0].Fd()), int(output.writeEnds[1].Fd()))
		err = syscall.Sendmsg(int(s.socket.Fd()), []byte{0}, streams, nil, syscall.MSG_NOSIGNAL)
	}
	if err == nil {
		err = s.read(&c.pid)
	}
	if err != nil {
		output.drain()
		return child{}, err
	}
	forked, _ := os.FindProcess(c.pid) // on Unix it cannot fail, and its handle never names a later process
	c.kill = func() { _ = forked.Kill(); _ = forked.Release() }
	c.memory = func() int64 { return resident(c.pid) }
	c.wait = func() (e exit, err error) {
		var status syscall.WaitStatus
		err = s.read(&status, &e.cpu, &e.peak)
		s.family.mark.killStrays(s.cmd.Process.Pid)
		output.drain()
		if status.Signaled() {
			e.failure = "signal: " + status.Signal().String()
		} else if status != 0 {
			e.failure = fmt.Sprint("exit status ", status.ExitStatus())
		}
		return exit{e.failure, e.cpu * time.Microsecond, e.peak << 10}, err
	}
	return c, nil
}

func (s *server) read(values ...any) error {
	if _, err := fmt.Fscanln(s.replies, values...); err != nil {
		return fmt.Errorf("%s stopped serving runs: %w", s.cmd.Path, err)
	}
	return nil
}

package process

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"sync"
	"syscall"
	"time"
)

// A Forker gives each run of one interpreted command a process of its own, without the interpreter's start.
// On Linux it keeps a server for each run that goes side by side: the command, with SNAKELAB_FORKS set and a socket
// as descriptor 3. Sent three descriptors, a server forks a child with those as its standard streams, and answers
//
//	PID                          at once, and then
//	STATUS MICROSECONDS KIB      as wait4 tells them
//
// SIGHUP tells it that this process has died. The command's Stdin must be a file. The zero value is ready to use.
type Forker struct {
	mu   sync.Mutex
	idle []*server
}

type server struct {
	*Process
	socket  *os.File
	replies *bufio.Reader
}

// launch starts the command as a fork, or afresh if f is nil.
func (f *Forker) launch(p *Process, cmd *exec.Cmd) error {
	if f == nil {
		return execute(p, cmd)
	}
	s, err := f.take(cmd)
	if err != nil {
		return err
	}
	var pid int
	streams := syscall.UnixRights(descriptor(cmd.Stdin), descriptor(cmd.Stdout), descriptor(cmd.Stderr))
	if err = syscall.Sendmsg(descriptor(s.socket), []byte{0}, streams, nil, syscall.MSG_NOSIGNAL); err == nil {
		_, err = fmt.Fscanln(s.replies, &pid)
	}
	if err != nil {
		f.put(s)
		return fmt.Errorf(stoppedServing, cmd.Path, err)
	}
	child, _ := os.FindProcess(pid) // on Unix it cannot fail, and its handle never names a later process
	p.family = &family{leader: child, pid: pid}
	p.await = func() error {
		defer f.put(s)
		defer child.Release() //nolint:errcheck // it fails only on Windows
		var status syscall.WaitStatus
		var microseconds, kibibytes int64
		if _, err := fmt.Fscanln(s.replies, &status, &microseconds, &kibibytes); err != nil {
			return fmt.Errorf(stoppedServing, cmd.Path, err)
		}
		s.family.mark.killStrays(s.family.pid)
		p.exit = exit{cpu: time.Duration(microseconds) * time.Microsecond, peak: kibibytes << 10}
		if status.Signaled() {
			p.exit.failure = "signal: " + status.Signal().String()
		} else if status != 0 {
			p.exit.failure = fmt.Sprint("exit status ", status.ExitStatus())
		}
		return nil
	}
	return nil
}

const stoppedServing = "%s stopped serving runs: %w"

func descriptor(stream any) int { return int(stream.(*os.File).Fd()) }

// take returns an idle server, or starts one for the command.
func (f *Forker) take(cmd *exec.Cmd) (s *server, err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if len(f.idle) > 0 {
		s, f.idle = f.idle[0], f.idle[1:]
		return s, nil
	}
	pair, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	ours, theirs := os.NewFile(uintptr(pair[0]), "server"), os.NewFile(uintptr(pair[1]), "client")
	defer theirs.Close()
	p, err := Start(&exec.Cmd{
		Path: cmd.Path, Args: cmd.Args, Dir: cmd.Dir, Env: append(cmd.Environ(), "SNAKELAB_FORKS=1"),
		ExtraFiles: []*os.File{theirs}, SysProcAttr: &syscall.SysProcAttr{Pdeathsig: syscall.SIGHUP},
	})
	if err != nil {
		ours.Close()
		return nil, err
	}
	return &server{p, ours, bufio.NewReader(ours)}, nil
}

func (f *Forker) put(s *server) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.idle = append(f.idle, s)
}

// Close ends the servers, once all runs have ended.
func (f *Forker) Close() {
	for _, s := range f.idle {
		s.Kill()
		_ = s.Wait() // it says that it was killed
		s.socket.Close()
	}
}

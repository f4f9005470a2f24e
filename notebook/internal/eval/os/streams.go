package os

import (
	"errors"
	"flag"
	"io"
	"io/fs"
	"log"
	"os"
	"path"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"snakelab/notebook/internal/eval/ipc"
)

// Streams are the standard streams of all the cells of a worker.
type Streams struct {
	// The variables of package os, which a cell may assign.
	stdin, stdout, stderr *File

	standard [3]*File // what the variables held at first, by descriptor
	input    atomic.Pointer[input]
	ask      func() string
	out      *ipc.Writer
	relayed  func() // if the real os.Stderr is relayed, it ends that and waits
}

// NewStreams returns streams that write to out, and read what ask returns, up to an empty text.
func NewStreams(out *ipc.Writer, ask func() string) *Streams {
	s := &Streams{ask: ask, out: out}
	for fd := range s.standard {
		s.standard[fd] = s.openStream(fd, streamPaths[fd])
	}
	s.Restart()
	return s
}

// Begin readies the streams for a cell. It opens those that the last one closed.
func (s *Streams) Begin(stdin ipc.Stdin) {
	if !stdin.Continued {
		s.input.Store(&input{ask: s.ask, mode: stdin.Mode})
	}
	for _, file := range s.standard {
		file.handle.(*stream).closed.Store(false)
	}
}

// Restart undoes what cells did to the streams' variables and to the flags, for a program that starts afresh.
func (s *Streams) Restart() {
	s.stdin, s.stdout, s.stderr = s.standard[0], s.standard[1], s.standard[2]
	log.SetOutput(s.stderr)
	flag.CommandLine = s.newFlagSet(os.Args[0], flag.ContinueOnError)
}

// Relay leads the real os.Stderr, to which text/scanner writes, through a pipe to the cells' one.
func (s *Streams) Relay() {
	from, to, err := os.Pipe()
	if err != nil { // a browser has no pipes
		return
	}
	var copying sync.WaitGroup
	copying.Go(func() {
		defer from.Close()
		_, _ = io.Copy(s.Stderr(), from) // neither end can fail
	})
	os.Stderr, s.relayed = to, func() { to.Close(); copying.Wait() }
}

// Drain waits for all that is in the pipe of Relay, by closing it, and puts a new one in its place.
func (s *Streams) Drain() {
	if s.relayed != nil {
		s.relayed()
		s.Relay()
	}
}

// Stderr returns a standard error that no cell can close.
func (s *Streams) Stderr() io.Writer { return s.openStream(2, streamPaths[2]) }

func (s *Streams) openStream(fd int, name string) *File {
	return &File{&stream{streams: s, fd: fd, name: name}}
}

// A stream is one opening of a standard stream. It outlives a cell, inside a bufio.Reader perhaps.
type stream struct {
	streams *Streams
	fd      int
	name    string
	closed  atomic.Bool
}

// refusal returns why the operation cannot be done, or nil.
func (s *stream) refusal(op string, suits bool) error {
	switch {
	case s.closed.Load():
		return &fs.PathError{Op: op, Path: s.name, Err: fs.ErrClosed}
	case !suits:
		return &fs.PathError{Op: op, Path: s.name, Err: syscall.EBADF}
	}
	return nil
}

func (s *stream) Fd() uintptr  { return uintptr(s.fd) }
func (s *stream) Name() string { return s.name }
func (s *stream) Sync() error  { return s.refusal("sync", true) }

func (s *stream) Close() error {
	defer s.closed.Store(true)
	return s.refusal("close", true)
}

func (s *stream) Write(p []byte) (int, error) {
	if err := s.refusal("write", s.fd != 0); err != nil {
		return 0, err
	}
	s.streams.out.Print([]ipc.Kind{1: ipc.Stdout, 2: ipc.Stderr}[s.fd], p)
	return len(p), nil
}

func (s *stream) Read(p []byte) (int, error) {
	if err := s.refusal("read", s.fd == 0); err != nil || len(p) == 0 {
		return 0, err
	}
	return s.streams.input.Load().read(p)
}

func (s *stream) ReadAt(p []byte, at int64) (int, error) {
	file, err := s.regular("read")
	if err != nil {
		return 0, err
	}
	return file.ReadAt(p, at)
}

func (s *stream) Seek(to int64, whence int) (int64, error) {
	file, err := s.regular("seek")
	if err != nil {
		return 0, err
	}
	return file.Seek(to, whence)
}

// regular returns the input, if the stream is that and all of it is known.
func (s *stream) regular(op string) (*input, error) {
	in := s.streams.input.Load()
	if err := s.refusal(op, true); err != nil {
		return nil, err
	}
	if s.fd != 0 || !in.mode.IsRegular() {
		return nil, &fs.PathError{Op: op, Path: s.name, Err: syscall.ESPIPE}
	}
	_, _ = in.read(nil) // which fetches all of it
	return in, nil
}

func (s *stream) Stat() (fs.FileInfo, error) {
	about := info{name: path.Base(s.name), mode: fs.ModeNamedPipe}
	if s.fd == 0 {
		about.mode = s.streams.input.Load().mode
	}
	switch file, err := s.regular("stat"); {
	case errors.Is(err, fs.ErrClosed):
		return nil, err
	case err == nil:
		about.size = file.Size()
	}
	return about, nil
}

type info struct {
	name string
	size int64
	mode fs.FileMode
}

func (i info) Name() string      { return i.name }
func (i info) Size() int64       { return i.size }
func (i info) Mode() fs.FileMode { return i.mode | 0o600 }
func (info) ModTime() time.Time  { return time.Time{} }
func (info) IsDir() bool         { return false }
func (info) Sys() any            { return nil }

// input is what a cell reads. It is asked for only when it is needed:
// all at once if its mode is that of a regular file, and otherwise piece by piece.
type input struct {
	ask  func() string
	mode fs.FileMode

	mu             sync.Mutex
	strings.Reader // the latest piece
	ended          bool
}

// read asks for the next piece if it has to, even if p is empty.
func (in *input) read(p []byte) (int, error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.Len() == 0 && !in.ended {
		in.Reset(in.ask())
		in.ended = in.Len() == 0 || in.mode.IsRegular()
	}
	return in.Read(p)
}

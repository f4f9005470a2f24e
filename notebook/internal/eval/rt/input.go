package rt

import (
	"bufio"
	"io"
	"os"
	"runtime"
	"sync"
	"sync/atomic"

	"snakelab/notebook/internal/eval/ipc"
)

// input is standard input, fetched from the session a piece at a time. A front
// prompts only when a cell wants to read, which a pipe could not tell it. So
// os.Stdin is a mere token, swapped for a reader wherever it is about to be read.
type input struct {
	token   *os.File
	current atomic.Pointer[bufio.Reader]

	asking  sync.Mutex
	serial  int
	answers chan ipc.Input
}

func (in *input) openInput() (err error) {
	in.token, err = os.Open(os.DevNull)
	os.Stdin, in.answers = in.token, make(chan ipc.Input, 1)
	return err
}

// resetInput drops what the last cell left unread.
func (r *Runtime) resetInput() { r.current.Store(nil) }

// Answer delivers the session's reply to a request for input. It displaces one that an interrupt left unread.
func (r *Runtime) Answer(answer ipc.Input) {
	select {
	case <-r.answers:
	default:
	}
	r.answers <- answer
}

func (r *Runtime) reader(from io.Reader) io.Reader {
	if from == io.Reader(r.token) {
		return stdin{r}
	}
	return from
}

// stdinPath would otherwise open the worker's real standard input, which carries the session's requests.
const stdinPath = "/dev/stdin"

func (r *Runtime) open(name string) (*os.File, error) {
	if name == stdinPath {
		return r.token, nil
	}
	return os.Open(name)
}

func (r *Runtime) readFile(name string) ([]byte, error) {
	if name == stdinPath {
		return io.ReadAll(stdin{r})
	}
	return os.ReadFile(name)
}

// stdin outlives a cell, inside a bufio.Reader perhaps. It is an io.RuneScanner so that fmt.Scan loses nothing.
type stdin struct{ r *Runtime }

func (s stdin) Read(p []byte) (int, error)   { return s.buffer().Read(p) }
func (s stdin) ReadRune() (rune, int, error) { return s.buffer().ReadRune() }
func (s stdin) UnreadRune() error            { return s.buffer().UnreadRune() }

func (s stdin) buffer() *bufio.Reader {
	if s.r.current.Load() == nil {
		s.r.current.CompareAndSwap(nil, bufio.NewReader(&demand{r: s.r}))
	}
	return s.r.current.Load()
}

// demand is the input of one cell.
type demand struct {
	r      *Runtime
	unread string
	ended  bool
}

func (d *demand) Read(p []byte) (int, error) {
	if d.unread == "" && !d.ended {
		d.unread = d.r.ask()
		d.ended = d.unread == ""
	}
	if d.ended {
		return 0, io.EOF
	}
	n := copy(p, d.unread)
	d.unread = d.unread[n:]
	return n, nil
}

func (r *Runtime) ask() string {
	r.asking.Lock()
	defer r.asking.Unlock()
	r.Sync() // the prompt comes first
	r.serial++
	r.send(ipc.Reply{WantInput: r.serial})
	for {
		select {
		case answer := <-r.answers:
			if answer.Serial == r.serial {
				return answer.Text
			}
		case <-r.interrupted():
			runtime.Goexit()
		}
	}
}

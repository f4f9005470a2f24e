package toolchain

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"os/exec"
	"strings"
	"sync"
	"unicode/utf8"

	"snakelab/bench"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/toolchain/guest"
)

const (
	longestMessage = 256 << 20
	longestCrash   = 1 << 20
)

// A listener turns what a program writes into outputs.
type listener struct {
	emit    func(ipc.Output)
	outputs chan ipc.Output
	pipes   []io.Closer
	readers sync.WaitGroup

	// These are complete once outputs is closed.
	ended   error
	failure string
	held    string // from standard error
	result  bench.Result
}

func listen(cmd *exec.Cmd, emit func(ipc.Output)) *listener {
	l := &listener{emit: emit, outputs: make(chan ipc.Output)}
	cmd.Stdout, cmd.Stderr = l.pipe(l.stdout), l.pipe(l.stderr)
	return l
}

func (l *listener) pipe(handle func(piece string)) io.Writer {
	r, w := io.Pipe()
	l.pipes = append(l.pipes, w)
	l.readers.Go(func() {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(nil, longestMessage)
		scanner.Split(splitMessages)
		for scanner.Scan() {
			handle(scanner.Text())
		}
		r.CloseWithError(scanner.Err())
	})
	return w
}

// splitMessages cuts a stream into the guest's messages and the text between them, in whole characters.
func splitMessages(data []byte, atEOF bool) (int, []byte, error) {
	n := len(data)
	switch at := bytes.Index(data, []byte(guest.Mark)); {
	case at == 0: // one that the program's end cut short is dropped
		n = bytes.IndexByte(data, '\n') + 1
	case at > 0:
		n = at
	case !atEOF: // hold back the beginning of a mark or of a character
		for i := max(0, n-len(guest.Mark)); i < n; i++ {
			if !utf8.FullRune(data[i:]) || string(data[i:]) == guest.Mark[:n-i] {
				n = i
			}
		}
	}
	if n == 0 {
		return 0, nil, nil
	}
	return n, data[:n], nil
}

var outputKinds = map[guest.Kind]ipc.Kind{guest.Result: ipc.Result, guest.Display: ipc.Display, guest.Update: ipc.Update, guest.Progress: ipc.Progress}

func (l *listener) stdout(piece string) {
	var m guest.Message
	switch line, marked := strings.CutPrefix(piece, guest.Mark); {
	case !marked || json.Unmarshal([]byte(line), &m) != nil:
		l.outputs <- ipc.Output{Kind: ipc.Stdout, Text: strings.ToValidUTF8(piece, "\uFFFD")}
	case m.Kind == guest.Failure:
		l.failure = m.Text
	case m.Kind == guest.Measured:
		l.result = m.Times
	default:
		l.outputs <- ipc.Output{Kind: outputKinds[m.Kind], Text: m.Text, Data: m.Data, ID: m.ID}
	}
}

// stderr holds back all from what may be the runtime's report of a crash.
func (l *listener) stderr(piece string) {
	if l.held == "" {
		at := append(crashOpening.FindStringIndex(piece), len(piece))[0]
		piece, l.held = piece[:at], piece[at:]
	} else if piece, l.held = "", l.held+piece; len(l.held) > longestCrash {
		piece, l.held = l.held, ""
	}
	if piece != "" {
		l.outputs <- ipc.Output{Kind: ipc.Stderr, Text: strings.ToValidUTF8(piece, "\uFFFD")}
	}
}

// close is called with the way in which the program ended.
func (l *listener) close(ended error) {
	for _, pipe := range l.pipes {
		pipe.Close()
	}
	l.readers.Wait()
	l.ended = ended
	close(l.outputs)
}

// serve emits the outputs until the program has ended.
func (l *listener) serve(dir string) (bench.Result, error) {
	for output := range l.outputs {
		l.emit(output)
	}
	l.emit(ipc.Output{Kind: ipc.Progress})
	exit, exited := errors.AsType[*exec.ExitError](l.ended)
	if crash := crashError(l.held, dir); exited && crash != nil {
		return nil, crash
	}
	if l.held != "" {
		l.emit(ipc.Output{Kind: ipc.Stderr, Text: strings.ToValidUTF8(l.held, "\uFFFD")})
	}
	switch {
	case l.failure != "":
		return nil, errors.New(l.failure)
	case exited:
		return nil, &ipc.Error{Name: ipc.Exit, Message: exit.Error()}
	case errors.Is(l.ended, exec.ErrWaitDelay):
		return l.result, nil
	}
	return l.result, l.ended
}

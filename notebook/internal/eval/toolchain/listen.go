package toolchain

import (
	"bufio"
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"os/exec"
	"strings"
	"sync"
	"unicode/utf8"

	"snakelab/internal/process"
	"snakelab/notebook/internal/eval/ipc"
)

const (
	longestReply = 256 << 20
	longestCrash = 1 << 20
)

// A listener turns what a program writes into outputs.
type listener struct {
	conn    *ipc.Conn[request, reply]
	encoded bytes.Buffer // what conn reads
	outputs chan ipc.Output
	readers sync.WaitGroup

	// These are complete once outputs is closed.
	last reply
	held string // from standard error
}

// serve runs a program, and emits its outputs until it has ended. It returns the last reply.
func (job Job) serve(ctx context.Context, program string, order request) (reply, error) {
	cmd := exec.Command(program)
	requests, err := cmd.StdinPipe() // the program ends when this closes
	if err != nil {
		return reply{}, err
	}
	l := &listener{outputs: make(chan ipc.Output)}
	l.conn = ipc.NewConn[request, reply](requests, &l.encoded)
	go l.conn.Send(order) //nolint:errcheck // it fails only if the program has ended, which is reported below
	stdout, stderr := l.pipe(l.stdout), l.pipe(l.stderr)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = job.Dir, job.Env, stdout, stderr
	go func() {
		defer close(l.outputs)
		err = process.Run(ctx, cmd)
		stdout.Close()
		stderr.Close()
		l.readers.Wait()
		exit, exited := errors.AsType[*exec.ExitError](err)
		if crash := crashError(l.held); exited && crash != nil {
			err = crash
			return
		}
		if l.print(ipc.Stderr, l.held); l.last.Error != nil {
			err = l.last.Error
		} else if exited {
			err = &ipc.Error{Name: ipc.Exit, Message: exit.Error()}
		}
	}()
	for output := range l.outputs {
		job.Emit(output)
	}
	job.Emit(ipc.Output{Kind: ipc.Progress})
	return l.last, err
}

func (l *listener) pipe(handle func(piece string)) io.WriteCloser {
	r, w := io.Pipe()
	l.readers.Go(func() {
		scanner := bufio.NewScanner(r)
		scanner.Buffer(nil, longestReply)
		scanner.Split(splitReplies)
		for scanner.Scan() {
			handle(scanner.Text())
		}
		r.CloseWithError(scanner.Err())
	})
	return w
}

// splitReplies cuts a stream into the guest's replies and the text between them, in whole characters.
func splitReplies(data []byte, atEOF bool) (int, []byte, error) {
	n := len(data)
	switch at := bytes.Index(data, []byte(replyMark)); {
	case at == 0: // one that the program's end cut short is dropped
		n = bytes.IndexByte(data, '\n') + 1
	case at > 0:
		n = at
	case !atEOF: // hold back the beginning of a mark or of a character
		for i := max(0, n-len(replyMark)); i < n; i++ {
			if !utf8.FullRune(data[i:]) || string(data[i:]) == replyMark[:n-i] {
				n = i
			}
		}
	}
	if n == 0 {
		return 0, nil, nil
	}
	return n, data[:n], nil
}

func (l *listener) print(kind ipc.Kind, text string) {
	if text != "" {
		l.outputs <- ipc.Output{Kind: kind, Text: strings.ToValidUTF8(text, "\uFFFD")}
	}
}

func (l *listener) stdout(piece string) {
	line, marked := strings.CutPrefix(piece, replyMark)
	if !marked {
		l.print(ipc.Stdout, piece)
		return
	}
	data, _ := base64.StdEncoding.DecodeString(line) // if it is damaged, Receive fails
	l.encoded.Write(data)
	switch reply, err := l.conn.Receive(); {
	case err != nil:
		l.print(ipc.Stdout, piece)
	case reply.Output != nil:
		l.outputs <- *reply.Output
	default:
		l.last = reply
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
	l.print(ipc.Stderr, piece)
}

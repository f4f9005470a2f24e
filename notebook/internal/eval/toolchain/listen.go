package toolchain

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"errors"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"snakelab/internal/process"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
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

// additions matches what a unit and its module add to the names of things and of cells.
var additions = regexp.MustCompile(`_pkg_(\w+_)?|` + compile.OwnSuffix + `\b|(\./|` + moduleName + `/)?` + mainFolder + `/(copy\d+_\d+/)?`)

func asTyped(text string) string { return additions.ReplaceAllString(text, "") }

func compileError(output string, status error) error {
	var lines []string
	for line := range strings.Lines(asTyped(output)) {
		if !strings.HasPrefix(line, "#") && !slices.Contains(lines, line) { // each copy has the same errors
			lines = append(lines, line)
		}
	}
	message := strings.TrimSpace(strings.Join(lines, ""))
	if !position.MatchString(message) {
		return text.Errorf("go build failed, and it takes Go %s or later: %s", goVersion, cmp.Or(message, status.Error()))
	}
	return &ipc.Error{Name: ipc.CompileError, Message: message}
}

var (
	position = regexp.MustCompile(`^.*:\d+:(\d+:)? `)
	// crashOpening begins the runtime's report of a crash.
	crashOpening = regexp.MustCompile(`(panic|fatal error): |runtime: goroutine stack exceeds`)
	crashCause   = regexp.MustCompile(`(?s)(?:panic|fatal error): (.*?)\n(?:\[signal |\n)`)
	// userFrame is a call in a trace: the function, and below it the file and line.
	userFrame = regexp.MustCompile(`(?m)^(?:main|.*/copy\d+_\d+)\.(.*)\(.*\)\n\t(?:\./)?(.*:\d+)( \+0x.*)?$`)
	// decoration is what a trace adds to the name of a function.
	decoration = regexp.MustCompile(`[(*)]|\[\.\.\.\]|-range\d+|^(` + entry + `|init)\b\.?`)
)

// deepestTrace is how many calls an error lists.
const deepestTrace = 10

// crashError puts the runtime's report as a cell's panic is put, or returns nil if it is no such report.
func crashError(report string) error {
	cause := crashCause.FindStringSubmatch(report)
	if cause == nil {
		return nil
	}
	e := &ipc.Error{Name: ipc.Panic, Message: strings.ReplaceAll(cause[1], "\n\t", "\n")}
	for _, frame := range userFrame.FindAllStringSubmatch(report, -1) {
		line := "at " + asTyped(frame[2])
		if function := asTyped(decoration.ReplaceAllString(frame[1], "")); function != "" {
			line += ", in " + function
		}
		if len(e.Trace) < deepestTrace && !slices.Contains(e.Trace, line) && !strings.HasPrefix(line, "at "+generatedFile+":") {
			e.Trace = append(e.Trace, line)
		}
	}
	return e
}

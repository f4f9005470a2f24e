package toolchain

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"io"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"

	"snakelab/internal/process"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/compile"
	"snakelab/notebook/internal/eval/ipc"
)

// serve runs a program, and emits its outputs until it has ended.
func (job Job) serve(ctx context.Context, program string, request ipc.Request) (done ipc.Done, err error) {
	worker, err := job.State()
	if err != nil {
		return done, err
	}
	cmd := exec.Command(program)
	requests, err := cmd.StdinPipe() // the program ends when this closes
	if err != nil {
		return done, err
	}
	go gob.NewEncoder(requests).Encode(request) //nolint:errcheck // it fails only if the program has ended, which is reported below

	replies := make(chan ipc.Reply)
	var readers sync.WaitGroup
	listen := func(handle func(ipc.Reply)) io.WriteCloser {
		r, w := io.Pipe()
		readers.Go(func() {
			defer r.Close()
			for reply := range ipc.Replies(r, job.Settings.Mark) {
				handle(reply)
			}
		})
		return w
	}
	var report crashReport
	stdout := listen(func(reply ipc.Reply) { replies <- reply })
	stderr := listen(func(reply ipc.Reply) {
		if text := report.holdBack(reply.Output.Text); text != "" {
			replies <- ipc.Reply{Output: &ipc.Output{Kind: ipc.Stderr, Text: text}}
		}
	})
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = worker.Dir, worker.Env, stdout, stderr
	go func() {
		defer close(replies)
		err = process.Run(ctx, cmd)
		stdout.Close()
		stderr.Close()
		readers.Wait()
	}()
	for reply := range replies {
		if reply.Done != nil {
			done = *reply.Done
		} else {
			job.Emit(*reply.Output)
		}
	}

	if exit, exited := errors.AsType[*exec.ExitError](err); exited {
		if crash := report.error(); crash != nil {
			return done, crash
		}
		err = cmp.Or(done.Error, &ipc.Error{Name: ipc.Exit, Message: exit.Error()})
	}
	if report != "" {
		job.Emit(ipc.Output{Kind: ipc.Stderr, Text: string(report)})
	}
	return done, err
}

// A crashReport is the end of a program's standard error, from where Go's runtime may have begun to report a crash.
type crashReport string

// holdBack takes the next piece of standard error, and returns what can be shown now.
func (c *crashReport) holdBack(piece string) string {
	const longest = 1 << 20
	all := string(*c) + piece
	at := len(all)
	if opening := crashOpening.FindStringIndex(all); opening != nil && len(all) <= longest {
		at = opening[0]
	}
	*c = crashReport(all[at:])
	return all[:at]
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

// error puts the report as a cell's panic is put, or returns nil if it is none after all.
func (c crashReport) error() error {
	cause := crashCause.FindStringSubmatch(string(c))
	if cause == nil {
		return nil
	}
	e := &ipc.Error{Name: ipc.Panic, Message: strings.ReplaceAll(cause[1], "\n\t", "\n")}
	for _, frame := range userFrame.FindAllStringSubmatch(string(c), -1) {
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

package solution

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"snakelab/core/judge"
	"snakelab/internal/process"
)

// maxMemory protects the machine. It is well above a judge's limit, which depends on the language.
const maxMemory = 1 << 30

// A program is ready to run until its workshop is closed.
type program struct {
	source  source
	recipe  recipe
	folder  string
	command command
	names   *strings.Replacer // from the copy's name to the user's; nil for a command line
}

// entry is the program as the judge sees it.
func (p *program) entry() judge.Program {
	entry := judge.Program{Run: p.run, Native: p.source.language.native, Limit: p.source.language.limit}
	if p.recipe.inspect != nil {
		entry.Remarks = p.remarks
	}
	return entry
}

// run runs the program on one input, until its time limit. Runs may overlap.
func (p *program) run(ctx context.Context, input string, limit time.Duration) (judge.Result, error) {
	return p.runAs(ctx, p.command, input, limit)
}

func (p *program) runAs(ctx context.Context, c command, input string, limit time.Duration) (judge.Result, error) {
	// A file, unlike a pipe, is all there at once, however the program reads it.
	file, err := os.CreateTemp(p.folder, "input-")
	if err != nil {
		return judge.Result{}, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.WriteString(input); err != nil {
		return judge.Result{}, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return judge.Result{}, err
	}
	c.memory = maxMemory
	result, err := c.run(ctx, file, limit)
	if p.names != nil {
		result.Stderr = p.names.Replace(result.Stderr)
	}
	return result, err
}

// A command is a program and the place in which it runs.
type command struct {
	args   []string // the program, then its arguments
	dir    string   // empty for the current folder
	env    []string // additions to the environment
	memory int64    // its limit in bytes; 0 for none
}

// run runs the command until its time limit. A nil stdin is empty.
func (c command) run(ctx context.Context, stdin *os.File, limit time.Duration) (judge.Result, error) {
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Dir = c.dir
	cmd.Env = append(cmd.Environ(), c.env...)
	if stdin != nil {
		cmd.Stdin = stdin
	}
	r, err := process.Limits{Time: limit, Memory: c.memory, Output: judge.MaxOutput}.Run(ctx, cmd)
	if r.End == process.OutOfMemory {
		r.Status = fmt.Sprintf("%d MiB", c.memory>>20)
	}
	return judge.Result{End: judge.End(r.End), Status: r.Status, Stdout: r.Stdout, Stderr: r.Stderr, CPU: r.CPU}, err
}

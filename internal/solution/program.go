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

// A program is ready to run until its workspace is closed.
type program struct {
	source source
	recipe recipe
	folder string
	memory int64             // the judge's limit, in MiB
	forker *process.Forker   // nil unless the recipe forks
	names  *strings.Replacer // from the copy's name to the user's
	host   Host              // nil unless it runs there
}

// entry is the program as the judge sees it.
func (p *program) entry() judge.Program {
	l := p.source.language
	entry := judge.Program{Run: p.run, Native: l.native, Limit: l.limit, Language: l.tags[0], Obstacles: p.recipe.obstacles}
	if p.recipe.inspect != nil {
		entry.Remarks = p.remarks
	}
	return entry
}

// command is one that runs in a folder, with the recipe's environment.
func (p *program) command(dir string, args []string, env ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(append(cmd.Environ(), p.recipe.env...), env...)
	return cmd
}

// run runs the program on one input, until its time limit. Runs may overlap.
func (p *program) run(ctx context.Context, input string, limit time.Duration) (judge.Result, error) {
	if p.host != nil {
		result, _, err := p.runHosted(input, "", limit)
		return result, err
	}
	if p.forker != nil {
		return p.runAs(ctx, nil, input, limit)
	}
	return p.runAs(ctx, p.command(p.folder, p.recipe.run), input, limit)
}

// runAs is run with another command, or with the forker if cmd is nil.
func (p *program) runAs(ctx context.Context, cmd *exec.Cmd, input string, limit time.Duration) (judge.Result, error) {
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
	// A quarter more allows for a runtime that is larger than the judge's.
	limits := process.Limits{Time: limit, Memory: p.memory << 20 * 5 / 4, Output: judge.MaxOutput}
	var r process.Result
	if cmd == nil {
		r, err = p.forker.Run(ctx, limits, file)
	} else {
		cmd.Stdin = file
		r, err = limits.Run(ctx, cmd)
	}
	if r.End == process.OutOfMemory {
		r.Status = fmt.Sprintf("%d MiB", p.memory)
	}
	return judge.Result{End: ends[r.End], Status: r.Status, Stdout: r.Stdout, Stderr: p.names.Replace(r.Stderr), CPU: r.CPU}, err
}

var ends = map[process.End]judge.End{
	process.Failed: judge.Failed, process.TimedOut: judge.TimedOut, process.Flooded: judge.Flooded, process.OutOfMemory: judge.OutOfMemory,
}

package solution

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"snakelab/core/judge"
	"snakelab/internal/files"
	"snakelab/internal/process"
)

// A program runs as a process, until its workspace is closed.
type program struct {
	source source
	recipe recipe
	folder string            // empty for a command, which runs in the current one
	names  *strings.Replacer // from the copy's name to the user's
}

// stackSize is deep enough for a call a second, as a judge's stack is.
const stackSize = 72 << 20

func (p *program) built() build {
	process.GrowStack(stackSize)
	b := build{Program: p.source.language.program(), beside: p.runBeside}
	b.Run, b.Obstacles = p.run, p.recipe.obstacles
	if p.recipe.inspect != nil {
		b.Remarks = p.remarks
	}
	if p.recipe.onJudge != nil {
		b.onJudge = func(ctx context.Context, input string, limit time.Duration) (judge.Result, error) {
			return p.runAs(ctx, p.command(p.folder, p.recipe.onJudge), nil, input, limit)
		}
	}
	return b
}

// command is one that runs in a folder, with the recipe's environment.
func (p *program) command(dir string, args []string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), p.recipe.env...)
	return cmd
}

// run runs the program on one input, until its time limit. Runs may overlap.
func (p *program) run(ctx context.Context, input string, limit time.Duration) (judge.Result, error) {
	return p.runAs(ctx, p.command(p.folder, p.recipe.run), p.recipe.forker, input, limit)
}

func (p *program) runBeside(ctx context.Context, stdin, file string, limit time.Duration) (result judge.Result, written string, err error) {
	dir, err := os.MkdirTemp(p.folder, "run-")
	if err == nil && file != "" {
		err = os.WriteFile(filepath.Join(dir, inputFile), []byte(file), 0o600)
	}
	if err != nil {
		return result, "", err
	}
	defer os.RemoveAll(dir)
	result, err = p.runAs(ctx, p.command(dir, p.recipe.run), nil, stdin, limit)
	output, _ := files.Read(filepath.Join(dir, outputFile), judge.MaxOutput) // most write none
	return result, string(output), err
}

func (p *program) runAs(ctx context.Context, cmd *exec.Cmd, forker *process.Forker, input string, limit time.Duration) (judge.Result, error) {
	// A file, unlike a pipe, is all there at once, however the program reads it.
	file, err := os.CreateTemp(p.folder, "snakelab-input-")
	if err != nil {
		return judge.Result{}, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.WriteAt([]byte(input), 0); err != nil { // this leaves its offset at the start
		return judge.Result{}, err
	}
	cmd.Stdin = file
	// A quarter more allows for a runtime that is larger than the judge's.
	result, err := process.Limits{Time: limit, Memory: int64(p.source.language.memory) << 20 * 5 / 4, Forker: forker}.Run(ctx, cmd)
	result.Stderr = p.names.Replace(result.Stderr)
	return result, err
}

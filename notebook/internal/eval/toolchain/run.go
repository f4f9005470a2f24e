package toolchain

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"time"

	"snakelab/bench"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/toolchain/guest"
)

// Missing says why no program can be built here, or returns nil.
func Missing() error {
	if _, err := exec.LookPath("go"); err != nil {
		return fmt.Errorf("the Go toolchain is missing: there is no go command on the PATH (Go %s or later, from go.dev/dl)", goVersion)
	}
	return nil
}

// A Job says how to run a program.
type Job struct {
	Dir         string // the working directory
	Stdin       string
	Rich        bool
	MemoryLimit int64
	Plan        bench.Plan // for a statement that calls the guest's Measure

	// Emit is called on the goroutine that called Run.
	Emit func(ipc.Output)
}

// drainTime bounds the wait for the end of the output, which a child of the program may hold open.
const drainTime = time.Second

// Run builds the program in a temporary folder and runs it, until ctx is done. It returns what the program measured, if anything.
func (p *Program) Run(ctx context.Context, job Job) (bench.Result, error) {
	if err := Missing(); err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "snakelab-go")
	if err == nil {
		defer os.RemoveAll(dir)
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, err
	}
	if err := p.writeModule(dir); err != nil {
		return nil, err
	}
	program := filepath.Join(dir, "program.exe")
	job.Emit(ipc.Output{Kind: ipc.Progress, Text: "compiling"})
	err = job.build(ctx, dir, program)
	job.Emit(ipc.Output{Kind: ipc.Progress})
	if err != nil {
		return nil, err
	}
	return job.start(ctx, dir, program)
}

func (job Job) command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.WaitDelay = drainTime
	return cmd
}

func (job Job) build(ctx context.Context, dir, program string) error {
	// These flags and variables override any settings of the user's that would fetch something, or spoil a timing.
	cmd := job.command(ctx, "go", "build", "-trimpath", "-mod=mod", "-buildvcs=false", "-race=false", "-cover=false",
		"-gcflags=", "-ldflags=-s -w", "-o", program, ".")
	cmd.Dir = filepath.Join(dir, mainFolder)
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GOWORK=off", "GO111MODULE=on", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "GOTMPDIR="+dir)
	output, err := cmd.CombinedOutput()
	if err == nil {
		return nil
	}
	return compileError(string(output), dir, err)
}

func (job Job) start(ctx context.Context, dir, program string) (bench.Result, error) {
	settings := guest.Settings{Dir: dir, Stdin: filepath.Join(dir, "input"), Rich: job.Rich, MemoryLimit: job.MemoryLimit, Plan: job.Plan}
	if err := os.WriteFile(settings.Stdin, []byte(job.Stdin), 0o600); err != nil {
		return nil, err
	}
	greeting, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	cmd := job.command(ctx, program)
	cmd.Dir = job.Dir
	lifeline, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	l := listen(cmd, job.Emit)
	if err := cmd.Start(); err != nil {
		l.close(err)
	} else {
		go func() {
			_, _ = lifeline.Write(greeting) // if the program has ended, Wait says how
			err := cmd.Wait()
			_ = cmd.Cancel() // for the commands that it left running
			l.close(err)
		}()
	}
	return l.serve(dir)
}

package toolchain

import (
	"context"
	"errors"
	"io/fs"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"snakelab/bench"
	"snakelab/internal/process"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
)

// Missing says why no program can be built here, or returns nil.
func Missing() error {
	if _, err := exec.LookPath("go"); err != nil {
		return text.Errorf("the Go toolchain is missing: there is no go command on the PATH (Go %s or later, from go.dev/dl)", goVersion)
	}
	return nil
}

// A Job says how to run a program. Each of its methods builds one in a temporary folder, and runs it until ctx is done.
type Job struct {
	Dir      string // the working directory
	Stdin    string
	Settings ipc.Settings
	Language text.Language
	// Emit is called on the goroutine that called the method.
	Emit func(ipc.Output)
}

// Run calls the entry of a unit.
func (job Job) Run(ctx context.Context, u *Unit) error {
	m, err := newModule()
	if err != nil {
		return err
	}
	defer m.remove()
	main := "func main() { " + entry + "() }"
	if u.verbatim {
		main = ""
	}
	m.addPackage("", "main", u, m.addValues(u)+main)
	_, err = job.run(ctx, m)
	return err
}

// Measure carries out a plan. The functions are those of its entrants that are not engines, by name.
func (job Job) Measure(ctx context.Context, plan bench.Plan, functions map[string]*Unit) (bench.Result, error) {
	m, err := newModule()
	if err != nil {
		return nil, err
	}
	defer m.remove()
	for _, u := range functions { // the copies are not the user's doing
		job.Settings.MemoryLimit += int64(2 * (bench.Copies - 1) * len(u.values.Data))
	}
	m.addPlan(plan, functions, bench.Copies, "MeasurePlan")
	if _, err := job.run(ctx, m, "-ldflags=-s -w "+bench.LinkFlags); err != nil {
		return nil, err
	}
	return m.result()
}

func (m *module) result() (bench.Result, error) {
	result, err := readGob[bench.Result](m.dir, resultFile)
	if errors.Is(err, fs.ErrNotExist) {
		err = text.Errorf("the program ended before it had measured anything: does a function call os.Exit?")
	}
	return result, err
}

// run builds the module's program and runs it. It returns what the compiler printed.
func (job Job) run(ctx context.Context, m *module, flags ...string) (string, error) {
	m.write(inputFile, job.Stdin)
	if m.err != nil {
		return "", m.err
	}
	program := filepath.Join(m.dir, "program.exe")
	// These flags and variables override any settings of the user's that would fetch something, or spoil a timing.
	// With -trimpath, Go's cache knows a package whichever folder it lies in.
	cmd := exec.Command("go", "build", "-trimpath", "-mod=mod", "-buildvcs=false", "-race=false", "-cover=false", "-gcflags=all=", "-ldflags=-s -w")
	cmd.Args = append(append(cmd.Args, flags...), "-o", program, "./"+mainFolder)
	var output strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = m.dir, &output, &output
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GOWORK=off", "GO111MODULE=on", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "GOTMPDIR="+m.dir)
	job.Emit(ipc.Output{Kind: ipc.Progress, Text: job.Language.Say("compiling")})
	err := process.Run(ctx, cmd)
	job.Emit(ipc.Output{Kind: ipc.Progress})
	if err != nil {
		return "", compileError(output.String(), err)
	}
	return output.String(), job.serve(ctx, program)
}

package toolchain

import (
	"cmp"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"

	"snakelab/bench"
	"snakelab/internal/process"
	"snakelab/internal/text"
	"snakelab/notebook/internal/eval/ipc"
	"snakelab/notebook/internal/eval/scope"
)

// Missing says why no program can be built here, or returns nil.
func Missing() error {
	if _, err := exec.LookPath("go"); err != nil {
		return text.Errorf("the Go toolchain is missing: there is no go command on the PATH (Go %s or later, from go.dev/dl)", goVersion)
	}
	return nil
}

// A Job is what a session gives its programs. Run, Measure and Profile each build one, and run it until ctx is done.
type Job struct {
	Scope *scope.Scope
	// State asks the worker for the Snapshot of some variables, and for its Dir and Env.
	State    func(variables ...string) (ipc.Done, error)
	Stdin    string
	Settings ipc.Settings
	Language text.Language
	// Emit is called on the goroutine that called the method.
	Emit func(ipc.Output)
}

// Run calls the entry of a unit.
func (job Job) Run(ctx context.Context, u *Unit) error {
	m, main := newModule(), "func main() { "+entry+"() }"
	if u.verbatim {
		main = ""
	}
	m.addPackage("", "main", u, m.addValues(u)+main)
	_, err := job.run(ctx, m)
	return err
}

// Measure carries out a plan. The functions are those of its entrants that are not engines, by name.
func (job Job) Measure(ctx context.Context, plan bench.Plan, functions map[string]*Unit) (bench.Result, error) {
	m, err := planModule(plan, functions, bench.Copies, "MeasurePlan")
	if err != nil {
		return nil, err
	}
	out, err := job.run(ctx, m, "-ldflags=-s -w "+bench.LinkFlags)
	return out.result, err
}

// An outcome is how a program ended, and what the compiler printed in the folder where it built that.
type outcome struct {
	ipc.Done
	result       bench.Result
	dir, printed string
}

// run builds the module's program in a temporary folder, and runs it.
func (job Job) run(ctx context.Context, m *module, flags ...string) (out outcome, err error) {
	parent, err := filepath.Abs(os.TempDir())
	if err = cmp.Or(Missing(), err); err != nil {
		return out, err
	}
	if out.dir, err = os.MkdirTemp(parent, "snakelab-go"); err != nil {
		return out, err
	}
	defer os.RemoveAll(out.dir)
	m.files[inputFile] = job.Stdin
	if err := m.writeTo(out.dir); err != nil {
		return out, err
	}
	program := filepath.Join(out.dir, "program.exe")
	if out.printed, err = job.build(ctx, program, flags); err != nil {
		return out, compileError(out.printed, err)
	}
	m.request.Settings, m.request.Language = job.Settings, job.Language
	m.request.Settings.MemoryLimit += m.copied
	out.Done, err = job.serve(ctx, program, m.request)
	if out.result, _ = out.Result.(bench.Result); err == nil && m.request.Plan != nil && out.result == nil {
		err = text.Errorf("the program ended before it had measured anything: does a function call os.Exit?")
	}
	return out, err
}

// build returns what the compiler printed.
func (job Job) build(ctx context.Context, program string, flags []string) (string, error) {
	// These flags and variables override any settings of the user's that would fetch something, or spoil a timing.
	// With -trimpath, Go's cache knows a package whichever folder it lies in.
	cmd := exec.Command("go", "build", "-trimpath", "-mod=mod", "-buildvcs=false", "-race=false", "-cover=false", "-gcflags=all=", "-ldflags=-s -w")
	cmd.Args = append(append(cmd.Args, flags...), "-o", program, "./"+mainFolder)
	var output strings.Builder
	cmd.Dir, cmd.Stdout, cmd.Stderr = filepath.Dir(program), &output, &output
	cmd.Env = append(cmd.Environ(), "GOPROXY=off", "GOWORK=off", "GO111MODULE=on", "GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH, "GOTMPDIR="+cmd.Dir)
	job.Emit(ipc.Output{Kind: ipc.Progress, Text: job.Language.Say("compiling")})
	defer job.Emit(ipc.Output{Kind: ipc.Progress})
	err := process.Run(ctx, cmd)
	return output.String(), err
}
